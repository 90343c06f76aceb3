"""The facts that speak for a match, and who could make the introduction."""

import numpy as np
import polars as pl

from startup_assets.investors.signals import Block

INTRODUCERS = 3
CLEAR_FIT = 0.1  # a share of the holdings that, even once shrunk, is a tenth above the market's
NOTABLE_SHARE = 0.05
CLOSE_CHEQUE = 0.7  # a round within a factor of two


def explain(block: Block, picks: pl.DataFrame) -> pl.DataFrame:
    """`why` and `introducers` for each pick."""
    market, funds = block.tastes.signals.market, block.tastes.funds
    row, column = picks["row"].to_numpy(), picks["column"].to_numpy()
    company = block.startups[column]
    facts = (
        market.companies.select("sector", "region", "forecast")[company]
        .with_columns(
            **{name: block.pairs[name][row, column] for name in ("sector_fit", "region_fit", "cheque_gap")},
            **{f"in_{facet}": _holdings_in(block, facet, row, company) for facet in ("sector", "region")},
            holdings=funds.sizes[row],
            fund=row,
            company=company,
        )
        .join(_co_investors(block, row, company), on=["fund", "company"], how="left", maintain_order="left")
    )
    ties = pl.col("co_investors")
    phrases = [
        pl.when(ties == 1)
        .then(pl.lit("held by a past co-investor"))
        .otherwise(pl.format("held by {} past co-investors", ties)),
        *([pl.lit("fits the thesis")] if funds.is_thesis else [_share("sector"), _share("region")]),
        pl.when(pl.col("cheque_gap") < CLOSE_CHEQUE).then(pl.lit("next round likely of the usual size")),
        pl.when(pl.col("forecast") > block.tastes.signals.usual_forecast).then(
            pl.format("{}% chance of raising in a year", (100 * pl.col("forecast")).round().cast(pl.Int64))
        ),
    ]
    why = pl.concat_str(phrases, separator="; ", ignore_nulls=True)
    return facts.select(
        why=pl.when(why == "").then(pl.lit("the closest match left, with no one strong reason")).otherwise(why),
        introducers=pl.col("introducers").fill_null([]),
    )


def _share(facet: str) -> pl.Expr:
    phrase = pl.format("{} of {} holdings in {}", f"in_{facet}", "holdings", facet)
    return pl.when(
        pl.col(f"{facet}_fit") > CLEAR_FIT, pl.col(f"in_{facet}") >= NOTABLE_SHARE * pl.col("holdings")
    ).then(phrase)


def _holdings_in(block: Block, facet: str, row: np.ndarray, company: np.ndarray) -> np.ndarray:
    market, funds = block.tastes.signals.market, block.tastes.funds
    codes, held = market.codes[facet], funds.holdings["company"].to_numpy()
    # The spare last column is where -1, unknown, points.
    counts = funds.matrix(np.ones(len(held)), codes[held], len(market.labels[facet]) + 1).toarray()
    return counts[row, codes[company]].astype(int)


def _co_investors(block: Block, row: np.ndarray, company: np.ndarray) -> pl.DataFrame:
    """For each pick, those of the startup's investors who have shared a company with the fund, the closest first."""
    market = block.tastes.signals.market
    holders, partners = market.backers[:, company].tocoo(), block.tastes.partners.tocoo()
    ties = pl.DataFrame({"fund": partners.row, "partner": partners.col, "strength": partners.data})
    found = (
        pl.DataFrame({"fund": row[holders.col], "company": company[holders.col], "partner": holders.row})
        .cast(pl.Int64)
        .join(ties.cast({"fund": pl.Int64, "partner": pl.Int64}), on=["fund", "partner"])
        .sort(-pl.col("strength").round(4), "partner")
    )
    return (
        found.with_columns(market.investors.profiles["name"].gather(found["partner"]))
        .group_by("fund", "company")
        .agg(co_investors=pl.len(), introducers=pl.col("name").head(INTRODUCERS))
    )
