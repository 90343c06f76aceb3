"""Read live websites."""

import re
from collections.abc import AsyncIterator
from datetime import date

from scrapers.base import TaskSpider
from scrapers.messages import TaskFailed
from scrapers.sites.profile import Profile, profile_of
from scrapers.sites.reading import PAGE_BUDGET, SiteReader


class SiteSpider(TaskSpider):
    """A task is a site's URL."""

    tasks_at_once = 32
    custom_settings = {"RETRY_TIMES": 1}  # noqa: RUF012
    day: date
    page_budget = PAGE_BUDGET

    async def read(self, task: str) -> AsyncIterator[Profile]:
        failures = []
        for url in _spellings(task):
            try:
                site = await SiteReader(self.fetch, self.page_budget).read(url)
            except TaskFailed as failure:
                failures.append(failure)
                if failure.status != "unreachable":
                    break
            else:
                yield profile_of(site, self.day)
                return
        raise failures[0]


def _spellings(url: str) -> list[str]:
    """A list of companies often gives a bare domain, which may answer only with `www` or without TLS."""
    with_www = re.sub(r"^(https?://)(?!www\.)(?=[^/]*\.[a-z]+(?:/|$))", r"\1www.", url)
    return list(dict.fromkeys([url, with_www, re.sub("^https:", "http:", url)]))
