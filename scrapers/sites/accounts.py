"""The company's own accounts, as against share buttons and its staff's, customers' and suppliers' links."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from urllib.parse import unquote

from scrapers.sites.kinds import Kind
from scrapers.sites.page import Element, Link, Page, marks_of
from scrapers.sites.site import Site
from scrapers.sites.team import Card

END = r"(?=$|[/?&])"
PROFILES = {
    "facebook": rf"(?:facebook|fb)\.com/(?:profile\.php\?id=(\d+)|(?:people|pages)/[^/]+/(\d+)|(?:pg/|p/)?((?:groups/)?[\w.-]+)){END}",
    "instagram": rf"instagram\.com/([\w.]+){END}",
    "linkedin": r"linkedin\.com/(?:(?:company|showcase|school|company-beta)/([^/?\s]+)|(in/[^/?\s]+))",
    "youtube": rf"youtube\.com/(?:channel/|user/|c/|@)?([\w.-]+){END}",
    "twitter": rf"(?:twitter|x)\.com/(?:intent/(?:follow|user)\?(?:.*&)?screen_name=|@)?(\w{{1,15}}){END}",
    "github": rf"github\.com/(?:orgs/)?([\w-]+){END}",
    "bluesky": r"bsky\.app/profile/([\w.:-]+)",
}
NETWORKS = (*PROFILES, "mastodon")
PATTERNS = {
    name: re.compile(rf"https?://(?:[\w-]{{1,6}}\.)?{pattern}", re.IGNORECASE) for name, pattern in PROFILES.items()
}
MASTODON = re.compile(r"https?://([\w.-]+)/@(\w+)/?$")
NOT_MASTODON = re.compile(r"(?:^|\.)(?:medium|tiktok|threads|youtube|substack|twitter|x|hackmd|npmjs|figma)\.\w+$")
POST = re.compile(r"/(?:status|posts?|videos|photos|blob|issues|pull)/\w")
NOT_HANDLES = frozenset(
    {"share", "sharer", "sharer.php", "share.php", "intent", "home", "search", "hashtag", "i", "p", "reel", "reels"}
    | {"tv", "explore", "watch", "embed", "playlist", "shorts", "results", "live", "dialog", "plugins", "tr", "events"}
    | {
        "privacy",
        "policy",
        "policy.php",
        "policies",
        "legal",
        "about",
        "help",
        "settings",
        "login",
        "terms",
        "tos",
        "en",
    }
    | {"business", "ads", "sponsors", "features", "profile.php", "channel", "user", "username", "yourcompany", "t"}
    # The accounts of site builders, which their templates come with.
    | {"wix", "squarespace", "webflow", "shopify", "wordpress", "framer", "gohugoio", "jekyllrb", "docusaurus", "ghost"}
    | {"facebook", "twitter", "instagram", "linkedin", "youtube", "github"}
)
FRAME = re.compile(r"footer|header|\bnav|social|follow")
ENOUGH = 2.0


def accounts_of(site: Site, team: Sequence[Card]) -> dict[str, str]:
    """Of each network, the handle with the most in its favour."""
    signs: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    spelled: dict[tuple[str, str], str] = {}
    for network, handle, sign, weight in _signs(site, {card.element for card in team}):
        spelled.setdefault((network, handle.lower()), handle)
        signs[network, handle.lower()][sign] = weight
    best: dict[str, tuple[float, str]] = {}
    for (network, handle), its_signs in signs.items():
        is_named_so = site.resembles(handle.removeprefix("in/").partition("@")[0])
        if handle.startswith("in/") and not is_named_so:
            continue
        score = sum(its_signs.values()) + 3 * is_named_so - handle.startswith("in/")
        if score >= ENOUGH and score > best.get(network, (0, ""))[0]:
            best[network] = score, spelled[network, handle]
    return {network: best[network][1] for network in NETWORKS if network in best}


@lru_cache(maxsize=4096)
def account_at(url: str) -> tuple[str, str] | None:
    for network, pattern in PATTERNS.items():
        if match := pattern.match(url):
            handle = unquote(next(filter(None, match.groups())))
            return None if handle.lower() in NOT_HANDLES else (network, handle)
    match = MASTODON.match(url)
    return ("mastodon", f"{match[2]}@{match[1]}") if match and not NOT_MASTODON.search(match[1]) else None


def _signs(site: Site, cards: set[Element]) -> Iterator[tuple[str, str, str, float]]:
    """Each sighting of an account, with what it says of its owner. A sign counts once, however often it is seen."""
    own_pages = {site.home, *site.of_kind(Kind.CONTACT, Kind.IMPRINT)}
    for page in site.all_pages:
        for url in _declared(page):
            if account := account_at(url):
                yield *account, "declared", 3
        if handle := re.fullmatch(r"(?:https://(?:twitter|x)\.com/)?@?(\w{1,15})", page.meta.get("twitter:site", "")):
            yield from (
                ("twitter", handle[1], "card", 2 if "@" in handle[0] else -2)
                for _ in [1]
                if handle[1].lower() not in NOT_HANDLES
            )
        links = [(link, account) for link in page.links if (account := account_at(link.to.url))]
        for link, account in links:
            rivals = {other for _, other in links if other[0] == account[0]}
            yield *account, *_sign_of(link, cards, is_alone=page in own_pages and len(rivals) == 1)


def _declared(page: Page) -> Iterator[str]:
    yield from (link.to.url for link in page.declared_links("me"))
    for thing in page.things_of_type("Organization|Corporation|Business|Service|WebSite"):
        same_as = thing.get("sameAs")
        yield from (url for url in (same_as if isinstance(same_as, list) else [same_as]) if isinstance(url, str))


def _sign_of(link: Link, cards: set[Element], *, is_alone: bool) -> tuple[str, float]:
    lineage = [link.element, *link.element.iterancestors()][:-2]
    if not cards.isdisjoint(lineage):
        return "on a person's card", -0.5
    if POST.search(link.to.url):
        return "a post", 0
    marks = " ".join(map(marks_of, lineage))
    is_button = len(link.text) < 3 or bool(re.search("|".join([*NETWORKS, "follow"]), link.text.lower()))
    if is_button and (
        "footer" in marks or (FRAME.search(marks) and not re.search("team|member|author|card", marks) and is_alone)
    ):
        return "a button in the frame", 3
    return ("the only button", 2) if is_button and is_alone else ("a link", 0)
