description: Every dense feature of every company at every snapshot date. Training and scoring both read it.
group: features
gathers_features: true
grain: [snapshot_date, company_id]
columns:
  snapshot_date: {type: date}
  company_id: {type: text}
