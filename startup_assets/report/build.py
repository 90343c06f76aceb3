"""The `report` table's builder: gather what the page shows, and write it."""

from typing import Any

import polars as pl

from startup_assets.forecast.ranking import NO_LEVEL
from startup_assets.forecast.reasons import dollars
from startup_assets.report import charts, freshness, packing, week, wording
from startup_assets.report.page import FOLDER, is_simulated, write_page
from startup_assets.report.profiles import profiles
from startup_assets.report.stories import stories
from startup_assets.store import Built, Partition
from startup_assets.store.partition import Metadata

FILE = "report.html"
FEWEST_RAISED = 20  # with fewer, a backtest is mostly chance
SCRIPTS = ("helpers", "ranking", "story", "charts", "navigation")
SHOWN_WHOLE = (
    *("backtest", "track_record", "feature_coverage", "label_noise"),
    *("fund_summary", "fund_shortlist", "investor_backtest"),
)


def build_report(partition: Partition) -> Built:
    everyone = profiles(partition)
    changes = week.last_week(partition, everyone)
    tables = {name: partition.read(name).to_dicts() for name in SHOWN_WHOLE}
    figures = {
        "calibration": charts.calibration(partition.read("backtest_calibration")),
        "frontier": charts.frontier(partition.read("fund_frontier")),
    }
    sources = freshness.source_states(partition)

    # The companies that another view names come first, so that their links always lead to a story.
    featured = pl.concat([changes.listed_ids(), partition.read("fund_shortlist")["company_id"]])
    wanted = everyone.sort(~pl.col("company_id").is_in(featured.implode()), maintain_order=True)
    wanted = wanted.select("company_id").head(packing.MOST_COMPANIES)
    packed = {
        name: packing.library(name) for name in ("datatables", "plotly") if name != "plotly" or any(figures.values())
    }
    room = packing.MOST_PACKED_BYTES - sum(map(len, packed.values()))
    packed |= packing.pack_companies(everyone, stories(partition, everyone, wanted), room)

    script = "\n".join((FOLDER / "static" / f"{name}.js").read_text("utf-8") for name in SCRIPTS)
    path = partition.file(FILE)
    write_page(
        path,
        FOLDER / "templates" / "report.html",
        runnable=[script],
        script=script,
        packed=packed,
        title=wording.long_day(partition.day),
        day=partition.day,
        simulated=is_simulated(partition.facts.batches),
        overview=_overview(everyone),
        top=everyone.head(week.MOST_LISTED).to_dicts(),
        ids_in_page=set(wanted["company_id"]),
        week=changes,
        most_listed=week.MOST_LISTED,
        sources=sources.to_dicts(),
        stale=freshness.warning(sources),
        doubtful_links=len(partition.read("review", ["review_id"])),
        figures=figures,
        fewest_raised=FEWEST_RAISED,
        words=wording,
        dollars=dollars,
        **tables,
    )
    metadata: Metadata = {
        "report": path,
        "megabytes": round(path.stat().st_size / 1e6, 1),
        "companies": len(wanted),
        "stories": min(len(wanted), packing.STORIES_A_PART * sum(name.startswith("stories") for name in packed)),
        "note": freshness.warning(sources),
    }
    return Built({"report": pl.DataFrame({"file": [FILE]})}, metadata)


def _overview(everyone: pl.DataFrame) -> dict[str, Any]:
    return everyone.select(
        companies=pl.len(),
        scored=pl.col("rank").count(),
        live=pl.col("is_live").sum(),
        with_round=(pl.col("is_live") & pl.col("has_raised")).sum(),
        best_probability=pl.col("probability").max(),
        with_probability=pl.col("probability").count(),
        expected_rounds=pl.col("probability").sum().round().cast(pl.Int64),
        models=pl.col("model").drop_nulls().unique(maintain_order=True).implode(),
        only_batch=(pl.col("is_live") & ~pl.col("has_raised")).sum(),
        level_note=pl.lit(NO_LEVEL),
    ).row(0, named=True)
