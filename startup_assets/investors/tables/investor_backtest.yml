description: >-
  Shortlists made a year before the models' date, and portfolios made two years before,
  beside their baselines and against what followed.
group: investors
built_by: "startup_assets.investors.steps:build_backtest"
reads: [deals, investors, all_companies, feature_matrix, funding_event_versions, company_exits]
grain: [task, metric, method]
columns:
  task: {type: text, one_of: [shortlist, portfolio]}
  metric: {type: text, one_of: [recall_at_20, recall_at_100, ndcg_at_100, success, lift, proxy_multiple]}
  method:
    type: text
    one_of: [ranker, factor_model, matrix_factorization, popularity, mean_variance, equal_weights, market]
  made_on: {type: date, required: true, description: The day as of which the picks were made}
  investors: {type: int, required: true, min: 1}
  value: {type: float, required: true, min: 0}
  low: {type: float, description: Lower end of the 95% bootstrap interval}
  high: {type: float, description: Upper end}
