"""When a domain was registered, from its registry's RDAP server."""

import asyncio
from collections.abc import AsyncIterator
from datetime import UTC, date, datetime
from functools import cached_property
from typing import Any

from scrapers.api.spider import ApiSpider, NotFound
from scrapers.messages import GiveUp, TaskFailed

# Registries that serve RDAP and are not in IANA's list.
UNLISTED_SERVERS = {
    **dict.fromkeys(("io", "me", "sh"), "https://rdap.identitydigital.services/rdap/"),
    "co": "https://rdap.registry.co/co/",
    "ch": "https://rdap.nic.ch/",
}


class RdapSpider(ApiSpider):
    """`base_url` is the folder of IANA's list of servers."""

    tasks_at_once = 8
    seconds_between_requests = 1.0
    longest_wait_seconds = 120.0
    has_one_host = False

    async def read(self, task: str) -> AsyncIterator[date]:
        """Nothing for a domain that is not registered, or whose registry has no server or gives no date."""
        server = (await self._servers).get(task.rpartition(".")[2])
        if server is None:
            return
        try:
            reply = await self.get_json(f"{server}domain/{task}", headers={"Accept": "application/rdap+json"})
        except NotFound:
            return
        if registered_on := parse_registration(reply):
            yield registered_on

    @cached_property
    def _servers(self) -> asyncio.Task[dict[str, str]]:
        return asyncio.create_task(self._fetch_servers())

    async def _fetch_servers(self) -> dict[str, str]:
        try:
            return UNLISTED_SERVERS | parse_servers(await self.get_json("/dns.json"))
        except TaskFailed as failure:
            raise GiveUp(failure.status, f"the list of RDAP servers could not be read: {failure}") from None


def parse_servers(reply: Any) -> dict[str, str]:
    return {
        ending: max(urls, key=lambda url: url.startswith("https:")).rstrip("/") + "/"
        for endings, urls in reply["services"]
        for ending in endings
    }


def parse_registration(reply: Any) -> date | None:
    for event in reply.get("events", []):
        if event["eventAction"] == "registration":
            moment = datetime.fromisoformat(event["eventDate"])
            return (moment.astimezone(UTC) if moment.tzinfo else moment).date()
    return None
