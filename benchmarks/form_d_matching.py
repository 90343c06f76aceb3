"""Match real lists of companies to a year of Form D issuers, beside matching on the exact name alone.

With `--list`, print every match, for an audit.
"""

import sys
from pathlib import Path

import polars as pl

from benchmarks.measuring import print_table, reference_data, scratch_store
from startup_assets.importing.job import import_files
from startup_assets.importing.options import Options
from startup_assets.parsing.names import name_key
from startup_assets.registers.matching import match_companies

LISTS = {
    "Y Combinator": ("companies", "recent/yc-companies-2026-04.csv"),
    "Crunchbase": ("crunchbase", "crunchbase-2013"),
    "Indian rounds": ("rounds", "recent/india-rounds-2015-2020.csv"),
}


def measure(data: Path, kind: str, path: str) -> tuple[dict[str, int], pl.DataFrame]:
    with scratch_store() as store:
        import_files(store, kind, [data / path], Options(skip_bad_rows=True))
        import_files(store, "form-d", [data / "form-d"])
        companies = store.listed_companies()
        matching = match_companies(companies, store.query)
    standing = [match.evidence for match in matching.matches if match.superseded_on is None]
    pairs = pl.DataFrame(
        [(each.company_id, each.entity[1], ", ".join(each.signs)) for each in standing],
        ["company_id", "number", "evidence"],
        orient="row",
    )
    issuers = matching.entries.sort("known_on").unique("number", keep="last")
    matches = pairs.join(companies, on="company_id").join(issuers, on="number", suffix="_filed").sort("name")
    issuer_names = set(map(name_key, matching.entries["name"]))
    counts = {
        "companies": len(companies),
        "exact name": sum(name_key(name) in issuer_names for name in companies["name"]),
        "matched": matches["company_id"].n_unique(),
        "to review": len({evidence.company_id for evidence, _ in matching.doubts}),
    }
    return counts, matches.select("name", "domain", "city", "name_filed", "city_filed", "number", "evidence")


def main() -> None:
    rows: list[dict[str, object]] = []
    for title, (kind, path) in LISTS.items():
        counts, matches = measure(reference_data(), kind, path)
        rows.append({"list": title, **counts})
        if "--list" in sys.argv:
            print(matches.write_csv(separator="\t"))
    print_table("Companies matched to a Form D issuer", rows)


if __name__ == "__main__":
    main()
