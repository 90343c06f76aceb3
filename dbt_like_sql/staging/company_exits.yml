description: The first recorded exit or closure of each company. An exit that only the news reports is not here.
group: events
grain: [company_id]
columns:
  company_id: {type: text}
  exited_on: {type: date, required: true}
  known_on: {type: date, required: true}
  kind: {type: text, required: true, one_of: [acquisition, ipo, closure]}
  price_usd: {type: float, min: 0}
  acquirer: {type: text}
