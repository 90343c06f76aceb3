description: The shortlist of the fund that [fund] describes, with its allocation.
group: investors
built_by: "startup_assets.investors.steps:build_fund"
grain: [rank]
columns:
  rank: {type: int, min: 1, max: 100}
  company_id: {type: text, required: true}
  name: {type: text, required: true}
  sector: {type: text}
  stage: {type: text, description: The stage of its last round}
  region: {type: text}
  score: {type: float, required: true, min: 0, max: 1, description: The ranker's chance of a first cheque within a year}
  why: {type: text, required: true, description: The facts that speak for the match}
  introducers: {type: text_list, description: "Up to three past co-investors that hold it, the closest first"}
  proxy_multiple: {type: float, min: 0, description: "Expected value of 1 invested after two years, by the proxy"}
  proxy_risk: {type: float, min: 0, description: Standard deviation of the proxy multiple}
  weight: {type: float, min: 0, max: 1, description: "Share of the budget: 0 if not bought, null if there is no allocation"}
  amount: {type: float, min: 0, description: US dollars}
