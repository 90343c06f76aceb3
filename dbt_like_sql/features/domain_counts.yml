description: A company's relevant search results from each of the 500 domains that most often named a company at the snapshot.
group: features
feature_group: web
sparse: true
grain: [snapshot_date, company_id, token]
columns:
  snapshot_date: {type: date}
  company_id: {type: text}
  token: {type: text, description: The domain}
  count: {type: int, min: 1, max: 10, label: Search results from each of the top 500 domains, phrase: "{value:.0f} search results from a common domain", paper: true}
