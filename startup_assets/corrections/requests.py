"""The rows of a corrections, review or audit sheet, as typed requests."""

import hashlib
from dataclasses import astuple, dataclass, replace
from datetime import date

import polars as pl

from startup_assets.dates import today
from startup_assets.importing import fields
from startup_assets.importing.amounts import read_amounts
from startup_assets.importing.headers import Field
from startup_assets.importing.sheet import Sheet
from startup_assets.parsing.names import split_names
from startup_assets.parsing.stages import parse_stage
from startup_assets.parsing.text import Unreadable, words

FIELDS = [
    Field("action", "answer, decision, verdict, correction", required=True),
    Field("review_id"),
    Field("sample"),
    Field("event_id"),
    Field("checked_on", "year ending"),
    Field("new_company", "right company, correct company"),
    Field("new_date", "new announced on, right date, correct date"),
    *fields.WHICH_COMPANY,
    replace(fields.ANNOUNCED_ON, required=False),
    Field("known_on", f"source date, published on, {fields.KNOWN_ON.spellings}"),
    Field("stage", f"new stage, {fields.STAGE.spellings}"),
    # No `amount_usd`: in an exported sheet it would keep its old value when the user changes the amount.
    Field("amount", "new amount, right amount, correct amount, amount raised, money raised"),
    fields.CURRENCY,
    fields.INVESTORS,
    Field("url", "source url, link, source"),
    Field("note", "notes, comment, comments"),
]
_SPELLINGS = {
    "yes": "y true 1 right correct ok accept accepted",
    "no": "n false 0 wrong incorrect refuse refused reject rejected remove delete",
    "fix": "fixed change edit update",
    "add": "added new",
}
_ACTIONS = {word: action for action, others in _SPELLINGS.items() for word in [action, *others.split()]}
SAMPLES = ("detected", "undetected", "top")


@dataclass(frozen=True)
class Request:
    """`action` is yes, no, fix or add. Null is a cell that the user left empty."""

    row: int
    action: str
    company_id: str
    review_id: str | None
    sample: str | None
    event_id: str | None
    checked_on: date | None
    announced_on: date | None
    known_on: date | None
    new_company: str | None
    new_date: date | None
    stage: str | None
    amount: float | None
    currency: str | None
    amount_usd: float | None
    investors: list[str] | None
    url: str | None
    note: str | None

    @property
    def id(self) -> str:
        """The same wherever the row stands in a sheet, whatever its note, and whatever today's exchange rates."""
        asked = astuple(replace(self, row=0, note=None, amount_usd=None))
        return hashlib.sha256(repr(asked).encode()).hexdigest()[:16]


def drop_unanswered(sheet: Sheet) -> None:
    """An exported sheet comes back with most rows untouched, and those ask for nothing."""
    if unanswered := sheet.rows["action"].null_count():
        sheet.note(f"{unanswered:,} rows have nothing under {sheet.columns['action']}, and are left as they are")
    sheet.drop(sheet.rows["action"].is_null())


def read_requests(sheet: Sheet, company_ids: pl.Series) -> list[Request]:
    """Those of the good rows."""
    period = sheet.periods("announced_on")
    typed = sheet.rows.with_columns(
        sheet.parse("action", _parse_action),
        sheet.parse("sample", _parse_sample),
        sheet.parse("stage", parse_stage),
        sheet.parse("investors", lambda text: split_names(text) or None, pl.List(pl.String)),
        sheet.dates("checked_on"),
        sheet.dates("new_date"),
        *read_amounts(sheet, period["first"].fill_null(today())),
        company_id=company_ids,
        announced_on=period["first"],
        known_on=pl.max_horizontal(period["first"], sheet.periods("known_on")["last"].fill_null(period["last"])),
    )
    sheet.reject(typed["new_date"] > today(), "has a new date in the future")
    return [Request(**row) for row in typed.filter(sheet.is_good()).select(*Request.__annotations__).to_dicts()]


def _parse_action(text: str) -> str:
    if words(text) not in _ACTIONS:
        raise Unreadable("is none of reject, fix, add, accept, refuse, yes and no")
    return _ACTIONS[words(text)]


def _parse_sample(text: str) -> str:
    if words(text) not in SAMPLES:
        raise Unreadable(f"is none of {', '.join(SAMPLES)}")
    return words(text)
