"""Spiders for the machinery's tests. They run in the crawl's own process."""

import os
import signal
import socket
import time

from scrapers.base import TaskSpider
from scrapers.messages import GiveUp


class Fetching(TaskSpider):
    """A task is a URL, or one of the words below."""

    obeys_robots = False

    async def read(self, task):
        match task:
            case "raise":
                raise KeyError("missing")
            case "give up":
                raise GiveUp("refused", "the key is wrong")
            case "die":
                os.kill(os.getpid(), signal.SIGKILL)
        started = time.monotonic()
        response = await self.fetch(task)
        yield {"status": response.status, "text": response.text, "seconds": time.monotonic() - started}


class Polite(Fetching):
    obeys_robots = True


class WithStubbedDns(Fetching):
    """Every name leads to this machine, and no real resolver is asked."""

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        socket.gethostbyname = lambda name: "127.0.0.1"


class WithOnlyIpv6(Fetching):
    """As above, but a name has no IPv4 address, and `nowhere.example` has none at all."""

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)

        def unknown(name):
            raise socket.gaierror(name)

        def addresses(name, port, *_):
            return unknown(name) if name == "nowhere.example" else [(socket.AF_INET6, 1, 6, "", ("::1", port, 0, 0))]

        socket.gethostbyname, socket.getaddrinfo = unknown, addresses
