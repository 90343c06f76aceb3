description: An imported acquisition, public offering or closure.
columns:
  company_id: {type: text, required: true}
  exited_on: {type: date, required: true}
  kind: {type: text, required: true, one_of: [acquisition, ipo, closure]}
  price_usd: {type: float, min: 0}
  acquirer: {type: text}
