"""Fetch Form D filings from the SEC: a day's through its index, a quarter's as one data set."""

import io
import re
from collections.abc import AsyncIterator
from dataclasses import replace
from datetime import date, timedelta
from typing import Any, NamedTuple

from scrapy.http import Response
from scrapy.settings import BaseSettings

from scrapers.api.spider import ApiSpider, NotFound
from scrapers.messages import GiveUp, TaskFailed
from scrapers.registers.form_d import BadFiling, parse_xml, read_data_set
from scrapers.registers.records import FilingDay, FormD, Quarter

DATA_SETS_PAGE = "/data-research/sec-markets-data/form-d-data-sets"
LARGEST_DATA_SET_BYTES = 64 * 2**20
# A row of the index by form (fixed width) or of the master index (bars).
INDEX_ROW = re.compile(r"(?m)(?:^D(?:/A)?  |\|D(?:/A)?\|).*?(\d{8})[| ]+edgar/data/(\d+)/([\d-]+)\.txt")
BLOCKED = re.compile(rb"rate threshold|undeclared automated tool", re.IGNORECASE)


class Listed(NamedTuple):
    accession: str
    cik: str
    filed_on: date


class EdgarSpider(ApiSpider):
    seconds_between_requests = 0.25  # for each of two hosts; the SEC allows ten a second in all
    back_off_seconds = 600.0
    submissions_url = ""  # where it is another host than `base_url`

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        super().update_settings(settings)
        settings.set("DOWNLOAD_MAXSIZE", LARGEST_DATA_SET_BYTES, "spider")

    def wait_after(self, response: Response) -> float | None:
        # A 403 is either a block, which lasts longer the more we ask, or a file that does not exist.
        if response.status == 403 and BLOCKED.search(response.body):
            return self.back_off_seconds
        return super().wait_after(response)

    async def read(self, task: FilingDay | Quarter) -> AsyncIterator[FormD]:
        filings = self._quarter(task) if isinstance(task, Quarter) else self._day(task)
        try:
            async for filing in filings:
                yield filing
        except BadFiling as error:
            raise TaskFailed("broken", str(error)) from None
        except TaskFailed as failure:
            if failure.status == "rate_limited":
                raise GiveUp(failure.status, f"{failure}: the SEC has blocked this address for now") from None
            raise

    async def _quarter(self, quarter: Quarter) -> AsyncIterator[FormD]:
        # The files have moved between folders and some have a suffix, so their addresses are read, not built.
        page = await self.get(DATA_SETS_PAGE)
        link = re.search(rf'href="[^"]*?(/files/[^"]*/{quarter}_d[^"/]*\.zip)"', page.body.decode("latin-1"))
        if link is None:
            raise TaskFailed("not_published", f"the SEC lists no data set for {quarter}")
        for filing in read_data_set(io.BytesIO((await self.get(link[1])).body)):
            if not filing.is_pooled_fund:
                yield filing

    async def _day(self, task: FilingDay) -> AsyncIterator[FormD]:
        index = await self._index(task.day)
        if index is None:
            if task.may_be_unpublished:
                raise TaskFailed("not_published", f"the SEC has no index for {task.day}: a holiday, or not out yet")
            # A firewall's refusal looks like a holiday. No holidays fall in three weeks running on one weekday.
            for weeks in (1, 2):
                if await self._index(task.day - timedelta(weeks=weeks)):
                    return
            raise GiveUp("refused", "the SEC gives no day's index: check `contact` under [collect], and your network")
        unreadable = None
        for listed in parse_index(index):
            try:
                if filing := await self._filing(listed):
                    yield filing
            except BadFiling as error:
                unreadable = error
        if unreadable:
            raise unreadable

    async def _index(self, day: date) -> str | None:
        quarter = Quarter.of(day)
        path = f"/Archives/edgar/daily-index/{quarter.year}/QTR{quarter.number}/form.{day:%Y%m%d}.idx"
        reply = await self.get(path, accept=(403, 404))
        return reply.body.decode("latin-1") if reply.status == 200 else None

    async def _filing(self, listed: Listed) -> FormD | None:
        """None for a pooled fund, or a filing that the SEC has since withdrawn."""
        try:
            reply = await self.get(
                f"/Archives/edgar/data/{listed.cik}/{listed.accession.replace('-', '')}/primary_doc.xml"
            )
        except NotFound:
            return None
        filing = parse_xml(reply.body, listed.accession, listed.filed_on)
        if filing.is_pooled_fund:
            return None
        try:
            history = await self.get_json(f"{self.submissions_url}/submissions/CIK{filing.cik:0>10}.json")
        except NotFound:
            return filing
        return with_history(filing, history)


def parse_index(text: str) -> list[Listed]:
    """Forms D and D/A. A filing with several issuers is listed under each."""
    if "Date Filed" not in text:
        raise BadFiling("the day's index is not in the SEC's format")
    rows = (Listed(accession, cik, date.fromisoformat(day)) for day, cik, accession in INDEX_ROW.findall(text))
    return list({row.accession: row for row in rows}.values())


def with_history(filing: FormD, submissions: Any) -> FormD:
    """Add what the XML lacks. An issuer that went public only after this filing still counts as private."""
    recent = submissions["filings"]["recent"]
    had_filed_more = bool(submissions["filings"].get("files")) or any(
        form not in ("D", "D/A") and day <= filing.filed_on.isoformat()
        for form, day in zip(recent["form"], recent["filingDate"], strict=True)
    )
    file_numbers = dict(zip(recent["accessionNumber"], recent["fileNumber"], strict=True))
    return replace(
        filing,
        file_number=file_numbers.get(filing.accession) or None,
        is_public=bool(submissions.get("sic")) and had_filed_more,
    )
