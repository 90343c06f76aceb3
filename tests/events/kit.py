"""Short ways to run the extractor on invented headlines."""

from datetime import date

import polars as pl

from startup_assets.events.aliases import aliases_of
from startup_assets.events.extracting import read_events
from startup_assets.events.linking import Linker
from tests.support import frame_of


def listed(*companies):
    """A company is a dict, or just a name, whose id is then the name in lower case."""
    rows = [{"name": company} if isinstance(company, str) else company for company in companies]
    return frame_of("listed_companies", [{"company_id": row["name"].lower(), **row} for row in rows])


def all_events(titles, *companies):
    table = listed(*companies)
    headlines = pl.DataFrame({"title": titles}).with_columns(known_on=date(2024, 5, 1))
    events = read_events(headlines["title"])
    return Linker(table, aliases_of(table)).link_all(headlines[events["row"]].hstack(events)).to_dicts()


def events_in(title, *companies):
    return all_events([title], *companies)
