"""One HTML page, parsed within limits, and the views of it that the readers share."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeAlias
from urllib.parse import unquote, urljoin, urlsplit

from lxml import etree

from scrapers.messages import TaskFailed

Element: TypeAlias = etree._Element

MAX_DEPTH = 256  # libxml2's own limit
MAX_ELEMENTS = 50_000
MAX_ATTRIBUTES = 500
MAX_LINE_CHARACTERS = 2_000
MAX_LINKS = 2_000
MAX_LINK_CHARACTERS = 200
FEWEST_WORDS = 12
FOOTER_LINES = 30
# A page shorter than this is quick to build whatever it holds. A longer one is measured first.
MEASURED_FROM_BYTES = 150_000

_TEXTS = etree.XPath("descendant::text()", smart_strings=False)
_PLAIN_PATH = re.compile(r"/(?:[\w-]+(?:/[\w-]+)*/?)?")
_FILE_ENDING = re.compile(r"(?:/index)?\.(?:html?|php|aspx?)$")
_END_OF_DOCUMENT = re.compile(rb"</(?:body|html)>", re.IGNORECASE)


class Address(NamedTuple):
    url: str  # without its fragment
    host: str  # without www
    segments: tuple[str, ...]  # of the path, in lower case, without `index.html` or `.html`

    @property
    def identity(self) -> tuple[str, tuple[str, ...]]:
        """The same for all the spellings of one page's address."""
        return self.host, self.segments


class Link(NamedTuple):
    to: Address
    element: Element

    @property
    def text(self) -> str:
        return text_of(self.element)[:MAX_LINK_CHARACTERS]


def address_of(url: str) -> Address | None:
    try:
        parts = urlsplit(url)
    except ValueError:
        return None
    if parts.scheme not in ("http", "https") or not (host := parts.hostname):
        return None
    path = _FILE_ENDING.sub("", unquote(parts.path).lower())
    return Address(url.partition("#")[0], host.removeprefix("www."), tuple(filter(None, path.split("/"))))


@lru_cache(maxsize=8192)
def _plain_segments(href: str) -> tuple[str, ...] | None:
    """Most links are plain paths from the root, which need no parsing."""
    return tuple(filter(None, href.lower().split("/"))) if _PLAIN_PATH.fullmatch(href) else None


@lru_cache(maxsize=8192)
def _resolve(base: str, href: str) -> Address | None:
    href = href.strip()
    if href.startswith("www."):  # a common slip
        href = f"https://{href}"
    try:
        return address_of(href if href.startswith(("https://", "http://")) else urljoin(base, href))
    except ValueError:
        return None


def moved_to(home: Address, url: str) -> Address:
    """The URL's path on the host of `home`."""
    path = re.sub(r"^(?:https?:)?//[^/]*", "", url).lstrip("/")
    return address_of(f"{_origin(home.url)}/{path}") or home


def _origin(url: str) -> str:
    return "/".join(url.partition("?")[0].split("/", 3)[:3])


def text_of(element: Element) -> str:
    while len(element) == 1 and element.text is None and element[0].tail is None:  # a mere wrapper
        element = element[0]
    text = " ".join(_TEXTS(element)) if len(element) else element.text or ""
    return " ".join(text.split())


def _lines_of(element: Element) -> list[str]:
    return [" ".join(text[:MAX_LINE_CHARACTERS].split()) for text in _TEXTS(element) if not text.isspace()]


