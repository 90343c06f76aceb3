description: Companies that raised a round in the news and are not on the list, with their latest report.
group: events
built_by: startup_assets.events.steps:read_news
grain: [company_id]
columns:
  company_id: {type: text}
  name: {type: text, required: true}
  first_seen_on: {type: date, required: true}
  last_seen_on: {type: date, required: true}
  reports: {type: int, min: 1}
  stage: {type: text}
  amount_usd: {type: float, min: 0}
  title: {type: text}
  url: {type: text}
