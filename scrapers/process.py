"""Run spiders in a process of their own, as Twisted's reactor cannot be started twice."""

import pickle
import subprocess
import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from tempfile import TemporaryFile
from typing import IO, Any

from scrapers.messages import Crawl, Ended, Result
from scrapers.policy import Policy


def run_crawls(crawls: Sequence[Crawl], policy: Policy) -> Generator[Result | Ended | None, None, None]:
    """Run the crawls side by side. Yields results as they come, one `Ended` a crawl, and None as a heartbeat."""
    if not crawls:
        return
    with ExitStack() as files:
        log = files.enter_context(TemporaryFile())  # it has no name, so that even a kill leaves nothing behind
        # Tasks wait on disk, so that the crawl's memory does not grow with them. Options may hold keys, and do not.
        task_files = [_spool(crawl, files.enter_context(TemporaryFile())) for crawl in crawls]
        job = ([replace(crawl, tasks=()) for crawl in crawls], task_files, policy)
        running = dict.fromkeys(crawl.name for crawl in crawls)
        command = [sys.executable, "-P", "-m", "scrapers.worker"]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log, pass_fds=task_files
        ) as worker:
            assert worker.stdin and worker.stdout
            try:
                with suppress(BrokenPipeError):
                    send(worker.stdin, sys.path)
                    send(worker.stdin, job)
                for message in receive(worker.stdout):
                    if isinstance(message, Ended):
                        del running[message.crawl]
                    yield message
            finally:
                worker.kill()
        log.seek(0)
        last_words = log.read().decode(errors="replace").strip().rpartition("\n")[2]
        for name in running:
            yield Ended(name, error=f"the crawl's process stopped: {last_words or f'exit code {worker.returncode}'}")


def send(stream: IO[bytes], message: object) -> None:
    """As in `multiprocessing`, pickle only carries values between our own two processes."""
    stream.write(pickle.dumps(message))
    stream.flush()


def receive(stream: IO[bytes]) -> Iterator[Any]:
    with suppress(EOFError, pickle.UnpicklingError):  # the sender may be killed in mid-message
        while True:
            yield pickle.load(stream)


def _spool(crawl: Crawl, file: IO[bytes]) -> int:
    for task in crawl.tasks:
        pickle.dump(task, file)
    file.seek(0)
    return file.fileno()
