description: Which entity in a register, or which SEC issuer, is which company, and for what period that was clear.
group: events
built_by: "startup_assets.registers.steps:match_registers"
reads: [listed_companies, register_entries, form_d_filings, form_d_sales, site_readings, link_decisions]
grain: [company_id, register, number, known_on, points]
columns:
  company_id: {type: text}
  register: {type: text, description: "A country's code, or SEC"}
  number: {type: text}
  known_on: {type: date}
  superseded_on: {type: date, description: "When better evidence, or a namesake, appeared"}
  points: {type: int, min: 0, description: The weight of the evidence}
  evidence: {type: text, required: true}
