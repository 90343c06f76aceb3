"""Charge a spider's budget. As the last middleware before the network, this sees every retry too."""

from scrapy import Request
from scrapy.http import Response

from scrapers.middleware import Middleware


class Metering(Middleware):
    def process_request(self, request: Request) -> None:
        if most_usd := request.meta.get("most_usd"):
            request.meta["ledger_entry"] = self.spider.budget.reserve(most_usd)
            # Twisted repeats a request that fails on a reused connection, and no middleware would see it.
            request.headers["Connection"] = "close"

    def process_response(self, request: Request, response: Response) -> Response:
        if most_usd := request.meta.get("most_usd"):
            self.spider.budget.settle(request.meta["ledger_entry"], self.spider.charge_for(response, most_usd))
        return response
