import time
from datetime import UTC, datetime, timedelta

import pytest
from scrapy.http import Response

from scrapers.api.budget import Budget
from scrapers.api.spider import ApiSpider, json_of
from scrapers.messages import Crawl
from startup_assets.demo.server import Reply
from tests.api_kit import crawl

KEY = "s3cret-key"


class Lister(ApiSpider):
    def credentials(self, key):
        return {"X-Token": key}

    async def read(self, task):
        async for page in self.pages(task, {}, lambda page: json_of(page)["next"]):
            yield json_of(page)["item"]


def service(asked):
    if asked.path == "/moved":
        return Reply(status=302, headers={"Location": "https://elsewhere.example/one"})
    if asked.path == "/circle":
        return Reply.json({"item": 1, "next": {"page": 2}})
    if asked.path == "/one":
        return Reply.json({"item": 1, "next": None})
    return Reply(f"Bad key {asked.headers.get('x-token')}", int(asked.path[1:]))


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    ledger = tmp_path_factory.mktemp("budget") / "ledger.sqlite"
    Budget(ledger, "resumed", 0.05).reserve(0.03)
    paid = {"usd_per_request": 0.01}
    plans = {
        "retried": (["/500"] * 4, {**paid, "budget": Budget(ledger, "retried", 0.05)}),
        "resumed": (["/one"] * 4, {**paid, "budget": Budget(ledger, "resumed", 0.05)}),
        "keyed": (["/moved", "https://other.example/one", "/one", "/200"], {"key": KEY}),
        "refused": (["/401", "/one"], {"key": KEY}),
        "down": (["/400"] * 9, {}),
        "circle": (["/circle"], {}),
    }
    asked = []
    crawls = [
        Crawl(name, "tests.sources.test_api_spider:Lister", tasks, {"base_url": f"https://{name}.example", **options})
        for name, (tasks, options) in plans.items()
    ]
    return crawl(lambda each: asked.append(each) or service(each), *crawls), asked


def statuses(ran, name):
    return [result.status for result in ran[0][name]]


def test_retries_count_against_the_budget(ran):
    assert sum(each.host == "retried.example" for each in ran[1]) == 5
    assert statuses(ran, "retried") == ["http_error", "over_budget"]


def test_the_budget_remembers_earlier_runs(ran):
    assert statuses(ran, "resumed") == ["ok", "ok", "over_budget"]


def test_a_key_goes_only_to_its_service(ran):
    results, asked = ran
    assert {each.host for each in asked if KEY in each.headers.values()} == {"keyed.example", "refused.example"}
    assert statuses(ran, "keyed") == ["http_error", "ok", "ok", "broken"]
    assert KEY not in repr(results)


def test_a_refused_key_ends_the_crawl(ran):
    assert statuses(ran, "refused") == ["refused"]


def test_a_service_that_keeps_failing_is_left_alone(ran):
    assert statuses(ran, "down") == ["http_error"] * 5


def test_pages_that_never_end_fail_the_task(ran):
    assert statuses(ran, "circle") == ["broken"]


@pytest.mark.parametrize(
    "headers",
    [
        lambda: {"Retry-After": "90"},
        lambda: {"X-RateLimit-Reset": "90, 1419704"},
        lambda: {"x-rate-limit-reset": f"{time.time() + 90:.0f}"},
        lambda: {"ratelimit-reset": f"{time.time() + 90:.0f}"},
        lambda: {"X-RateLimit-Reset": (datetime.now(UTC) + timedelta(seconds=90)).isoformat()},
    ],
)
def test_each_way_of_asking_for_a_pause(headers):
    refusal = Response("https://api.example", status=429, headers=headers())
    assert Lister("lister").wait_after(refusal) == pytest.approx(90, abs=10)
