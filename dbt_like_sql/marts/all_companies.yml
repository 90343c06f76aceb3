description: Every tracked company, whether imported or found in the news or in filings.
group: events
grain: [company_id]
columns:
  company_id: {type: text}
  name: {type: text, required: true}
  domain: {type: text}
  description: {type: text}
  sector: {type: text}
  country: {type: text}
  region: {type: text}
  city: {type: text}
  founded_on: {type: date}
  tracked_since: {type: date, description: "When the user began to follow it, or it was found"}
  origin: {type: text, required: true, one_of: [import, news, form_d]}
