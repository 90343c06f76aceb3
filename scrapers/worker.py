"""The crawl's own process. `process.run_crawls` starts it."""

import asyncio
import gc
import os
import pkgutil
import sys
from collections.abc import Callable
from functools import partial
from threading import Thread

from scrapy.crawler import AsyncCrawlerProcess, Crawler

from scrapers.messages import Crawl, Ended
from scrapers.policy import scrapy_settings
from scrapers.process import receive, send

HEARTBEAT_SECONDS = 2


def main() -> None:
    report = partial(send, os.fdopen(os.dup(sys.stdout.fileno()), "wb"))
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a stray print must not garble the messages
    orders = receive(sys.stdin.buffer)
    sys.path[:] = next(orders)
    crawls, task_files, policy = next(orders)
    Thread(target=_exit_with_parent, daemon=True).start()

    trusted = [url for crawl in crawls for url in crawl.trusted_urls]
    process = AsyncCrawlerProcess(scrapy_settings(policy) | {"TRUSTED_URLS": trusted})
    for crawl, task_file in zip(crawls, task_files, strict=True):
        _begin(process, crawl, task_file, report)
    _beat(report)
    # By default the collector takes a tenth of the time, walking imported modules and requests in flight.
    gc.freeze()
    gc.set_threshold(20_000)
    process.start(install_signal_handlers=False)
    os._exit(0)  # all is reported, and a stuck DNS thread would hold up a tidy exit


def _begin(process: AsyncCrawlerProcess, crawl: Crawl, task_file: int, report: Callable[[object], None]) -> None:
    crawler = process.create_crawler(pkgutil.resolve_name(crawl.spider))
    running = process.crawl(
        crawler,
        name=crawl.name,
        crawl_name=crawl.name,
        tasks=enumerate(receive(os.fdopen(task_file, "rb"))),
        report=report,
        trusted_urls=crawl.trusted_urls,
        **crawl.options,
    )
    running.add_done_callback(lambda task: report(_verdict(crawl.name, crawler, task.exception())))


def _verdict(name: str, crawler: Crawler, error: BaseException | None) -> Ended:
    """Scrapy ends quietly even when a spider raises, so its stats decide."""
    if error:
        return Ended(name, error=f"the spider did not start: {error!r}")
    stats = crawler.stats.get_stats()
    problem = stats.get("gave_up")
    if stats.get("spider_exceptions/count") or stats.get("finish_reason") != "finished":
        problem = f"the spider broke off ({stats.get('finish_reason')})"
    return Ended(name, stats.get("downloader/request_count", 0), problem)


def _beat(report: Callable[[object], None]) -> None:
    report(None)
    asyncio.get_event_loop().call_later(HEARTBEAT_SECONDS, _beat, report)


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    main()
