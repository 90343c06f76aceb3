"""The spiders of the crawl benchmark. They are apart from it so that their process imports nothing else."""

import re
from collections.abc import AsyncIterator, Iterator
from pathlib import Path

from scrapy import Request, Spider
from scrapy.http import Response

from scrapers.sites.spider import SiteSpider


class MeasuredSiteSpider(SiteSpider):
    memory_file: Path

    def closed(self, reason: str) -> None:
        # ru_maxrss would include the memory of the process that started this one.
        self.memory_file.write_text(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0])


class DownloadOnlySpider(Spider):
    """Scrapy's stock middlewares and scheduler, without Fundcast's guards, at the same concurrency."""

    tasks: Iterator[tuple[int, str]]
    custom_settings = {  # noqa: RUF012
        "DOWNLOADER_MIDDLEWARES": {},
        "CONCURRENT_REQUESTS": SiteSpider.tasks_at_once,
        "HTTPERROR_ALLOW_ALL": True,
    }

    async def start(self) -> AsyncIterator[Request]:
        for _, url in self.tasks:
            yield Request(url, dont_filter=True)

    def parse(self, response: Response) -> None:
        pass
