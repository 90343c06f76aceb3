"""A Dagster backfill of 30 dates, four at a time, while imports keep arriving."""

import time
from datetime import date, timedelta

import polars as pl
import requests

from benchmarks.interfaces import ui
from benchmarks.measuring import FUNDCAST, command, print_table, scratch_store

DAYS = [date(2020, 6, 1) + timedelta(days=days) for days in range(30)]
# Separate steps, which read the companies and the rounds of the same imports.
ASSETS = ("facts", "listed_companies", "imported_reports")
LAUNCH = """mutation ($params: LaunchBackfillParams!) {
    launchPartitionBackfill(backfillParams: $params) { ... on LaunchBackfillSuccess { backfillId } }
}"""
RUNS = "{ runsOrError { ... on Runs { results { status } } } }"


def main() -> None:
    with scratch_store() as store, ui(store) as (port, _):

        def ask(query: str, **variables: object) -> dict:
            reply = requests.post(f"http://127.0.0.1:{port}/graphql", json={"query": query, "variables": variables})
            return reply.json()["data"]

        selection = [{"path": [name]} for name in ASSETS]
        launched = ask(LAUNCH, params={"assetSelection": selection, "partitionNames": [str(day) for day in DAYS]})
        assert launched["launchPartitionBackfill"], "the backfill was refused"
        file, imports, most_at_once, statuses = store.root / "rounds.csv", 0, 0, []
        while statuses.count("SUCCESS") < len(DAYS):
            imports += 1
            file.write_text(f"company,date,investors\nNorvik {imports},2020-01-15,Halden Ventures\n")
            command(store, *FUNDCAST, "import", "rounds", file)
            time.sleep(2)
            statuses = [run["status"] for run in ask(RUNS)["runsOrError"]["results"]]
            assert "FAILURE" not in statuses
            most_at_once = max(most_at_once, statuses.count("STARTED") + statuses.count("STARTING"))

        seen = pl.DataFrame([{name: len(store.partition(day).read(name)) for name in ASSETS[1:]} for day in DAYS])
    assert all(len(set(counts)) == 1 for counts in seen.rows()), "a run saw an import in one step and not in another"
    assert seen.n_unique() > 1, "no import arrived during the backfill, so it shows nothing"
    figures = {"dates": len(DAYS), "most at once": most_at_once, "imports": imports, "sets of facts": seen.n_unique()}
    print_table("Every run saw one consistent set of facts", [figures])


if __name__ == "__main__":
    main()
