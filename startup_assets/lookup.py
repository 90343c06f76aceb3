"""Find the company that a user means by an id, a name or a website."""

import polars as pl
from rapidfuzz import fuzz, process

from startup_assets.errors import FundcastError
from startup_assets.parsing.domains import domain_of
from startup_assets.parsing.names import name_key

SIMILAR = 70
SAME_BUT_FOR_A_TYPO = 88
SUGGESTIONS = 5


def find_company(companies: pl.DataFrame, wanted: str, *, forgive_typos: bool = True) -> str:
    """The id of the one match in `companies`: `company_id`, `name`, and any of `domain` and `former_names`.

    A command that changes the store should not forgive typos. It then suggests the nearest names.
    """
    wanted = wanted.strip()
    company_id = pl.col("company_id")
    if wanted in companies["company_id"]:
        return wanted
    names = _names(companies)
    key, domain = name_key(wanted), domain_of(wanted)
    for found in (
        companies.filter(pl.col("domain") == domain) if domain and "domain" in companies.columns else companies.clear(),
        names.filter(key=key, is_current=True),
        companies.filter(company_id.str.to_lowercase().str.split("/").list.last() == wanted.lower()),
        names.filter(key=key),
    ):
        ids = found["company_id"].unique().sort().to_list()
        if len(ids) == 1:
            return ids[0]
        if ids:
            raise FundcastError(f'"{wanted}" could be {_described(companies, ids)}: give its id')

    near = process.extract(key, names["key"].to_list(), scorer=fuzz.ratio, score_cutoff=SIMILAR, limit=SUGGESTIONS)
    close = {names["company_id"][index] for _, score, index in near if score >= SAME_BUT_FOR_A_TYPO}
    longer = names.filter(pl.col("key").str.starts_with(key) & (len(key) >= 3))["company_id"].to_list()
    if forgive_typos and len(likely := close | set(longer)) == 1:
        return likely.pop()
    nearest = list(dict.fromkeys([*longer, *(names["company_id"][index] for *_, index in near)]))
    hint = f"; did you mean {_described(companies, nearest)}?" if nearest else ""
    raise FundcastError(f'there is no company "{wanted}"{hint}')


def _names(companies: pl.DataFrame) -> pl.DataFrame:
    names = companies.select("company_id", "name", is_current=True)
    if "former_names" in companies.columns:
        former = companies.select("company_id", name="former_names", is_current=False).explode("name")
        names = pl.concat([names, former])
    names = names.drop_nulls("name")
    return names.with_columns(key=pl.Series(map(name_key, names["name"]), dtype=pl.String))


def _described(companies: pl.DataFrame, ids: list[str]) -> str:
    names = dict(companies.filter(pl.col("company_id").is_in(ids)).select("company_id", "name").iter_rows())
    more = f" or {len(ids) - SUGGESTIONS} more" if len(ids) > SUGGESTIONS else ""
    return " or ".join(f"{names[company_id]} (id {company_id})" for company_id in ids[:SUGGESTIONS]) + more
