description: An investor's part in an imported round.
restated_per: [investor_id, company_id, announced_on]
restated_value: round_amount_usd
columns:
  investor_id: {type: text, required: true}
  company_id: {type: text, required: true}
  announced_on: {type: date, required: true}
  stage: {type: text}
  round_amount_usd: {type: float, min: 0, description: "The whole round, not this investor's cheque"}
