description: Each investor's mean-variance allocation over its own recommendations.
group: investors
built_by: "startup_assets.investors.steps:build_portfolios"
reads: [recommendations, startup_returns]
grain: [investor_id, company_id]
columns:
  investor_id: {type: text}
  company_id: {type: text}
  name: {type: text, required: true, description: The startup's name}
  weight: {type: float, required: true, min: 0, max: 1, description: Share of the budget}
  amount: {type: float, required: true, min: 0, description: "US dollars, of the budget in [fund]"}
  proxy_multiple: {type: float, min: 0, description: "Expected value of 1 invested after two years, by the proxy"}
  proxy_risk: {type: float, min: 0, description: Standard deviation of the proxy multiple}
