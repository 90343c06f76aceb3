"""Refit the starter model from the store that `FUNDCAST_DATA` names, which must hold the export alone."""

import polars as pl

from startup_assets import runner
from startup_assets.forecast.hazard import HazardModel, quarters_at_risk
from startup_assets.forecast.labels import History
from startup_assets.forecast.model import training_rows
from startup_assets.forecast.starter import FOLDER, TRAINED_UNTIL
from startup_assets.store import Store

# Pace, backers and sizes against peers. Dollars, sectors, places and stages' names do not carry across decades.
FEATURES = (
    "round_count",
    "rounds_last_year",
    "days_since_round",
    "days_since_first_round",
    "last_gap_days",
    "mean_gap_days",
    "step_up",
    "amount_against_stage",
    "total_against_market",
    "investor_count",
    "last_round_investor_count",
    "returning_investor_count",
    "investors_follow_on_rate",
    "investors_recent_raise_rate",
)
TREES = 50
TRANCHE_DAYS = 92

store = Store.open()
runner.run(store, "features", TRAINED_UNTIL, tell=print)
partition = store.partition(TRAINED_UNTIL)
rows = training_rows(partition, TRAINED_UNTIL)
# The export lists a round's tranches apart. Learning from those would favour companies that have only just raised.
rounds = History.known_by(partition, TRAINED_UNTIL).rounds
is_tranche = pl.col("announced_on").diff().over("company_id").dt.total_days() <= TRANCHE_DAYS
at_risk = quarters_at_risk(rows, History(rounds.remove(is_tranche), TRAINED_UNTIL))
HazardModel.fit_trees(rows, at_risk, FEATURES, TREES).save(FOLDER)
