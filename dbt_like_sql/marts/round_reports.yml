description: Every report of a round, from imports, filings and the news, before corrections and merging.
group: events
grain: [report_id]
columns:
  report_id: {type: text, description: "The same in every run, so that a correction can name it"}
  company_id: {type: text, required: true}
  announced_on: {type: date, required: true}
  known_on: {type: date, required: true}
  stage: {type: text}
  amount: {type: float, min: 0, description: In `currency`}
  currency: {type: text}
  amount_usd: {type: float, min: 0}
  investors: {type: text_list, description: Names as reported}
  lead_investor: {type: text}
  origin: {type: text, required: true, one_of: [import, form_d, news, user]}
  source: {type: text, description: "The file, service or outlet"}
  url: {type: text}
  title: {type: text, description: "The headline, where there is one"}
  confidence: {type: float, min: 0, max: 1}
