description: Every event that a headline or post reports, whether or not its company is tracked.
group: events
built_by: startup_assets.events.steps:read_news
reads: [headlines, posts, listed_companies, form_d_companies, link_decisions, company_edits]
grain: [known_on, report_id, event]
columns:
  known_on: {type: date}
  event:
    type: text
    one_of: [funding, grant, offering, acquisition, ipo, shutdown]
    description: "Debt is `funding`; `offering` is a public company's sale of shares"
  company_id: {type: text, description: "Null where the company is not tracked, or the link is in doubt"}
  company_name: {type: text, required: true, description: As the headline has it}
  amount: {type: float, min: 0, description: In `currency`}
  currency: {type: text}
  amount_usd: {type: float, min: 0, description: At that day's rate}
  stage: {type: text}
  investors: {type: text_list}
  lead_investor: {type: text}
  confidence: {type: float, min: 0, max: 1, description: "How plain the wording and the name are; a rank, not a probability"}
  doubt: {type: text, description: Why a link to a listed company does not count}
  title: {type: text, required: true}
  url: {type: text}
  outlet: {type: text}
  report_id: {type: text}
