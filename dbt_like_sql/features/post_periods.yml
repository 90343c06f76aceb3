description: The periods in which a timeline was known, at each snapshot, to have been read whole.
group: features
grain: [snapshot_date, company_id, network, is_own, read_from]
columns:
  snapshot_date: {type: date}
  company_id: {type: text}
  network: {type: text}
  is_own: {type: bool, description: "The company's own posts; otherwise those that mention it"}
  read_from: {type: date}
  read_until: {type: date, required: true, description: The snapshot date at the latest}
  account_created_on: {type: date}
