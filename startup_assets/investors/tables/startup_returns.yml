description: >-
  Each startup's return and risk over two years, from what became of similar past startups.
  The multiple is a proxy, as valuations are rarely public. Null until enough outcomes have matured.
group: investors
built_by: "startup_assets.investors.steps:build_returns"
reads: [feature_matrix, funding_event_versions, company_exits]
grain: [company_id]
columns:
  company_id: {type: text}
  proxy_multiple: {type: float, min: 0, description: "Expected value of 1 invested, by the proxy"}
  proxy_risk: {type: float, min: 0, description: Standard deviation of the proxy multiple}
