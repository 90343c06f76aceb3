"""What a site says of its company."""

import re
from dataclasses import dataclass, field
from datetime import date

from scrapers.sites.accounts import accounts_of
from scrapers.sites.blog import has_blog, posts_last_year
from scrapers.sites.country import country_of, registry_numbers_of
from scrapers.sites.jobs import open_jobs
from scrapers.sites.page import Page
from scrapers.sites.site import Site
from scrapers.sites.team import team_of

LONGEST_DESCRIPTION = 300
LONGEST_PARKED_PAGE = 2_500
PARKED = re.compile(
    r"domain(?: name)?(?: \S+)? (?:is|may be) (?:for sale|parked|available for)|buy this domain|domain has expired"
    r"|parked (?:free|domain)|account (?:has been )?suspended|welcome to nginx|apache2? \w* ?default page|^index of /"
    r"|domain (?:steht zum verkauf|kaufen)|domaine est [àa] vendre"
    r"|dominio (?:está en venta|è in vendita)|domein(?:naam)? is te koop"
)
DOMAIN_SELLERS = re.compile(r"(?:^|\.)(?:sedo|dan|afternic|hugedomains|godaddy|bodis|parkingcrew)\.(?:com|net)$")
ASKS_FOR_JAVASCRIPT = re.compile(r"(?:enable|requires?|need|activate|turn on)\b.{0,20}javascript")


@dataclass(frozen=True)
class Profile:
    """None means that it could not be read. No field holds a person's name."""

    read_on: date
    status: str
    pages: int
    description: str | None = None
    country: str | None = None
    registry_numbers: list[str] | None = None
    team_count: int | None = None
    team_linkedin_count: int | None = None
    has_blog: bool | None = None
    blog_posts_last_year: int | None = None
    open_jobs: int | None = None
    accounts: dict[str, str] = field(default_factory=dict)


def profile_of(site: Site, day: date) -> Profile:
    pages = site.all_pages
    if _is_parked(site.home):
        return Profile(day, "parked", len(pages))
    if all(map(_shows_nothing, pages)):
        return Profile(day, "needs_javascript", len(pages))
    team = team_of(site)
    blogs = has_blog(site)
    registry_numbers = registry_numbers_of(site)
    return Profile(
        day,
        "ok",
        len(pages),
        description=_description(site.home),
        country=country_of(site, registry_numbers),
        registry_numbers=registry_numbers,
        team_count=len(team) or None,
        team_linkedin_count=sum(card.links_to_linkedin for card in team) if team else None,
        has_blog=blogs,
        blog_posts_last_year=posts_last_year(site, day) if blogs else 0,
        open_jobs=open_jobs(site),
        accounts=accounts_of(site, team),
    )


def _is_parked(home: Page) -> bool:
    says_so = len(home.text) < LONGEST_PARKED_PAGE and PARKED.search(f"{home.title}\n{home.text}".lower())
    return bool(says_so or DOMAIN_SELLERS.search(home.address.host))


def _shows_nothing(page: Page) -> bool:
    if len(page.text) < 300 and ASKS_FOR_JAVASCRIPT.search(page.text.lower()):
        return True
    return page.is_blank and (not page.lines or (page.has_scripts and not page.links))


def _description(home: Page) -> str | None:
    written = home.meta.get("description") or home.meta.get("og:description") or home.title
    return " ".join(written.split())[:LONGEST_DESCRIPTION] or None
