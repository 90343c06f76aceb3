"""The limits within which every spider works, and the Scrapy settings that enforce them."""

from dataclasses import dataclass
from typing import Any

AGENT = "Fundcast"
MAX_REPLY_BYTES = 5 * 2**20
MAX_REDIRECTS = 6
UNUSED_MIDDLEWARES = (
    "httpauth.HttpAuthMiddleware",
    "offsite.OffsiteMiddleware",
    "robotstxt.RobotsTxtMiddleware",
)


@dataclass(frozen=True)
class Policy:
    contact: str | None = None
    allow_private_hosts: bool = False
    delay_seconds: float = 1.0
    timeout_seconds: float = 30.0
    # A server that answers in place of every host, as the demo's does. Nothing else is then contacted.
    stand_in: str | None = None

    @property
    def user_agent(self) -> str:
        return f"{AGENT}/0.1 (startup research{f'; {self.contact}' if self.contact else ''})"

    def pause(self, seconds: float) -> float:
        """A stand-in needs no courtesy."""
        return 0.0 if self.stand_in else seconds


def scrapy_settings(policy: Policy) -> dict[str, Any]:
    stand_in = dict.fromkeys(("http", "https"), "scrapers.stand_in.StandInHandler") if policy.stand_in else {}
    return {
        "POLICY": policy,
        "USER_AGENT": policy.user_agent,
        "CONCURRENT_REQUESTS_PER_DOMAIN": 1,
        "DOWNLOAD_DELAY_JITTER": 0,
        "DOWNLOAD_TIMEOUT": policy.timeout_seconds,
        "DNS_TIMEOUT": policy.timeout_seconds,
        "DOWNLOAD_MAXSIZE": MAX_REPLY_BYTES,  # Scrapy applies it again after decompression
        "DOWNLOAD_WARNSIZE": 0,
        "DOWNLOAD_VERIFY_CERTIFICATES": True,
        "DOWNLOAD_HANDLERS": dict.fromkeys(("data", "file", "ftp", "s3")) | stand_in,
        "REDIRECT_MAX_TIMES": MAX_REDIRECTS,
        "METAREFRESH_ENABLED": False,
        "COOKIES_ENABLED": False,
        "MEMUSAGE_ENABLED": False,
        "TELNETCONSOLE_ENABLED": False,
        "REMOTE_CONTROL_ENABLED": False,
        "HTTPPROXY_ENABLED": not policy.stand_in,
        "TWISTED_DNS_RESOLVER": "scrapers.guard.GuardedResolver",
        "REACTOR_THREADPOOL_MAXSIZE": 32,
        # A spider's `tasks_at_once` bounds both the requests in flight and the replies held.
        "CONCURRENT_REQUESTS": 0,
        "RESPONSE_MAX_ACTIVE_SIZE": 0,
        "CONNECTION_KEEPALIVE_TIMEOUT": 10,
        "RETRY_GIVE_UP_LOG_LEVEL": "INFO",
        "DOWNLOADER_MIDDLEWARES": {
            **{f"scrapy.downloadermiddlewares.{name}": None for name in UNUSED_MIDDLEWARES},
            "scrapers.robots.Robots": 100,
            "scrapers.backoff.BackOff": 570,  # sees a reply before RetryMiddleware does
            "scrapers.guard.AddressGuard": 760,  # after HttpProxyMiddleware has chosen the route
        },
        "LOG_LEVEL": "ERROR",
    }
