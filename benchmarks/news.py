"""The extractor against the paper's rule, and its speed against a bare scan for the names."""

import json
import re
import sys
import time
import zlib
from collections.abc import Callable

import polars as pl

from benchmarks.measuring import FUNDCAST, command, judge, print_table, reference_data, scratch_store
from benchmarks.paper_rule import apply_rule, merge_by_rule
from startup_assets.events.aliases import aliases_of
from startup_assets.events.batches import CHUNK_ROWS
from startup_assets.events.extracting import read_events
from startup_assets.events.files import read_companies
from startup_assets.events.linking import Linker
from startup_assets.events.mentions import find_mentions, patterns_for
from startup_assets.store import Store


def is_held_out(company_id: str) -> bool:
    """An eighth of the companies, whose mistakes were not looked at while the grammar was written."""
    return zlib.crc32(re.sub(".*/", "", company_id).lower().encode()) % 8 == 7


def score(store: Store, what: str, rows: pl.DataFrame) -> dict[str, object]:
    rows.write_csv(store.root / "scored.csv")
    scorer = reference_data().parent / "tools" / "score.py"
    return json.loads(command(store, sys.executable, scorer, what, store.root / "scored.csv").output)


def held_out_scores(found: pl.DataFrame, gold: pl.DataFrame) -> dict[str, object]:
    """The scorer's figures on the held-out companies' headlines alone."""
    rows = gold.with_row_index("row", 1).filter(pl.Series(map(is_held_out, gold["gold_company_id"])))
    linked = found.filter(event="funding").drop_nulls("company_id").cast({"row": pl.UInt32}).join(rows, on="row")
    right = linked.filter(pl.col("company_id").str.to_lowercase() == pl.col("gold_company_id").str.to_lowercase())
    priced = right.drop_nulls(["amount", "gold_amount"])
    close = (pl.col("amount") / pl.col("gold_amount").cast(pl.Float64) - 1).abs() <= 0.05
    return {
        "headlines": len(rows),
        "recall": len(right) / len(rows),
        "right_company": len(right) / len(linked),
        "with_amount": len(priced) / len(rows),
        "right_amount": len(priced.filter(close, pl.col("currency") == pl.col("gold_currency"))) / len(priced),
    }


def bare_scan(newswire: pl.DataFrame, companies: pl.DataFrame) -> int:
    """Every name as whole words in any case, with no thought for what it means."""

    def spaced(column: str) -> pl.Expr:
        return " " + pl.col(column).str.to_lowercase().str.replace_all(r"\W+", " ") + " "

    names = companies.select(spaced("name")).to_series().implode()
    return newswire.select(spaced("title").str.extract_many(names, overlapping=True).list.len().sum()).item()


def events_and_mentions(newswire: pl.DataFrame, companies: pl.DataFrame) -> int:
    aliases = aliases_of(companies)
    linker, patterns = Linker(companies, aliases), patterns_for(aliases)
    found = 0
    for chunk in newswire.iter_slices(CHUNK_ROWS):
        events = read_events(chunk["title"])
        found += len(linker.link_all(chunk[events["row"]].hstack(events))) + len(
            find_mentions(chunk["title"], patterns)
        )
    return found


def cpu_seconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def main() -> None:
    data = reference_data()
    company_file = data / "crunchbase-2013" / "crunchbase-companies.csv"
    companies = read_companies(company_file, lambda warning: None)
    gold = pl.read_csv(data / "funding-headlines.csv", infer_schema=False)
    newswire = pl.read_parquet(data / "newswire" / "*.parquet").rename({"published_at": "known_on"})

    with scratch_store() as store:
        out = store.root / "events.csv"
        extract = [*FUNDCAST, "extract", "--companies", company_file, "--out", out]
        command(store, *extract, data / "funding-headlines.csv")
        methods = {"paper's rule": apply_rule(gold, companies), "Fundcast": pl.read_csv(out, infer_schema_length=None)}
        rows = [
            {"method": name, "companies": "all", **score(store, "headlines", found)} for name, found in methods.items()
        ]
        rows += [
            {"method": name, "companies": "held out", **held_out_scores(found, gold)} for name, found in methods.items()
        ]
        print_table("Headlines that were cited for a round", rows)

        cost = command(store, *extract, data / "newswire", "--merge")
        methods = {
            "paper's rule": merge_by_rule(apply_rule(newswire, companies)),
            "Fundcast": pl.read_csv(out, infer_schema=False).drop_nulls("company_id"),
        }
        rows = []
        for name, found in methods.items():
            held_out = found.filter(pl.Series(map(is_held_out, found["company_id"])))
            rows.append({"method": name, "companies": "all", **score(store, "events", found)})
            rows.append({"method": name, "companies": "held out", **score(store, "events", held_out)})
        print_table(f"Rounds in the newswire (the command took {cost.seconds:.0f} s and {cost.peak_mb} MB)", rows)

    rows = []
    for run in ("first, which also loads the word lists", "second", "third"):
        bare, ours = (cpu_seconds(work, newswire, companies) for work in (bare_scan, events_and_mentions))
        speed = len(newswire) / ours
        rows.append(
            {"run": run, "bare scan": bare, "events and mentions": ours, "ratio": ours / bare, "a second": speed}
        )
    print_table("CPU seconds for the newswire", rows)
    judge("events and mentions over a bare scan", rows[-1]["ratio"], at_most=3)


if __name__ == "__main__":
    main()
