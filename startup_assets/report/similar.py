"""Similar companies: those that share the rarest words of a description, investors, a sector, a stage or a place."""

import polars as pl

MOST_SIMILAR = 5
RAREST_TRAITS = 10
# Comparing all pairs would be quadratic. So the companies with a trait are lined up by sector, stage and size,
# and each is compared with this many on either side: all of them for a rare trait, the closest for a common one.
NEIGHBOURS = 4
FEWEST_SHARED_TRAITS = 2
FILLER = ("that", "with", "your", "from", "their", "this", "into", "which", "more", "than", "helps", "using", "through")


def similar_companies(profiles: pl.DataFrame, investors: pl.DataFrame, wanted: pl.DataFrame) -> pl.DataFrame:
    """`company_id` and `other_id`, the closest first."""
    lined_up = profiles.sort("sector", "stage", "last_amount_usd", "description", "company_id").with_row_index(
        "company"
    )
    ids = lined_up.select("company", "company_id")
    traits = _traits(lined_up, investors.join(ids, on="company_id")).sort("trait", "company")
    is_wanted = pl.col("company").is_in(ids.join(wanted, on="company_id")["company"].implode())
    pairs = pl.concat(
        traits.with_columns(other=pl.col("company").shift(step))
        .filter(pl.col("trait") == pl.col("trait").shift(step), is_wanted)
        .select("company", "other")
        for distance in range(1, NEIGHBOURS + 1)
        for step in (distance, -distance)
    )
    apart = (pl.col("company").cast(pl.Int64) - pl.col("other")).abs()
    closest = (
        # A pair that met on one trait is judged on all that it shares.
        pairs.lazy()
        .unique()
        .join(traits.lazy(), on="company")
        .join(traits.lazy().select("trait", other="company"), on=["other", "trait"], how="semi")
        .group_by("company", "other")
        .agg(pl.col("rarity").sum(), shared=pl.len())
        .filter(pl.col("shared") >= FEWEST_SHARED_TRAITS)
        .collect(engine="streaming")
        .sort("company", -pl.col("rarity"), apart, "other")
        .group_by("company", maintain_order=True)
        .head(MOST_SIMILAR)
    )
    return pl.DataFrame(
        {"company_id": ids["company_id"][closest["company"]], "other_id": ids["company_id"][closest["other"]]}
    )


def _traits(companies: pl.DataFrame, investors: pl.DataFrame) -> pl.DataFrame:
    words = pl.col("description").str.to_lowercase().str.extract_all(r"\w{4,}")
    described = companies.select("company", trait=words).explode("trait").filter(~pl.col("trait").is_in(FILLER))
    placed = [
        companies.select("company", trait=pl.concat_str(pl.lit(str(columns)), *columns))
        for columns in (["sector"], ["sector", "stage"], ["sector", "place"])
    ]
    held = investors.select("company", trait="investor " + pl.col("investor"))
    traits = pl.concat([described.with_columns(pl.col("trait").str.strip_suffix("s")), held, *placed])
    # In whole numbers, so that a sum is the same in any order.
    rarity = (100 * (1 + len(companies) / pl.col("holders")).log()).cast(pl.Int64)
    return (
        traits.drop_nulls()
        .select("company", pl.col("trait").rank("dense"))
        .unique()
        .with_columns(holders=pl.len().over("trait"))
        .filter(pl.col("holders") > 1)
        .sort("holders", "trait")
        .group_by("company")
        .head(RAREST_TRAITS)
        .select("company", "trait", rarity=rarity)
    )
