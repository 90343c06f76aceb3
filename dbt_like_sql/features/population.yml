description: The companies that were tracked, and had not exited, at each snapshot date.
group: features
grain: [snapshot_date, company_id]
columns:
  snapshot_date: {type: date}
  company_id: {type: text}
