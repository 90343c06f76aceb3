"""A column of money. Its currency and unit may stand in the cell, the header, another column or an option."""

from statistics import median

import polars as pl

from startup_assets.dates import today
from startup_assets.errors import FundcastError
from startup_assets.importing.headers import currency_in, unit_in
from startup_assets.importing.sheet import Sheet
from startup_assets.parsing.money import decimal_mark_of, is_bare_number, parse_currency, parse_money
from startup_assets.parsing.rates import usd_column
from startup_assets.parsing.text import Unreadable, words

# No list of deals has a median below this, unless it counts in thousands or millions.
SMALLEST_PLAUSIBLE_MEDIAN = 1_000
LARGEST_SCALED_AMOUNT = 10**12
_IN_MILLIONS = ("deal size", "last financing size", "each round amount")  # vendors', which do not say so
_DOLLARS = ["AUD", "CAD", "HKD", "NZD", "SGD", "TWD", "MXN", "ARS", "CLP", "COP"]
_MONEY = pl.Struct({"amount": pl.Float64, "currency": pl.String})


def read_amounts(sheet: Sheet, days: pl.Series, name: str = "amount") -> pl.DataFrame:
    """`amount`, `currency` and `amount_usd`, from the field `name` and any fields `currency` and `<name>_usd`."""
    in_column = sheet.parse("currency", parse_currency) if "currency" in sheet.columns else None
    original = _read(sheet, name, pl.coalesce(pl.lit(currency_in(sheet.columns.get(name, "")), pl.String), in_column))
    converted = _read(sheet, f"{name}_usd", pl.lit("USD"))
    amounts = pl.select(
        pl.when(original["amount"].is_not_null())
        .then(original.to_struct())
        .otherwise(converted.to_struct())
        .struct.unnest()
    )
    dollars = converted.select(pl.when(currency="USD").then("amount")).to_series()
    in_usd = usd_column(amounts.with_columns(announced_on=days.fill_null(today())))
    amounts = amounts.with_columns(amount_usd=dollars.fill_null(in_usd))
    if unquoted := sorted(set(amounts.filter(pl.col("amount_usd").is_null())["currency"].drop_nulls())):
        sheet.note(
            f"there is no exchange rate for {', '.join(unquoted)}: add a column {name}_usd to have them in dollars"
        )
    return amounts


def _read(sheet: Sheet, name: str, given: pl.Expr) -> pl.DataFrame:
    """A cell's own currency beats the one `given` for its column, though a dollar sign fits any dollar."""
    if name not in sheet.columns:
        return pl.DataFrame(schema=_MONEY.to_schema()).clear(len(sheet.rows))
    given = given.fill_null(pl.lit(sheet.options.currency, pl.String))
    is_other_dollar = (pl.col("currency") == "USD") & given.is_in(_DOLLARS)
    currency = pl.when(is_other_dollar).then(given).otherwise(pl.coalesce("currency", given))
    money = _parse(sheet, name).with_columns(currency=currency)
    if unnamed := (money["amount"].is_not_null() & money["currency"].is_null()).sum():
        sheet.note(f"amounts that name no currency, read as USD (--currency sets another): {unnamed:,}")
    return money.with_columns(pl.when(pl.col("amount").is_not_null()).then(pl.col("currency").fill_null("USD")))


def _parse(sheet: Sheet, name: str) -> pl.DataFrame:
    texts = sheet.rows[name].drop_nulls().unique().to_list()
    proofs = set(filter(None, map(decimal_mark_of, texts)))
    unproven = "." if sheet.holds_numbers and not proofs else None
    mark = sheet.options.decimal_mark or (next(iter(proofs)) if len(proofs) == 1 else unproven)
    unit = _unit(sheet, name, texts)

    def parse(text: str) -> dict[str, object] | None:
        money = parse_money(text, mark, unit)
        if money and unit > 1 and money.amount > LARGEST_SCALED_AMOUNT and is_bare_number(text):
            raise Unreadable(f"is too large to count {unit:,}s")
        return money._asdict() if money and money.amount else None  # vendors write 0 for "undisclosed"

    return sheet.parse(name, parse, _MONEY).struct.unnest()


def _unit(sheet: Sheet, name: str, texts: list[str]) -> int:
    header = sheet.columns.get(name, "")
    unit = sheet.options.amount_unit or unit_in(header)
    if unit is None and _look_scaled(texts):
        if sheet.problems and not sheet.options.skip_bad_rows:
            return 1  # the import fails already, for a plainer reason
        if words(header) not in _IN_MILLIONS:
            raise FundcastError(
                f"{sheet.path}: the numbers under {header} are too small for deals: say what they count with "
                "--amount-unit million, thousand or 1"
            )
        unit = 10**6
    if unit and unit > 1:
        sheet.note(f"a bare number under {header} counts {unit:,}s")
    return unit or 1


def _look_scaled(texts: list[str]) -> bool:
    amounts = []
    for text in filter(is_bare_number, texts):
        try:
            money = parse_money(text)
        except Unreadable:
            continue
        if money and money.amount:
            amounts.append(money.amount)
    return bool(amounts) and median(amounts) < SMALLEST_PLAUSIBLE_MEDIAN
