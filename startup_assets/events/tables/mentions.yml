description: Each headline that names a listed company.
group: events
built_by: startup_assets.events.steps:read_news
grain: [company_id, known_on, title]
columns:
  company_id: {type: text}
  known_on: {type: date}
  outlet: {type: text}
  topic:
    type: text
    one_of: [trouble, results, funding, acquisition, trial, hiring, award, partnership, launch, growth]
  title: {type: text}
  url: {type: text}
