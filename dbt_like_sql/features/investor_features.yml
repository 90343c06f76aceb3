description: >-
  Who backs a company, and those investors' record with their other companies as of the snapshot.
  Rates are multiples of the market's.
group: features
feature_group: investors
grain: [snapshot_date, company_id]
columns:
  snapshot_date: {type: date}
  company_id: {type: text}
  investor_count: {type: int, min: 1, label: Known investors, phrase: "{value:.0f} known investors"}
  last_round_investor_count: {type: int, label: Investors in the last round that names any, phrase: "{value:.0f} investors in its last backed round"}
  new_investor_count: {type: int, label: New investors in that round, phrase: "{value:.0f} new investors in its last backed round"}
  returning_investor_count: {type: int, label: Investors who came back, phrase: "{value:.0f} investors came back for another round"}
  days_since_named_investor: {type: int, label: Days since a round with a named investor, phrase: "{months} since a named investor last joined a round"}
  largest_portfolio: {type: int, label: Largest portfolio among its investors, phrase: "its largest investor backs {value:.0f} companies"}
  busiest_investor_deals: {type: int, label: Last year's deals of its busiest investor, phrase: "its busiest investor made {value:.0f} deals in the last year"}
  last_investors_recent_deals: {type: float, label: Last year's deals of its latest investors, phrase: "its latest investors averaged {value:.0f} deals in the last year"}
  investors_activity: {type: float, label: Share of its investors' companies that they backed in the last year, phrase: "its investors put money into {percent} of their companies in the last year"}
  best_connected_investor_ties: {type: int, label: Co-investments of its best-connected investor, phrase: "its best-connected investor has {value:.0f} co-investment ties"}
  investors_deals_per_company: {type: float, label: Rounds that its investors join per company, phrase: "its investors join {value:.1f} rounds per company"}
  investors_follow_on_rate: {type: float, label: Its investors' follow-on rate, phrase: "its investors' companies raise again at {times} the usual rate", par: 1}
  best_follow_on_rate: {type: float, label: Best follow-on rate among its investors, phrase: "its best investor's companies raise again at {times} the usual rate", par: 1}
  investors_recent_raise_rate: {type: float, label: Its investors' companies that raised in the last year, phrase: "its investors' companies lately raised at {times} the usual rate", par: 1}
  best_recent_raise_rate: {type: float, label: Best such rate among its investors, phrase: "one investor's companies lately raised at {times} the usual rate", par: 1}
  investors_exit_rate: {type: float, label: Its investors' exit rate, phrase: "its investors' companies exit at {times} the usual rate"}
