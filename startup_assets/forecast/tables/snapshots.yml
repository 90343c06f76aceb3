description: The dates at which features are computed, for scoring, training and the backtest.
group: features
built_by: startup_assets.forecast.splits:build_snapshots
grain: [snapshot_date]
columns:
  snapshot_date: {type: date}
