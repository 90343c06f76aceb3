"""`fundcast portfolio`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from startup_assets.errors import FundcastError
from startup_assets.terminal import Day, say, show

if TYPE_CHECKING:
    from startup_assets.investors.fund import Advice
    from startup_assets.settings.fund import Mandate

IDENTITY = ("name", "investor", "holdings", "sectors", "stages", "regions", "cheque")


def several(name: str, help: str) -> Any:
    return typer.Option(f"--{name}", help=f"{help}; repeat for more", metavar="NAME")


def amount(help: str) -> Any:
    return typer.Option(help=help, metavar="USD")


def main(
    investor: Annotated[str | None, typer.Argument(help="A name, even in part, or an id; by default [fund]'s")] = None,
    budget: Annotated[str | None, amount("The sum to place, such as 10M")] = None,
    holdings: Annotated[
        list[str] | None, several("holding", "A company held by a fund that is not in the data")
    ] = None,
    sectors: Annotated[list[str] | None, several("sector", "Only this sector")] = None,
    stages: Annotated[list[str] | None, several("stage", "Only startups whose last round was of this stage")] = None,
    regions: Annotated[list[str] | None, several("region", "Only this region")] = None,
    cheque: Annotated[str | None, amount("The fund's usual cheque; also the largest, unless that is given")] = None,
    min_cheque: Annotated[str | None, amount("The smallest cheque")] = None,
    max_cheque: Annotated[str | None, amount("The largest cheque; by default 8% of the budget")] = None,
    sector_cap: Annotated[float | None, typer.Option(help="The most for one sector, such as 0.3")] = None,
    risk_aversion: Annotated[float | None, typer.Option(help="0 seeks return alone; 1 by default; 10 is wary")] = None,
    exclude_companies: Annotated[list[str] | None, several("exclude-company", "A company to leave out")] = None,
    exclude_sectors: Annotated[list[str] | None, several("exclude-sector", "A sector to leave out")] = None,
    day: Day = None,
    out: Annotated[Path | None, typer.Option(help="Write the whole shortlist to a .csv, .parquet or .xlsx")] = None,
) -> None:
    """Show one investor's allocation, or that of a fund given by its holdings or thesis."""
    options = {name: value for name, value in locals().items() if value is not None and name not in ("day", "out")}

    from startup_assets import exporting
    from startup_assets.investors.fund import advise
    from startup_assets.settings.fund import Fund
    from startup_assets.store import Store
    from startup_assets.store.catalog import catalog

    if out:
        exporting.check_ending(out)
    store = Store.open()
    fund = _overridden(store.settings(Fund), options)
    if not fund.is_described:
        raise FundcastError("name an investor, give --holding or a thesis such as --sector, or fill in [fund]")
    partition = store.partition(day) if day else store.latest_partition("recommendations")
    advice = advise(partition, fund)
    for note in advice.notes:
        say(note, err=True)
    say(f"{advice.fund_name}, as of {partition.day}")
    if out:
        exporting.write(catalog()["fund_shortlist"].conform(advice.shortlist), out)
        say(f"Wrote its shortlist of {len(advice.shortlist)} to {out}")
    if advice.obstacle:
        show(advice.shortlist.select("rank", "name", "sector", "stage", "why", "introducers").head(10), "Shortlist")
        raise FundcastError(advice.obstacle)
    _show_allocation(advice, fund.budget)


def _overridden(settings: "Mandate", options: dict[str, object]) -> "Mandate":
    """Options replace the file's values. Naming another fund drops the file's thesis, and keeps its limits."""
    from pydantic import ValidationError

    from startup_assets.settings.fund import Mandate

    is_another = "investor" in options or "holdings" in options
    values = settings.model_dump(exclude=set(IDENTITY) if is_another else None)
    try:
        return Mandate.model_validate(values | options)
    except ValidationError as error:
        problem = error.errors()[0]
        option = "".join(f"--{name}: ".replace("_", "-") for name in problem["loc"][:1])
        raise FundcastError(option + problem["msg"].removeprefix("Value error, ")) from None


def _show_allocation(advice: "Advice", budget: float) -> None:
    import polars as pl

    bought = advice.shortlist.filter(pl.col("weight") > 0).sort("weight", "proxy_multiple", descending=True)
    columns = ["name", "sector", "stage", "weight", "amount", "proxy_multiple", "proxy_risk"]
    show(
        bought.select(columns),
        f"${budget:,.0f} in {len(bought)} of the {len(advice.shortlist)} startups on its shortlist",
    )
    say("\nWhy")
    for row in bought.iter_rows(named=True):
        introduction = f". Ask {', '.join(row['introducers'])}" if row["introducers"] else ""
        say(f"  {row['name']} (#{row['rank']}): {row['why']}{introduction}")
    chosen = pl.when("is_chosen").then(pl.lit("<- this one"))
    show(advice.frontier.with_columns(chosen.alias("")).drop("is_chosen"), "Efficient frontier")
    say("\nMultiples are a two-year proxy from round sizes and exits, not valuations or a promise of returns.")
