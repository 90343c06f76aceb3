description: When a company's domain was registered, as its registry said on one day.
columns:
  company_id: {type: text, required: true}
  domain: {type: text, required: true}
  registered_on: {type: date, required: true}
