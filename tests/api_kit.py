"""Put spiders through the faults that every service shows. All cases share one loopback server and one process.

CASES = {"ares": Case("scrapers.registers:Ares", task, answer, empty, records=2)}
trials = fixture(scope="module")(lambda: try_out(CASES))

@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("name", CASES)
def test_faults(trials, name, fault):
    check(trials[name, fault])
"""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from scrapers.messages import Crawl, Ended, Result
from scrapers.policy import Policy
from scrapers.process import run_crawls
from startup_assets.demo.server import NOT_FOUND, Handler, Reply, serve

FAULTS = ("none", "empty", "404", "429 once", "500 once", "cut once", "429", "500", "cut")
BAD_REPLIES = {
    "404": NOT_FOUND,
    "429": Reply("Slow down", 429, headers={"Retry-After": "0"}),
    "500": Reply("Sorry", 500),
    "cut": Reply('{"da', headers={"Content-Length": "1000"}),
}


@dataclass(frozen=True)
class Case:
    spider: str
    task: Any  # or a function from the case's base URL to the task
    answer: Handler  # the healthy service; let it take several pages where it has any
    empty: Handler  # the service with nothing to tell
    records: int  # how many the healthy service gives
    empty_records: int = 0
    empty_status: str = "ok"
    status_on_404: str = "not_found"
    options: dict = field(default_factory=dict)


@dataclass
class Trial:
    case: Case
    fault: str
    asked: list = field(default_factory=list)
    result: Result | None = None
    healthy: "Trial | None" = None

    def answer(self, asked):
        if asked.path == "/robots.txt":
            return NOT_FOUND
        self.asked.append(asked)
        kind, _, once = self.fault.partition(" ")
        # A passing fault hits each different request once, so it strikes in the middle of paging too.
        tries = sum((each.path, each.query, each.body) == (asked.path, asked.query, asked.body) for each in self.asked)
        if kind in BAD_REPLIES and (not once or tries == 1):
            return BAD_REPLIES[kind]
        return (self.case.empty if kind == "empty" else self.case.answer)(asked)


def crawl(answer, *crawls):
    """Run crawls against a stand-in for every host, and return each one's results in the order of its tasks."""
    with serve(answer) as url:
        messages = list(run_crawls(crawls, Policy(stand_in=url)))
    errors = [each.error for each in messages if isinstance(each, Ended) and each.error]
    results = sorted((each for each in messages if isinstance(each, Result)), key=lambda each: each.position)
    counts = Counter(result.crawl for result in results)
    assert all(counts[each.name] for each in crawls), errors
    return {each.name: [result for result in results if result.crawl == each.name] for each in crawls}


def try_out(cases, faults=FAULTS):
    """Each case under each fault. A trial has a host of its own, which its spider gets as `base_url`."""
    trials = {(name, fault): Trial(case, fault) for name, case in cases.items() for fault in faults}
    hosts = {f"trial{number}.example": trial for number, trial in enumerate(trials.values())}
    crawls = []
    for host, trial in hosts.items():
        case, base_url = trial.case, f"https://{host}"
        task = case.task(base_url) if callable(case.task) else case.task
        crawls.append(Crawl(host, case.spider, [task], {"base_url": base_url, **case.options}))
    for host, (result,) in crawl(lambda asked: hosts[asked.host].answer(asked), *crawls).items():
        hosts[host].result = result
    return {(name, fault): replace(each, healthy=trials[name, "none"]) for (name, fault), each in trials.items()}


def check(trial):
    case, result = trial.case, trial.result
    status, records = {
        "empty": (case.empty_status, case.empty_records),
        "404": (case.status_on_404, 0),
        "429": ("rate_limited", 0),
        "500": ("http_error", 0),
        "cut": ("broken", 0),
    }.get(trial.fault, ("ok", case.records))
    assert (result.status, len(result.records)) == (status, records), result.note
    if trial.fault.endswith("once"):
        assert len(trial.asked) == 2 * len(trial.healthy.asked)
    elif trial.fault in ("429", "500", "cut"):
        assert len(trial.asked) == 3
