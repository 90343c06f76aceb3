import json
from dataclasses import asdict
from typing import Annotated

import typer

from startup_assets.errors import FundcastError
from startup_assets.terminal import say

ADVICE = {
    "needs_javascript": "shows nothing without JavaScript, so its values are null",
    "parked": "is parked or for sale, so its values are null",
}


def main(
    url: Annotated[str, typer.Argument(help="The company's website")],
    allow_private_hosts: Annotated[
        bool, typer.Option("--allow-private-hosts", help="Also read private, loopback and link-local addresses")
    ] = False,
) -> None:
    """Read one website and print its profile as a line of JSON. Nothing is stored."""
    from dataclasses import replace

    from scrapers.messages import OK, Crawl, Ended, Result
    from scrapers.process import run_crawls
    from startup_assets.dates import today
    from startup_assets.settings.collect import Collect
    from startup_assets.settings.websites import Websites
    from startup_assets.store.store import settings_file

    url, domain = _address(url)
    policy = Collect.load(settings_file()).policy
    policy = replace(policy, allow_private_hosts=allow_private_hosts or policy.allow_private_hosts)
    options = {"day": today(), "page_budget": Websites.load(settings_file()).page_budget}
    for message in run_crawls([Crawl("inspect", "scrapers.sites.spider:SiteSpider", [url], options)], policy):
        if isinstance(message, Ended) and message.error:
            raise FundcastError(message.error)
        if isinstance(message, Result):
            if message.status != OK:
                hint = "; see --allow-private-hosts" if "private" in str(message.note) else ""
                raise FundcastError(f"{domain} could not be read ({message.status}): {message.note}{hint}")
            [profile] = message.records
            say(json.dumps({"domain": domain, **asdict(profile)}, default=str))
            if profile.status in ADVICE:
                say(f"{domain} {ADVICE[profile.status]}", err=True)


def _address(text: str) -> tuple[str, str]:
    from urllib.parse import urlsplit

    url = text.strip() if "://" in text else f"https://{text.strip()}"
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and " " not in parts.netloc:
            return url, parts.hostname.removeprefix("www.")
    except ValueError:
        pass
    raise FundcastError(f"{text} is not an http or https address")
