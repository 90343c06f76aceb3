description: The daily forecast's ranks of the test companies, by the model that it would have chosen at the time.
group: study
built_by: startup_assets.study.scoring:build_forecast
reads: [feature_matrix, funding_event_versions]
grain: [company_id]
columns:
  company_id: {type: text}
  model: {type: text}
  rank: {type: int, min: 1, description: Null for a company that is not scored}
