"""Send every request to one server, which tells by the Host header whom it stands in for."""

from urllib.parse import urlsplit

from scrapy import Request
from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler
from scrapy.crawler import Crawler
from scrapy.http import Response


class StandInHandler(HTTP11DownloadHandler):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._pool.maxPersistentPerHost = 64  # each host would have had a connection of its own
        self.server = urlsplit(crawler.settings["POLICY"].stand_in)

    async def download_request(self, request: Request) -> Response:
        url = urlsplit(request.url)
        diverted = request.replace(url=url._replace(scheme=self.server.scheme, netloc=self.server.netloc).geturl())
        diverted.headers["Host"] = url.netloc
        return (await super().download_request(diverted)).replace(url=request.url)
