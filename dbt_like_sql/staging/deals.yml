description: Each investor's part in each round, once, with the user's corrections of that round.
group: events
grain: [investor_id, company_id, announced_on]
columns:
  investor_id: {type: text}
  company_id: {type: text}
  announced_on: {type: date}
  known_on: {type: date, required: true}
  stage: {type: text}
  round_amount_usd: {type: float, min: 0, description: "The whole round, not this investor's cheque"}
