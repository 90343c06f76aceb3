description: Each company's strongest reasons for and against, from the model's SHAP values.
group: forecast
built_by: startup_assets.forecast.ranking:build_forecast
grain: [company_id, direction, position]
columns:
  company_id: {type: text}
  direction: {type: text, one_of: [for, against]}
  position: {type: int, min: 1, description: 1 is the strongest}
  feature: {type: text, required: true}
  reason: {type: text, required: true}
  weight: {type: float, required: true, description: Its effect on the log-odds of a round in a quarter}
