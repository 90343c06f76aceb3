"""The SEC's Form D filings: each day's, and for history each quarter's data set."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import Any

import polars as pl

from scrapers.registers.records import FilingDay, Quarter
from startup_assets.collecting.source import Finished, Task
from startup_assets.collecting.sources.registers import AtAddress
from startup_assets.registers.facts import filing_row, frame
from startup_assets.settings.collect import Collect

FIRST_DATA_SET = date(2008, 1, 1)
INDEX_IS_OUT_AFTER = timedelta(hours=29)  # counted from the start of its day, UTC
HOLIDAY_IS_SURE_AFTER = timedelta(days=3)
DATA_SET_IS_OUT_AFTER = timedelta(days=21)
FIRST_RUN_REACH, LONGEST_CATCH_UP = timedelta(days=7), timedelta(days=90)
REQUESTS_A_DAY = 320  # about 230 filings, and a second request for the 38% that are no funds
FIRST_DAY_READ = "SELECT min(covers_from) FROM source_runs WHERE source = 'form_d' AND task LIKE 'day:%'"


class FormD(AtAddress):
    name, spider = "form_d", "scrapers.registers.edgar:EdgarSpider"
    every_days = 36_500  # a day's filings never change
    seconds_per_request = 0.25

    def how_to_turn_on(self) -> str | None:
        if "@" in (self.store.settings(Collect).contact or ""):
            return None
        return 'the SEC asks who is calling: set `contact = "you@your.firm"` under [collect]'

    def spider_options(self) -> Mapping[str, Any]:
        return {**super().spider_options(), "submissions_url": self.settings.sec_submissions_url.rstrip("/")}

    def daily_tasks(self) -> Iterator[Task]:
        """Every day since the first that was read, so that a pause in the schedule leaves no gap."""
        first = min(self.store.query(FIRST_DAY_READ).item() or date.max, self.day - FIRST_RUN_REACH)
        return self._days(max(first, self.day - LONGEST_CATCH_UP))

    def history_tasks(self, since: date) -> Iterator[Task]:
        quarter = Quarter.of(max(since, FIRST_DATA_SET))
        while quarter.last_day + DATA_SET_IS_OUT_AFTER <= self.day:
            yield Task(f"quarter:{quarter}", quarter, None, quarter.first_day, quarter.last_day, requests=2)
            quarter = Quarter.of(quarter.last_day + timedelta(days=1))
        yield from self._days(max(since, quarter.first_day))

    def facts(self, finished: Sequence[Finished]) -> Mapping[str, pl.DataFrame]:
        """A day that failed half way stays due, and its filings so far count at once."""
        rows = (filing_row(filing) for each in finished for filing in each.records)
        return {"form_d_filings": frame("form_d_filings", rows, self.name)}

    def _days(self, first: date) -> Iterator[Task]:
        last = min(self.day - timedelta(days=1), (datetime.now(UTC) - INDEX_IS_OUT_AFTER).date())
        for ordinal in range(first.toordinal(), last.toordinal() + 1):
            day = date.fromordinal(ordinal)
            if day.weekday() < 5:
                filings = FilingDay(day, may_be_unpublished=self.day - day < HOLIDAY_IS_SURE_AFTER)
                yield Task(f"day:{day}", filings, None, day, day, REQUESTS_A_DAY)
