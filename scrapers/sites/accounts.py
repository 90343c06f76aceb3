"""The company's own accounts, as against share buttons and its staff's, customers' and suppliers' links."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from urllib.parse import unquote

from lxml import etree

from scrapers.sites.cards import Card
from scrapers.sites.kinds import Kind
from scrapers.sites.page import Element, Link, Page, marks_of, text_of
from scrapers.sites.site import Site

Account = tuple[str, str]  # network and handle

END = r"(?=$|[/?&])"
PROFILES = {
    "facebook": r"(?:facebook|fb)\.com/(?:profile\.php\?id=(\d+)|(?:people|pages)/[^/]+/(\d+)"
    rf"|(?:pg/|p/)?((?:groups/)?[\w.-]+)){END}",
    "instagram": rf"instagram\.com/([\w.]+){END}",
    "linkedin": r"linkedin\.com/(?:(?:company|companies|showcase|school|company-beta)/([\w%.&'-]+)|(in/[\w%.-]+))",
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
    | {"business", "ads", "sponsors", "features", "profile.php", "channel", "user", "t"}
    # The accounts of site builders, which their templates come with.
    | {"wix", "squarespace", "webflow", "shopify", "wordpress", "framer", "gohugoio", "jekyllrb", "docusaurus", "ghost"}
    | {"vercel", "nextjs", "tailwindlabs", "tailwindcss", "gatsbyjs", "astrodotbuild", "lovable_dev", "bootstrapmade"}
    | {"themefisher", "envato", "colorlib", "mobirise", "html5up", "sbootstrap", "creativetim", "jekyll", "tryghost"}
    | {"facebook", "twitter", "instagram", "linkedin", "youtube", "github"}
)
PLACEHOLDER = re.compile(r"(?:your|my)?[-_]?(?:user_?name|handle|company|page|profile|channel|account|name|example)")
FRAME = re.compile(r"footer|header|\bnav|menu|social|follow")
SOMEONE_ELSES = re.compile(r"member|author|testimon|credit")
BUTTON_WORDS = re.compile("|".join([*NETWORKS, "follow"]))
ENOUGH = 2.0
MOST_LINKS = 300
LONGEST_LABEL = 40


def accounts_of(site: Site, team: Sequence[Card]) -> dict[str, str]:
    """Of each network, the handle with the most in its favour."""
    signs: dict[Account, dict[str, float]] = defaultdict(dict)
    spelled: dict[Account, str] = {}
    for (network, handle), sign, weight in _signs(site, {card.element for card in team}):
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
def account_at(url: str) -> Account | None:
    for network, pattern in PATTERNS.items():
        if match := pattern.match(url):
            handle = unquote(next(filter(None, match.groups())))
            return None if handle.lower() in NOT_HANDLES or PLACEHOLDER.fullmatch(handle.lower()) else (network, handle)
    match = MASTODON.match(url)
    return ("mastodon", f"{match[2]}@{match[1]}") if match and not NOT_MASTODON.search(match[1]) else None


def _signs(site: Site, cards: set[Element]) -> Iterator[tuple[Account, str, float]]:
    """Each sighting of an account, with what it says of its owner. A sign counts once, however often it is seen."""
    own_pages = {site.home, *site.of_kind(Kind.CONTACT, Kind.IMPRINT)}
    for page in site.all_pages:
        yield from _signs_in_metadata(page)
        outward = (link for link in page.absolute_links if link.to.host != page.address.host)
        links = [(link, account) for link in outward if (account := _account_behind(link))][-MOST_LINKS:]
        unowned = {
            (network, handle.lower())
            for link, (network, handle) in links
            if cards.isdisjoint(link.element.iterancestors())
        }
        rivals = Counter(network for network, _ in unowned)
        own_rows = {_row_of(link) for link, (_, handle) in links if page in own_pages and site.resembles(handle)}
        for link, account in links:
            is_alone = page in own_pages and rivals[account[0]] == 1
            sign, weight = _sign_of(link, cards, is_alone=is_alone)
            yield account, sign, weight
            if is_alone and sign == "a link" and _row_of(link) in own_rows:
                yield account, "beside its other accounts", 2


def _signs_in_metadata(page: Page) -> Iterator[tuple[Account, str, float]]:
    for declared in filter(None, map(account_at, _declared(page))):
        yield declared, "declared", 0 if declared[0] == "mastodon" else 3  # only its name can vouch for that guess
    for tag, weight in (("twitter:site", 2), ("twitter:creator", 0)):
        named = page.meta.get(tag, "")
        if account := account_at(named if "/" in named else f"https://x.com/{named}"):
            # Without the @ it is often just the site's name.
            yield account, tag, weight if named.startswith(("@", "http")) else -1.5


def _declared(page: Page) -> Iterator[str]:
    yield from (link.to.url for link in page.declared_links("me"))
    for thing in page.things_of_type("Organization|Corporation|Business|Service|WebSite|Application"):
        same_as = thing.get("sameAs")
        yield from (url for url in (same_as if isinstance(same_as, list) else [same_as]) if isinstance(url, str))


def _account_behind(link: Link) -> Account | None:
    account = account_at(link.to.url)
    if account and account[0] == "mastodon":
        # Any server may run it, and many other sites write their profiles as /@name too.
        markup = etree.tostring(link.element, encoding="unicode", with_tail=False).lower()
        return account if re.search(r'mastodon|mstdn|todon|\.social/|rel="[^"]*\bme\b', markup) else None
    return account


def _row_of(link: Link) -> Element:
    """The list in which a link stands by itself, or the link if it is part of a sentence."""
    above = list(link.element.iterancestors())
    return above[1] if len(above) > 3 and len(above[0]) < 5 and text_of(above[0]) == link.text else link.element


def _sign_of(link: Link, cards: set[Element], *, is_alone: bool) -> tuple[str, float]:
    lineage = [link.element, *link.element.iterancestors()][:-2]
    if not cards.isdisjoint(lineage):
        return "on a person's card", -0.5
    if POST.search(link.to.url) or any(element.tag == "blockquote" for element in lineage):
        return "a post", 0
    marks = " ".join(map(marks_of, lineage))
    is_button = len(link.text) < 3 or bool(BUTTON_WORDS.search(link.text.lower()))
    if is_button and "footer" in marks:
        return "a button in the footer", 3
    if not is_alone or SOMEONE_ELSES.search(" ".join(map(marks_of, lineage[:4]))):
        return "a link", 0
    around = text_of(lineage[:2][-1])
    is_menu_item = FRAME.search(marks) and link.text.count(" ") < 2 and around == link.text
    is_labelled = len(around) < LONGEST_LABEL and BUTTON_WORDS.search(around.lower())  # Twitter: @acme
    return ("the only button", 2) if is_button or is_menu_item or is_labelled else ("a link", 0)
