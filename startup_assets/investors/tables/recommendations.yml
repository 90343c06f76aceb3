description: Each investor's top 100 startups that it does not hold yet, with the reasons and who could introduce it.
group: investors
built_by: "startup_assets.investors.steps:build_recommendations"
reads: [deals, investors, all_companies, feature_matrix, funding_event_versions, company_exits, forecast]
grain: [investor_id, rank]
columns:
  investor_id: {type: text}
  investor_name: {type: text, required: true}
  rank: {type: int, min: 1, max: 100}
  company_id: {type: text, required: true}
  name: {type: text, required: true, description: The startup's name}
  sector: {type: text}
  stage: {type: text, description: The stage of its last round}
  region: {type: text}
  score: {type: float, required: true, min: 0, max: 1, description: The ranker's chance of a first cheque within a year}
  why: {type: text, required: true, description: The facts that speak for the match}
  introducers: {type: text_list, description: "Up to three past co-investors that hold it, the closest first"}
