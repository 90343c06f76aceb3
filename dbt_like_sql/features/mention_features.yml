description: How often headlines name a company, and on what topics. Null where the period has too few days of news.
group: features
feature_group: web
grain: [snapshot_date, company_id]
columns:
  snapshot_date: {type: date}
  company_id: {type: text}
  mentions_30d: {type: int, min: 0, label: Headlines in the last month, phrase: "{value:.0f} headlines in the last month"}
  mentions_90d: {type: int, min: 0, label: Headlines in the last quarter, phrase: "{value:.0f} headlines in the last quarter"}
  mentions_365d: {type: int, min: 0, label: Headlines in the last year, phrase: "{value:.0f} headlines in the last year"}
  mention_share: {type: float, min: 0, max: 1, label: Share of the last year's headlines, phrase: "named in {value:.3%} of last year's headlines"}
  mention_trend: {type: float, min: 0, label: Share of headlines in the last half-year against the half before, phrase: "had {times} the press of the half-year before", par: 1}
  mentions_added: {type: int, label: Change in headlines from the year before, phrase: "{value:+.0f} headlines on the year before"}
  mention_outlets: {type: int, min: 0, label: Outlets that named it in the last year, phrase: "named by {value:.0f} outlets in the last year"}
  mention_months: {type: int, min: 0, max: 12, label: Months of the last year with a headline, phrase: "in the news in {value:.0f} of the last 12 months"}
  days_since_mention: {type: int, min: 0, label: "Days since the last headline, if within two years", phrase: "{months} since it was last in the news"}
  launch_mentions: {type: int, min: 0, label: Headlines on launches in the last year, phrase: "{value:.0f} headlines on launches in the last year"}
  hiring_mentions: {type: int, min: 0, label: Headlines on hires in the last year, phrase: "{value:.0f} headlines on hires in the last year"}
  partnership_mentions: {type: int, min: 0, label: Headlines on partners and customers in the last year, phrase: "{value:.0f} headlines on partners and customers in the last year"}
  award_mentions: {type: int, min: 0, label: Headlines on awards in the last year, phrase: "{value:.0f} headlines on awards in the last year"}
  growth_mentions: {type: int, min: 0, label: Headlines on growth in the last year, phrase: "{value:.0f} headlines on growth in the last year"}
  trial_mentions: {type: int, min: 0, label: Headlines on clinical trials in the last year, phrase: "{value:.0f} headlines on clinical trials in the last year"}
  acquisition_mentions: {type: int, min: 0, label: Headlines on acquisitions in the last year, phrase: "{value:.0f} headlines on acquisitions in the last year"}
  results_mentions: {type: int, min: 0, label: Headlines on results and shareholders in the last year, phrase: "{value:.0f} headlines on results and shareholders in the last year"}
  trouble_mentions: {type: int, min: 0, label: Headlines on layoffs and lawsuits in the last year, phrase: "{value:.0f} headlines on layoffs and lawsuits in the last year"}
