description: One row on the fund that [fund] describes; none if it describes no fund.
group: investors
built_by: "startup_assets.investors.steps:build_fund"
reads: [deals, investors, all_companies, feature_matrix, forecast, recommendations, startup_returns]
columns:
  fund_name: {type: text, required: true}
  budget_usd: {type: float, min: 0}
  holdings: {type: int, min: 0, description: How many startups the allocation buys}
  proxy_multiple: {type: float, min: 0, description: "The allocation's expected multiple after two years, by the proxy"}
  proxy_risk: {type: float, min: 0, description: Its standard deviation}
  note: {type: text, description: "Why there is no shortlist or no allocation, or what was left out"}
