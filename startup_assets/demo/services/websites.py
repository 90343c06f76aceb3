"""The simulated companies' websites, and a Wayback Machine that kept them."""

import re
from datetime import UTC, date, datetime, time, timedelta
from email.utils import format_datetime
from functools import lru_cache, partial
from math import exp
from random import Random
from urllib.parse import urlsplit

from startup_assets.demo.server import NOT_FOUND, Asked, Handler, Reply
from startup_assets.demo.website import PARKED, Website
from startup_assets.demo.world import DAYS_A_MONTH, World

SETTINGS = "[websites]\nhistory_months = 12\n"
SHARE_ON_NETWORK = {
    "linkedin": 0.8,
    "twitter": 0.4,
    "facebook": 0.3,
    "instagram": 0.25,
    "youtube": 0.15,
    "github": 0.3,
    "bluesky": 0.2,
    "mastodon": 0.1,
}
MONTHS_BETWEEN_CAPTURES = 3


def routes(world: World) -> dict[str, Handler]:
    web = Web(world)
    live = {domain: partial(_live, web, world.last_day) for domain in web.companies}
    return {**live, "web.archive.org": partial(_archive, web)}


class Web:
    """A company hires and writes the more, the hotter it is. A site shows only what has happened by its day."""

    def __init__(self, world: World) -> None:
        self.companies = {row["domain"]: row for row in world.companies.iter_rows(named=True)}
        self.heat = world.momentum.rows_by_key("company_id")
        self.site = lru_cache(maxsize=64)(self._site)

    def captures(self, domain: str) -> list[date]:
        months = self.heat.get(self.companies[domain]["company_id"], []) if domain in self.companies else []
        return [month + timedelta(days=DAYS_A_MONTH - 1) for month, _ in months[::MONTHS_BETWEEN_CAPTURES]]

    def page(self, domain: str, path: str, day: date) -> Reply:
        site = self.site(domain, day)
        return site.page(path) if site else PARKED

    def _site(self, domain: str, day: date) -> Website | None:
        company, random = self.companies[domain], Random(domain)
        months = [(month, heat) for month, heat in self.heat.get(company["company_id"], []) if month <= day]
        if not months or (day - months[-1][0]).days > DAYS_A_MONTH:
            return None
        networks = tuple(network for network, share in SHARE_ON_NETWORK.items() if random.random() < share)
        writes = random.random() < 0.6
        posts = [month for month, heat in months if writes and random.random() < 0.4 * exp(0.6 * heat)]
        team = 2 + sum(max(0.0, 0.15 + 0.25 * heat) for _, heat in months)
        jobs = 1.5 * exp(0.8 * months[-1][1] + Random(f"{domain} {day}").gauss(0, 0.4))
        return Website(company["name"], company["country"], int(team), int(jobs), tuple(reversed(posts)), networks)


def _live(web: Web, day: date, asked: Asked) -> Reply:
    return web.page(asked.host, asked.path, day)


def _archive(web: Web, asked: Asked) -> Reply:
    if asked.path == "/cdx/search/cdx":
        domain = urlsplit(asked.query["url"]).netloc
        stamps = [f"{day:%Y%m%d}" for day in web.captures(domain)]
        rows = [
            f"example)/ {stamp}120000 https://{domain}/ text/html 200 DIGEST 4000\n"
            for stamp in stamps
            if asked.query["from"] <= stamp <= asked.query["to"]
        ]
        return Reply("".join(rows), content_type="text/plain")
    capture = re.fullmatch(r"/web/(\d{8})\d*id_/https://([^/]+)(.*)", asked.path)
    if not capture or capture[2] not in web.companies:
        return NOT_FOUND
    day = date.fromisoformat(capture[1])
    page = web.page(capture[2], capture[3], day)
    served = {"Memento-Datetime": format_datetime(datetime.combine(day, time(12), UTC), usegmt=True)}
    return Reply(page.body, page.status, page.content_type, served)
