description: How a forecast made twelve months before turned out, beside ranking by the most recent round.
group: forecast
built_by: startup_assets.forecast.backtest:build_backtest
reads: [feature_matrix, funding_event_versions, all_companies]
grain: [segment, model]
columns:
  segment: {type: text, description: "`funded`, `first round`, or `stage: ` and the last round's stage"}
  model: {type: text, one_of: [own, starter, recency, activity], description: "`recency` is the baseline"}
  is_in_use: {type: bool, required: true, description: Whether this kind of model makes today's forecast}
  made_on: {type: date, required: true}
  companies: {type: int, required: true}
  raised: {type: int, required: true}
  base_rate: {type: float}
  auc: {type: float, min: 0, max: 1}
  average_precision: {type: float}
  precision_at_100: {type: float}
  precision_at_200: {type: float}
  f01_at_100: {type: float}
  f01_at_200: {type: float}
  mean_probability: {type: float}
  calibration_error: {type: float, description: "Mean gap over deciles, after matching the mean"}
  baseline_auc: {type: float}
warnings:
  the_model_beats_the_baseline: NOT (is_in_use AND segment = 'funded' AND model != 'recency') OR auc > baseline_auc
