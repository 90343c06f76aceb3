description: An imported acquisition, public offering or closure.
restated_per: [company_id, exited_on]
restated_value: price_usd
columns:
  company_id: {type: text, required: true}
  exited_on: {type: date, required: true}
  kind: {type: text, required: true, one_of: [acquisition, ipo, closure]}
  price_usd: {type: float, min: 0}
  acquirer: {type: text}
