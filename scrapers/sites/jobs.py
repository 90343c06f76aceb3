"""How many jobs a site advertises."""

import re

from scrapers.sites.kinds import Kind, kind_named, without_language
from scrapers.sites.page import Link, Page, text_of
from scrapers.sites.people import is_role, name_in
from scrapers.sites.site import Site
from scrapers.sites.vocabulary import plain

JOB_BOARDS = re.compile(
    r"greenhouse\.io|lever\.co|ashbyhq\.com|workable\.com|personio\.|recruitee\.com|teamtailor\.com|join\.com"
    r"|welcometothejungle\.com|bamboohr\.com|breezy\.hr|smartrecruiters\.com|homerun\.co"
    r"|wellfound\.com|linkedin\.com/jobs"
)
NO_JOBS = re.compile(
    r"\bno (?:current |open |job )*(?:positions|roles|openings|vacancies|jobs)|not (?:currently |actively )?hiring"
    r"|(?:don t|do not) have any (?:open|vacan)|keine (?:offenen |freien )?stellen|aucune offre|aucun poste"
    r"|no hay (?:ofertas|vacantes)|nessuna posizione|inga lediga|ingen ledige|ei avoimia|geen vacatures"
)
SPECULATIVE = re.compile(r"initiativ|spontan|open application|general application|open sollicitatie|speculative")
GENDER_NOTE = re.compile(r"\((?:[mwfhdx]\s?/\s?){1,2}[mwfhdx]\)|all genders", re.IGNORECASE)


def open_jobs(site: Site) -> int | None:
    """Zero if it has no careers page or says that it has no jobs. None if no list was seen: a script may load one."""
    pages = site.of_kind(Kind.CAREERS)
    if not pages:
        return None if Kind.CAREERS in site.linked else 0
    page = pages[0]
    postings = {str(thing.get("title")) for thing in page.things_of_type("JobPosting")}
    if count := len(postings) or len({link.to for link in page.links if _leads_to_a_job(link, page)}):
        return count
    if NO_JOBS.search(plain(page.text[:20_000])):
        return 0
    return len(_titles_on(page)) or None


def _leads_to_a_job(link: Link, page: Page) -> bool:
    path = without_language(link.to.segments)
    if len(path) < 2 or kind_named(path[-1]) or SPECULATIVE.search(f"{link.text} {link.to.url}".lower()):
        return False
    if JOB_BOARDS.search(link.to.url):
        return bool(re.search(r"\d", path[-1]) or _is_title(link.text))
    is_below = link.to.host == page.address.host and any(kind_named(part) == Kind.CAREERS for part in path[:-1])
    return is_below and (_is_title(link.text[:80]) or _is_title(path[-1]) or "/job" in link.to.url)


def _titles_on(page: Page) -> set[str]:
    """Headings that are job titles, other than those under a person's name."""
    under_names = {
        line for above, line in zip(page.lines, page.lines[1:], strict=False) if " " in (name_in(above[:90]) or "")
    }
    for tags in (("h2", "h3", "h4", "h5", "summary"), ("dt", "td", "strong")):
        texts = {text_of(each) for each in page.root.iter(*tags)} - under_names
        if titles := {text for text in texts if 0 < text.count(" ") < 8 and text[-1] not in "?!.:" and _is_title(text)}:
            return titles
    return set()


def _is_title(text: str) -> bool:
    return (is_role(text) or bool(GENDER_NOTE.search(text))) and not SPECULATIVE.search(text.lower())
