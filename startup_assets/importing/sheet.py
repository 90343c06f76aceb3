"""A file's rows under our own field names, with what was understood of them and which rows are bad."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from startup_assets.dates import today
from startup_assets.errors import FundcastError
from startup_assets.importing.headers import date_order_in
from startup_assets.importing.options import Options
from startup_assets.parsing.dates import AmbiguousDate, DateOrder, order_of, parse_period
from startup_assets.parsing.text import Ambiguous, Unreadable

# Below this share, the dates against a file's order are more than typos.
AGREEING_DATES = 0.9
ROWS_NAMED = 30
DATE_ORDER_OPTION = "--date-order dmy or --date-order mdy"
DECIMAL_MARK_OPTION = "--decimal-mark . or --decimal-mark ,"
_UTC_TIMESTAMP = r"^(\d{4}-\d\d-\d\d)[T ]\d\d:\d\d[\d:.]*(?:Z|\+00:?00| UTC)?$"
_ORDER_NAMES = {"dmy": "day-first", "mdy": "month-first", "ymd": "year-first"}


@dataclass
class Sheet:
    """Every series that a method returns lines up with `rows`, bad rows included; `good` drops those at the end."""

    path: Path
    options: Options
    columns: dict[str, str]  # field → header, for the fields that the file has
    format: str
    holds_numbers: bool = False
    rows: pl.DataFrame = field(default_factory=pl.DataFrame)  # `row`, and a text column for every field
    unused: list[str] = field(default_factory=list)
    problems: dict[int, str] = field(default_factory=dict)  # row → why it is bad
    notes: list[str] = field(default_factory=list)

    def good(self, frame: pl.DataFrame) -> pl.DataFrame:
        """The rows of `frame` that nothing has rejected, with their source."""
        return frame.filter(self.is_good()).with_columns(source=pl.lit(self.path.name))

    def is_good(self) -> pl.Series:
        return ~self.rows["row"].is_in(list(self.problems))

    def reject(self, where: pl.Series, cause: str) -> None:
        self.problems = dict.fromkeys(self.rows["row"].filter(where), cause) | self.problems

    def drop(self, where: pl.Series) -> None:
        """Leave out rows that state nothing, good or bad. Call it before reading any field."""
        dropped = set(self.rows["row"].filter(where))
        self.rows = self.rows.filter(~where)
        self.problems = {row: cause for row, cause in self.problems.items() if row not in dropped}

    def require(self, name: str, values: pl.Series | None = None) -> None:
        self.reject((self.rows[name] if values is None else values).is_null(), f"{self.columns[name]} is empty")

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def parse(
        self, name: str, parser: Callable[[str], Any], dtype: Any = pl.String, *, lenient: bool = False
    ) -> pl.Series:
        """Read a field. An `Unreadable` value makes its row bad or, if `lenient`, is left empty with a note."""
        return self._parse(name, self.rows[name], parser, dtype, lenient=lenient)

    def dates(self, name: str, *, required: bool = False) -> pl.Series:
        return self.periods(name, required=required)["first"].alias(name)

    def periods(self, name: str, *, required: bool = False) -> pl.DataFrame:
        """`first` and `last` day. They differ for "March 2024", which cannot count as known before its last day."""
        texts = self.rows[name].str.replace(_UTC_TIMESTAMP, "${1}")
        order = self._date_order(name, texts.drop_nulls().unique().to_list())
        days = self._parse(name, texts, partial(_period, order=order), pl.Struct({"first": pl.Date, "last": pl.Date}))
        periods = days.struct.unnest()
        if required:
            self.require(name, periods["first"])
        return periods.with_columns(
            last=pl.when(pl.col("last") > today()).then(pl.max_horizontal("first", today())).otherwise("last")
        )

    def _parse(
        self, name: str, texts: pl.Series, parser: Callable[[str], Any], dtype: Any, *, lenient: bool = False
    ) -> pl.Series:
        distinct = texts.drop_nulls().unique(maintain_order=True)
        values, causes = [], {}
        for text in distinct:
            try:
                values.append(parser(text))
            except Unreadable as error:
                cause = f'{self.columns[name]} "{text[:60]}" {error}'
                if isinstance(error, Ambiguous):
                    row = self.rows["row"].filter(texts == text)[0]
                    option = DATE_ORDER_OPTION if isinstance(error, AmbiguousDate) else DECIMAL_MARK_OPTION
                    raise FundcastError(f"{self.path}, row {row}: {cause}: settle it with {option}") from error
                values.append(None)
                causes[text] = cause
        failed = self.rows.select("row", text=texts).filter(pl.col("text").is_in(list(causes))).rows()
        if lenient and failed:
            self.note(f"left empty in {row_list([row for row, _ in failed])}: {causes[failed[0][1]]}")
        else:
            self.problems = {row: causes[text] for row, text in failed} | self.problems
        parsed = pl.DataFrame({"text": distinct, "value": pl.Series(values, dtype=dtype)})
        return texts.to_frame("text").join(parsed, on="text", how="left", maintain_order="left")["value"].alias(name)

    def _date_order(self, name: str, texts: Sequence[str]) -> DateOrder | None:
        if self.options.date_order is None and any(re.fullmatch(r"\d\d-\d\d-\d\d", text) for text in texts):
            self.note(f"{self.columns[name]} is read with the year last; --date-order ymd puts it first")
        if not any(map(_needs_order, texts)):
            return self.options.date_order
        order = self.options.date_order or date_order_in(self.columns[name]) or self._proven_order(name, texts)
        if order:
            self.note(f"{self.columns[name]} is read {_ORDER_NAMES[order]}")
        return order

    def _proven_order(self, name: str, texts: Sequence[str]) -> DateOrder | None:
        """The order that this column proves or, failing that, the file's other dates."""
        others = (text for column in self.rows.drop("row") for text in column.filter(column.str.contains(r"^\d\d?\D")))
        proofs = Counter(filter(None, map(order_of, texts))) or Counter(filter(None, map(order_of, others)))
        if not proofs:
            return None
        [(order, count)] = proofs.most_common(1)
        if count < AGREEING_DATES * proofs.total():
            raise FundcastError(
                f"{self.path}: {self.columns[name]} mixes day-first and month-first dates: mend them, or "
                f"settle it with {DATE_ORDER_OPTION}"
            )
        return order


def row_list(rows: Sequence[int]) -> str:
    more = f" and {len(rows) - ROWS_NAMED:,} more" if len(rows) > ROWS_NAMED else ""
    return ", ".join(f"row {row}" for row in sorted(rows)[:ROWS_NAMED]) + more


def _needs_order(text: str) -> bool:
    try:
        parse_period(text)
    except Unreadable as error:
        return isinstance(error, Ambiguous)
    return False


def _period(text: str, order: DateOrder | None) -> dict[str, Any] | None:
    period = parse_period(text, order)
    return period._asdict() if period else None
