description: The companies that the study trains and tests on, with their twelve-month outcomes.
group: study
built_by: startup_assets.study.rows:build_rows
reads: [population, funding_event_versions]
grain: [snapshot_date, company_id]
columns:
  snapshot_date: {type: date}
  company_id: {type: text}
  is_test: {type: bool, required: true}
  raised: {type: bool, required: true}
