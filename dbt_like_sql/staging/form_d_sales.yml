description: The Form D filings that report money raised. Those of one offering share their `announced_on`.
group: events
grain: [accession]
columns:
  accession: {type: text}
  cik: {type: text, required: true}
  announced_on: {type: date, required: true, description: The offering's first sale}
  known_on: {type: date, required: true, description: The day of filing}
  name: {type: text}
  industry: {type: text}
  country: {type: text}
  region: {type: text}
  city: {type: text}
  incorporated_in: {type: int}
  offered_usd: {type: float}
  sold_usd: {type: float, required: true, description: "The total so far, which restates earlier filings"}
  investor_count: {type: int}
  is_debt: {type: bool}
  was_public: {type: bool, description: The issuer was public at this filing or an earlier one}
rules:
  sold_before_filing: announced_on <= known_on
