description: The sparse features of the study's rows, for the 500 commonest tokens of each block.
group: study
grain: [block, token, snapshot_date, company_id]
columns:
  block: {type: text, description: The sparse feature model that the token comes from}
  token: {type: text}
  snapshot_date: {type: date}
  company_id: {type: text}
  count: {type: int, min: 0, required: true}
