description: The efficient frontier of the fund that [fund] describes, under its constraints.
group: investors
built_by: "startup_assets.investors.steps:build_fund"
grain: [risk_aversion]
columns:
  risk_aversion: {type: float, min: 0}
  proxy_multiple: {type: float, required: true, min: 0, description: "Expected multiple after two years, by the proxy"}
  proxy_risk: {type: float, required: true, min: 0, description: Its standard deviation}
  holdings: {type: int, required: true, min: 1}
  is_chosen: {type: bool, required: true, description: True for the fund's own risk aversion}
