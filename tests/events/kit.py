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


def events_in(title, *companies):
    table = listed(*companies)
    events = read_events(pl.Series([title])).with_columns(title=pl.lit(title), known_on=pl.lit(date(2024, 5, 1)))
    return Linker(table, aliases_of(table)).link_all(events).to_dicts()
