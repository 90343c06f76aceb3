"""The commands beside the runs: those that read users' files, and those that answer from a run's tables."""

from benchmarks.measuring import FUNDCAST, Cost, command, scratch_store
from startup_assets.store import Partition, Store

# A store's facts as the files that a user would bring.
FILES = {
    "companies": "SELECT company_id AS id, name, website, sector, country, city, founded_on FROM companies",
    "rounds": """
        SELECT company_id, announced_on, stage, amount_usd, string_agg(investor_id, ';') AS investors
        FROM rounds LEFT JOIN investments USING (company_id, announced_on, stage) GROUP BY ALL""",
    "headlines": "SELECT title, known_on AS published_at, url FROM headlines",
    "posts": "SELECT company_id, network, text, known_on AS published_at, author, likes, reposts FROM posts",
}


def reading_files(source: Store) -> dict[str, Cost]:
    costs = {}
    with scratch_store() as store:
        for kind, sql in FILES.items():
            rows, file = source.query(sql), store.root / f"{kind}.csv"
            if not rows.is_empty():
                rows.write_csv(file)
                costs[f"import {kind}"] = command(store, *FUNDCAST, "import", kind, file)
        files = [store.root / "headlines.csv", "--companies", store.root / "companies.csv"]
        costs["extract"] = command(store, *FUNDCAST, "extract", *files, "--out", store.root / "events.csv")
    return costs


def answering(partition: Partition) -> dict[str, Cost]:
    store = partition.store
    arguments = {
        "export": ["forecast", "--out", store.root / "forecast.csv"],
        "explain": [partition.read("forecast")["company_id"][0]],
        "portfolio": [partition.read("recommendations")["investor_id"][0], "--budget", "10M"],
        "sql": ["SELECT sector, avg(probability) FROM forecast GROUP BY ALL"],
        "audit": ["--out", store.root / "audit.xlsx"],
        "status": [],
    }
    return {name: command(store, *FUNDCAST, name, *rest) for name, rest in arguments.items()}
