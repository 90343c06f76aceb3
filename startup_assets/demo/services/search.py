"""A simulated SearXNG instance."""

from functools import partial
from random import Random

from scrapers.search.records import TOP_RESULTS
from startup_assets.demo.chatter import Chatter
from startup_assets.demo.press import OUTLETS
from startup_assets.demo.server import Asked, Handler, Reply
from startup_assets.demo.world import World

HOST = "search.example"
SITES = (*OUTLETS, "jobboard.example", "reviews.example", "directory.example", "forum.example")
SETTINGS = f'[search]\nsearxng_url = "https://{HOST}"\n'


def routes(world: World) -> dict[str, Handler]:
    return {HOST: partial(searxng, Chatter(world))}


def searxng(chatter: Chatter, asked: Asked) -> Reply:
    name, random = asked.query["q"].strip('"'), Random(asked.query["q"])
    company = chatter.company_of(name)
    buzz = chatter.buzz(company) if company else 0
    results = [
        {
            "url": f"https://{random.choice(SITES)}/{rank}",
            "content": f"All about {name}" if random.random() < buzz / (1 + buzz) else "Something else",
        }
        for rank in range(TOP_RESULTS)
    ]
    return Reply.json({"results": results, "number_of_results": round(2000 * buzz), "unresponsive_engines": []})
