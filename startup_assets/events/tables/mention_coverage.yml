description: The companies whose mentions are looked for. Those that share their name with another are not among them.
group: events
built_by: startup_assets.events.steps:read_news
grain: [company_id]
columns:
  company_id: {type: text}
  since: {type: date, description: "The day on which a discovery or issuer was found; null for a listed company"}
