"""The simulated world's headlines."""

import numpy as np
import polars as pl

OUTLETS = ("startupwire.example", "dealdaily.example", "techcourier.example")
REPORTED_SHARE = 0.8
OF_ROUNDS = (
    "{name} Raises {sum} {round}",
    "{name} Closes {sum} {round} Round",
    "{name} secures {sum} in {round} funding",
)
OF_COMPANIES = (
    "{name} Launches a New Product",
    "{name} Appoints a Chief Financial Officer",
    "{name} partners with a national retailer",
    "{name} Opens a Second Office",
    "{name} Wins Industry Award",
)
OF_OTHER_THINGS = (
    "Markets close higher in week {number}",
    "Central bank holds rates, survey of {number} shows",
    "Carmaker recalls {number} vehicles",
    "Oil slips for a third day as {number} rigs restart",
)
ROUND_NAMES = {"seed": "Seed", "series_a": "Series A", "series_b": "Series B", "series_c_plus": "Series C"}


def write_headlines(
    random: np.random.Generator,
    companies: pl.DataFrame,
    rounds: pl.DataFrame,
    exits: pl.DataFrame,
    mentions: pl.DataFrame,
    filler_days: pl.Series,
) -> pl.DataFrame:
    """Most rounds, every closure and each mention; then other news until there are as many as `filler_days`."""

    def worded(rows: pl.DataFrame, templates: tuple[str, ...]) -> pl.DataFrame:
        title = pl.lit(pl.Series(templates)[random.integers(len(templates), size=len(rows))])
        for field in ("name", "sum", "round", "number"):
            if field in rows.columns:
                around = title.str.splitn(f"{{{field}}}", 2)
                title = pl.coalesce(around.struct[0] + pl.col(field) + around.struct[1], title)
                rows, title = rows.with_columns(title=title), pl.col("title")
        return rows.select("title", "known_on")

    names = companies.select("company_id", "name")
    reported = rounds.filter(random.random(len(rounds)) < REPORTED_SHARE).join(
        names, on="company_id", maintain_order="left"
    )
    reported = reported.with_columns(
        sum="$" + (pl.col("amount") / 1e6).round(1).cast(pl.String).str.strip_suffix(".0") + "M",
        round=pl.col("stage").replace_strict(ROUND_NAMES),
    )
    closed = exits.filter(kind="closure").join(names, on="company_id", maintain_order="left")
    news = pl.concat(
        [worded(reported, OF_ROUNDS), worded(closed, ("{name} Shuts Down",)), worded(mentions, OF_COMPANIES)]
    )
    filler = filler_days.slice(len(news)).to_frame("known_on").with_columns(number=pl.row_index().cast(pl.String))
    news = pl.concat([news, worded(filler, OF_OTHER_THINGS)]).sort("known_on", maintain_order=True)
    outlet = pl.Series(OUTLETS)[random.integers(len(OUTLETS), size=len(news))]
    return news.with_columns(outlet=outlet, url=pl.format("https://{}/{}", pl.lit(outlet), pl.row_index()))
