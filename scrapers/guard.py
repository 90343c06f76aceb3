"""Keep requests off private networks, whatever a company list, a link, a redirect or a DNS record says."""

import socket
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any, Self, cast
from urllib.parse import urlsplit
from urllib.request import getproxies

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import CannotResolveHostError
from scrapy.resolver import CachingThreadedResolver
from scrapy.utils.defer import maybe_deferred_to_future
from scrapy.utils.httpobj import urlparse_cached
from twisted.internet.defer import Deferred
from twisted.internet.error import DNSLookupError
from twisted.internet.interfaces import IReactorTime
from twisted.internet.threads import deferToThread
from twisted.python.failure import Failure

from scrapers.messages import TaskFailed
from scrapers.middleware import Middleware

NAT64 = ip_network("64:ff9b::/96")


class PrivateAddress(DNSLookupError):
    pass


def literal_address(host: str) -> IPv4Address | IPv6Address | None:
    """The address that a host spells out, also in the old forms such as `2130706433` and `0x7f.1`."""
    with suppress(ValueError):
        return ip_address(host)
    with suppress(OSError, ValueError):
        return IPv4Address(socket.inet_aton(host))
    return None


@lru_cache(maxsize=1024)
def is_private(host: str) -> bool:
    """Whether a host is off the public internet, as far as can be told without resolving it."""
    host = host.lower().rstrip(".")
    address = literal_address(host)
    if address is None:
        return host.rpartition(".")[2] == "localhost"
    if isinstance(address, IPv6Address):
        translated = IPv4Address(address.packed[-4:]) if address in NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    return not address.is_global or address.is_multicast or address.is_reserved


class GuardedResolver(CachingThreadedResolver):
    """Checks the very answer that a connection uses, so that a name cannot change its address after a check."""

    exempt: set[str | None] | None = None

    @classmethod
    def from_crawler(cls, crawler: Crawler, reactor: Any) -> Self:
        resolver = super().from_crawler(crawler, reactor)
        if not crawler.settings["POLICY"].allow_private_hosts:
            urls = [*crawler.settings.getlist("TRUSTED_URLS"), *getproxies().values()]
            resolver.exempt = {urlsplit(url if "//" in url else f"//{url}").hostname for url in urls}
        return resolver

    def getHostByName(self, name: str, timeout: Sequence[int] = ()) -> Deferred[str]:
        def checked(address: str) -> str:
            if self.exempt is not None and name not in self.exempt and is_private(address):
                raise PrivateAddress(name)
            return address

        def by_ipv6(failure: Failure) -> Deferred[str]:
            failure.trap(DNSLookupError)
            lookup = deferToThread(_ipv6_address, name)
            lookup.addTimeout(self.timeout, cast(IReactorTime, self.reactor))
            return lookup.addErrback(lambda _: failure)

        return super().getHostByName(name, timeout).addErrback(by_ipv6).addCallback(checked)


def _ipv6_address(name: str) -> str:
    """Scrapy's resolver knows only IPv4."""
    return str(socket.getaddrinfo(name, None, socket.AF_INET6, socket.SOCK_STREAM)[0][4][0])


class AddressGuard(Middleware):
    """Sees every request, redirects among them. Behind a proxy it resolves no names: the proxy does."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.policy = crawler.settings["POLICY"]

    async def process_request(self, request: Request) -> None:
        url = urlparse_cached(request)
        if url.scheme not in ("http", "https") or not url.hostname:
            raise TaskFailed("refused", "only http and https addresses are read")
        trusted = getattr(self.crawler.spider, "trusted_urls", ())
        if self.policy.allow_private_hosts or any(urlsplit(own).netloc == url.netloc for own in trusted):
            return
        is_direct = not (request.meta.get("proxy") or self.policy.stand_in)
        if is_private(url.hostname) or (is_direct and await _resolves_privately(url.hostname)):
            raise TaskFailed("refused", f"{url.hostname} is a private address, and private hosts are not allowed")


async def _resolves_privately(host: str) -> bool:
    from twisted.internet import reactor  # importing it sooner would install the wrong reactor

    try:
        return is_private(await maybe_deferred_to_future(reactor.resolve(host)))  # type: ignore[arg-type]
    except PrivateAddress:
        return True
    except DNSLookupError as error:
        raise CannotResolveHostError(host) from error
