"""The forecast on rolling dates whose outcomes end by 2012-08-31. Its features and settings are chosen here."""

from datetime import date

import polars as pl

from benchmarks.measuring import FUNDCAST, command, export_store, print_table
from startup_assets.dates import add_months
from startup_assets.forecast import metrics, scorers
from startup_assets.forecast.matrix import features_at
from startup_assets.store import Partition

LAST_OUTCOME = date(2012, 8, 31)
DAYS = (date(2010, 8, 31), date(2011, 2, 28), date(2011, 8, 31))
SHOWN = ("auc", "average_precision", "precision_at_200", "calibration_error", "mean_probability", "base_rate")


def rolling(partition: Partition) -> list[dict[str, object]]:
    """Outcomes are the export's rounds alone, so that stores with and without the news compare."""
    results = []
    for day in DAYS:
        rounds = partition.read("rounds").filter(pl.col("announced_on").is_between(day, add_months(day, 12), "right"))
        rows = features_at(partition, [day]).with_columns(
            raised=pl.col("company_id").is_in(rounds["company_id"].implode())
        )
        for name, scorer in scorers.available(partition, day).items():
            scored = scorer.score(rows)
            probabilities = scored["probability"].to_numpy() if scorer.knows_level else None
            figures = metrics.summary(scored["raised"].to_numpy(), scored["score"].to_numpy(), probabilities)
            results.append({"date": str(day), "model": name} | {figure: figures.get(figure) for figure in SHOWN})
    means = pl.DataFrame(results).group_by("model", maintain_order=True).agg(pl.mean(*SHOWN), date=pl.lit("mean"))
    return results + means.to_dicts()


def main() -> None:
    with export_store(with_newswire=True) as store:
        command(store, *FUNDCAST, "run", "features", "--date", LAST_OUTCOME)
        print_table("The export with its newswire", rolling(store.partition(LAST_OUTCOME)))


if __name__ == "__main__":
    main()
