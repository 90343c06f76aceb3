description: How the forecasts that were really issued turned out. Each month's first is scored as its horizons mature.
group: forecast
built_by: startup_assets.forecast.track_record:build_track_record
reads: [forecast, issued_forecasts, funding_event_versions]
grain: [issued_on, months]
columns:
  issued_on: {type: date}
  months: {type: int, description: "The horizon: 3, 6 or 12"}
  model: {type: text}
  companies: {type: int, required: true}
  raised: {type: int, description: Null until the horizon has passed}
  base_rate: {type: float}
  auc: {type: float}
  precision_at_100: {type: float}
  mean_probability: {type: float}