class Page:
    def __init__(self, url: str, html: str) -> None:
        address = address_of(url)
        assert address, "pages come over http"
        self.address = address
        self.root = _parse(html)
        scripts = list(self.root.iter("script"))
        self.has_scripts = bool(scripts)
        self._json_ld = [script.text or "" for script in scripts if script.get("type") == "application/ld+json"]
        etree.strip_elements(self.root, "script", "style", "svg", "template", "select", "noscript", with_tail=False)
        base = self.root.find("head/base")
        declared = None if base is None else _resolve(url, base.get("href", ""))
        self._base = declared or address
        self._origin = _origin(self._base.url)

    def resolve(self, href: str) -> Address | None:
        if len(href) > MAX_LINE_CHARACTERS:
            return None
        if (segments := _plain_segments(href)) is not None:
            return Address(self._origin + href, self._base.host, segments)
        # These mean the same on every page of a site, and so are worked out once.
        return _resolve(self._origin if href.startswith(("/", "https://", "http://")) else self._base.url, href)

    @cached_property
    def anchors(self) -> list[tuple[str, Element]]:
        found = [(href, anchor) for anchor in self.root.iter("a") if (href := anchor.get("href")) and href[0] != "#"]
        del found[MAX_LINKS // 2 : -MAX_LINKS // 2]  # the menu and the footer stay
        return found

    @cached_property
    def links(self) -> list[Link]:
        return [Link(to, anchor) for href, anchor in self.anchors if (to := self.resolve(href))]

    @cached_property
    def absolute_links(self) -> list[Link]:
        """Only these can lead to another host."""
        absolute = ((href, anchor) for href, anchor in self.anchors if "//" in href or href.startswith("www."))
        return [Link(to, anchor) for href, anchor in absolute if (to := self.resolve(href))]

    def declared_links(self, relation: str) -> list[Link]:
        return [
            Link(to, link)
            for link in self.root.iter("link")
            if relation in link.get("rel", "").split() and (to := self.resolve(link.get("href", "")))
        ]

    @cached_property
    def lines(self) -> list[str]:
        """The runs of visible text, in order."""
        body = self.root.find("body")
        return [] if body is None else _lines_of(body)

    @cached_property
    def footer(self) -> list[str]:
        """The last lines, and those of the last `footer`, which a cookie banner or a pop-up may follow."""
        marked = [line for footer in self.root.findall(".//footer")[-1:] for line in _lines_of(footer)]
        last = self.lines[-FOOTER_LINES:]
        return [*(line for line in marked[-3 * FOOTER_LINES :] if line not in last), *last]

    @cached_property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def is_blank(self) -> bool:
        return len(self.text[:2000].split(maxsplit=FEWEST_WORDS)) < FEWEST_WORDS

    @cached_property
    def lower_case_words(self) -> set[str]:
        """Outside URLs and e-mail addresses."""
        return set(re.findall(r"(?<![\w@./-])[a-zà-ÿ]{3,}(?![\w@-]|\.\w)", self.text))

    @cached_property
    def title(self) -> str:
        return " ".join(self.root.findtext(".//title", "").split())

    @cached_property
    def meta(self) -> dict[str, str]:
        return {
            name.lower(): content[:MAX_LINE_CHARACTERS].strip()
            for tag in self.root.iter("meta")
            if (name := tag.get("name") or tag.get("property") or tag.get("http-equiv"))
            and (content := tag.get("content"))
        }

    @cached_property
    def forwards_to(self) -> Address | None:
        """Where a `<meta http-equiv=refresh>` sends the reader."""
        target = re.search(r"url\s*=\s*['\"]?([^'\"]+)", self.meta.get("refresh", ""), re.IGNORECASE)
        return self.resolve(target[1]) if target else None

    @cached_property
    def things(self) -> list[dict[str, Any]]:
        """Every object in the page's JSON-LD."""
        found: list[dict[str, Any]] = []

        def keep(thing: dict[str, Any]) -> dict[str, Any]:
            found.append(thing)
            return thing

        for script in self._json_ld:
            with suppress(ValueError, RecursionError):
                json.loads(script, object_hook=keep, strict=False)
        return found

    def things_of_type(self, pattern: str) -> Iterator[dict[str, Any]]:
        return (thing for thing in self.things if re.search(pattern, str(thing.get("@type"))))


def marks_of(element: Element) -> str:
    """What the page's author called an element."""
    return f"{element.tag} {element.get('id', '')} {element.get('class', '')}".lower()


def _parse(html: str) -> Element:
    # Browsers show what follows the closing tags, and libxml2 would drop it.
    data = _END_OF_DOCUMENT.sub(b"", html.encode("utf-8", "replace"))
    if len(data) > MEASURED_FROM_BYTES:
        etree.fromstring(data, etree.HTMLParser(encoding="utf-8", target=_Measure()))
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, collect_ids=False)
    root = etree.fromstring(data, parser)
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise TaskFailed("too_large", f"the page nests more than {MAX_DEPTH} elements deep")
    return etree.Element("html") if root is None else root


class _Measure:
    """A parser target that builds nothing."""

    def __init__(self) -> None:
        self.elements = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.elements += 1
        if self.elements > MAX_ELEMENTS:
            raise TaskFailed("too_large", f"the page has more than {MAX_ELEMENTS:,} elements")
        if len(attributes) > MAX_ATTRIBUTES:
            raise TaskFailed("too_large", f"the page has an element with more than {MAX_ATTRIBUTES} attributes")

    def close(self) -> None:
        pass
