description: Every company in the population, ranked by its chance of a round in the next twelve months.
group: forecast
built_by: startup_assets.forecast.ranking:build_forecast
reads: [feature_matrix, funding_event_versions, all_companies]
grain: [company_id]
columns:
  company_id: {type: text}
  name: {type: text, required: true}
  rank: {type: int, min: 1, description: Null for a company that is not scored}
  probability: {type: float, min: 0, max: 1, description: "Of a round within 12 months; null where only a rank can be given"}
  probability_3m: {type: float, min: 0, max: 1}
  probability_6m: {type: float, min: 0, max: 1}
  tier: {type: text, one_of: [top 5%, top 20%, top half, bottom half], description: Within its segment}
  status: {type: text, required: true, one_of: [active, acquisition reported, ipo reported, shutdown reported]}
  segment: {type: text, required: true, one_of: [funded, first round]}
  segment_rank: {type: int, min: 1}
  model: {type: text, one_of: [own, starter, recency, activity], description: What scored it}
  note: {type: text, description: "Why it has no score or no probability, and what would help"}
  sector: {type: text}
  stage: {type: text}
  country: {type: text}
  region: {type: text}
  last_round_on: {type: date}
  rank_week_ago: {type: int, description: "By today's model, on what was known a week before"}
  probability_week_ago: {type: float, min: 0, max: 1}
rules:
  longer_horizons_are_likelier: probability_3m <= probability_6m AND probability_6m <= probability
  a_missing_probability_is_explained: probability IS NOT NULL OR note IS NOT NULL
