description: The forecast of twelve months before, by the kind of model in use, with each company's outcome.
group: forecast
built_by: startup_assets.forecast.backtest:build_backtest
grain: [company_id]
columns:
  company_id: {type: text}
  name: {type: text}
  made_on: {type: date, required: true}
  segment: {type: text}
  model: {type: text}
  rank: {type: int}
  score: {type: float, description: "Higher is likelier; given even where there is no probability"}
  probability: {type: float, min: 0, max: 1}
  raised: {type: bool, required: true}
