"""Websites, and the domain that identifies a company."""

import re
from functools import cache, lru_cache
from urllib.parse import urlsplit

from tldextract import TLDExtract

from startup_assets.parsing.text import Unreadable, is_placeholder

LONGEST_ADDRESS = 2_000

# A page on one of these is a profile, and the host says nothing of whose.
SHARED_HOSTS = frozenset(
    {
        *("angel.co", "apps.apple.com", "itunes.apple.com", "bit.ly", "bsky.app", "crunchbase.com", "dealroom.co"),
        *("facebook.com", "github.com", "instagram.com", "linkedin.com", "linktr.ee", "lnkd.in", "m.me", "medium.com"),
        *("pitchbook.com", "play.google.com", "sites.google.com", "producthunt.com", "t.co", "twitter.com", "x.com"),
        *("wellfound.com", "wikipedia.org", "ycombinator.com", "youtube.com"),
    }
)
# A CRM takes a company's domain from a contact's address, which may be a private one.
MAIL_HOSTS = frozenset({"gmail.com", "googlemail.com", "hotmail.com", "outlook.com", "icloud.com", "protonmail.com"})


def parse_website(text: str | None) -> str | None:
    """An http or https URL without query or fragment. Of several in a cell, the first."""
    if text is None or is_placeholder(re.sub(r"(?i)^\s*https?:", "", text)):
        return None
    if len(text) > LONGEST_ADDRESS:
        raise Unreadable("is too long for a website")
    address = re.split(r"[\s,;|]+", text.strip().strip("<>"))[0]
    try:
        parts = urlsplit(address if "://" in address else f"https://{address.removeprefix('//')}")
        host = (parts.hostname or "").rstrip(".").encode("idna").decode()
        port = f":{parts.port}" if parts.port else ""
    except ValueError as error:
        raise Unreadable("is not a website") from error
    if parts.scheme not in ("http", "https") or parts.username or not re.fullmatch(r"[\w-]+(\.[\w-]+)+", host):
        raise Unreadable("is not a website")
    return f"{parts.scheme}://{host}{port}{parts.path.rstrip('/')}"


@lru_cache(100_000)
def domain_of(url: str | None) -> str | None:
    """The host of a company's own site, without www. None for a profile on a shared host, or for no site at all."""
    try:
        parts = urlsplit(parse_website(url) or "")
    except Unreadable:
        return None
    if parts.hostname is None:
        return None
    host = re.sub(r"^www\d?\.(?=.+\.)", "", parts.hostname)
    is_profile = parts.path and any(f".{host}".endswith(f".{shared}") for shared in SHARED_HOSTS)
    return None if is_profile or host in MAIL_HOSTS else host


def registered_domain(host: str) -> str:
    """`app.acme.co.uk` gives `acme.co.uk`; `acme.github.io` stays as it is."""
    return _extractor()(host).top_domain_under_public_suffix or host


@cache
def _extractor() -> TLDExtract:
    return TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)
