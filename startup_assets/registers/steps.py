"""Build the matches, the doubts for review, and the companies that Form D finds."""

import polars as pl

from startup_assets.parsing.sectors import parse_sector
from startup_assets.registers.matching import Matching, match_companies, review_id
from startup_assets.registers.numbers import ISSUER_PREFIX, SEC
from startup_assets.settings.form_d import FormD
from startup_assets.store import Built, Partition
from startup_assets.store.catalog import catalog

# The form's industries that name a sector only under their heading on the form.
SECTOR_WORDS = {
    **dict.fromkeys(("Commercial", "Residential", "REITS and Finance"), "real estate"),
    "Other Technology": "software",
    "Computers": "hardware",
}
# Each issuer as it described itself in the first round that it filed as a private US company of a chosen industry.
FIRST_ROUNDS = """
SELECT cik AS number, name, industry, country, region, city, make_date(incorporated_in, 1, 1) AS founded_on, known_on
FROM form_d_sales
WHERE list_contains($industries::VARCHAR[], industry) AND country = 'US' AND NOT was_public
QUALIFY row_number() OVER (PARTITION BY cik ORDER BY known_on, accession) = 1
"""


def match_registers(partition: Partition) -> Built:
    companies = partition.read("listed_companies")
    matching = match_companies(companies, partition.query)
    matches = _match_rows(matching)
    issuers = _unlisted_issuers(partition, matches)
    own_filings = issuers.select(
        "number", "known_on", company_id=pl.col("company_id").replace(partition.facts.merges),
        register=pl.lit(SEC), points=0, evidence=pl.lit("found through this filing"),
    )  # fmt: skip
    doubts = _review_rows(matching, companies)
    tables = {
        "register_matches": pl.concat([matches, own_filings], how="diagonal_relaxed"),
        "doubtful_matches": doubts,
        "form_d_companies": issuers.filter(~pl.col("company_id").is_in(list(partition.facts.merges))),
    }
    standing = matches.filter(pl.col("superseded_on").is_null())
    metadata = {
        "matched companies": standing.group_by("register").agg(companies=pl.n_unique("company_id")).sort("register"),
        "matches to review": len(doubts),
        "issuers tracked": len(issuers),
    }
    note = "no register entries or Form D filings are known" if matching.entries.is_empty() else None
    return Built(tables, {"note": note} if note else metadata)  # type: ignore[arg-type]


def _match_rows(matching: Matching) -> pl.DataFrame:
    rows = [
        {
            "register": match.evidence.entity[0],
            "number": match.evidence.entity[1],
            "company_id": match.evidence.company_id,
            "known_on": match.known_on,
            "superseded_on": match.superseded_on,
            "points": match.evidence.points,
            "evidence": ", ".join(match.evidence.signs),
        }
        for match in matching.matches
    ]
    return pl.DataFrame(rows, schema=catalog()["register_matches"].schema)


def _unlisted_issuers(partition: Partition, matches: pl.DataFrame) -> pl.DataFrame:
    """Issuers of the chosen industries that were no listed company's when they first filed a round."""
    issuers = partition.query(FIRST_ROUNDS, {"industries": partition.store.settings(FormD).industries})
    listed = issuers.join(matches.filter(register=SEC), on="number", suffix="_match").filter(
        pl.col("known_on_match") <= pl.col("known_on"), (pl.col("superseded_on") > pl.col("known_on")).fill_null(True)
    )
    sectors = {
        industry: parse_sector(SECTOR_WORDS.get(industry, industry)) for industry in issuers["industry"].unique()
    }
    return issuers.join(listed, on="number", how="anti").with_columns(
        company_id=ISSUER_PREFIX + pl.col("number"),
        sector=pl.col("industry").replace(sectors),
        tracked_since="known_on",
        origin=pl.lit("form_d"),
    )


def _review_rows(matching: Matching, companies: pl.DataFrame) -> pl.DataFrame:
    doubts = pl.DataFrame(
        [(review_id(e.entity), e.company_id, *e.entity, f"{', '.join(e.signs)}; {why}") for e, why in matching.doubts],
        schema=dict.fromkeys(("review_id", "company_id", "register", "number", "reason"), pl.String),
        orient="row",
    )
    entries = matching.entries.join(doubts, on=["register", "number"], how="semi")
    latest = entries.sort("known_on", "name", "city", "founded_on", "domain", "former_names", "country").unique(
        ["register", "number"], keep="last"
    )
    former_names = pl.col("former_names").list
    formerly = pl.when(former_names.len() > 0).then("also " + former_names.join("; "))
    candidates = latest.select(
        "register",
        "number",
        "known_on",
        candidate=_details("name", formerly, pl.format("{} {}", "register", "number")),
        url=pl.when(register=SEC).then("https://www.sec.gov/edgar/browse/?CIK=" + pl.col("number")),
    )
    listed = companies.select("company_id", company_name="name", company_details=_details("description"))
    return (
        doubts.join(candidates, on=["register", "number"])
        .join(listed, on="company_id")
        .with_columns(kind=pl.lit("register_match"))
    )


def _details(*first: str | pl.Expr) -> pl.Expr:
    founded = pl.format("founded {}", pl.col("founded_on").dt.year())
    return pl.concat_str(*first, "domain", "city", "country", founded, separator=" · ", ignore_nulls=True)
