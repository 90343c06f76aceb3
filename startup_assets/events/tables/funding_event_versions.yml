description: Each funding event as it was understood from `known_on` until a later report superseded it.
group: events
built_by: startup_assets.events.merging:build_events
reads: [corrected_reports, all_companies]
grain: [company_id, event_id, known_on]
columns:
  event_id: {type: text}
  company_id: {type: text}
  announced_on: {type: date, required: true}
  known_on: {type: date}
  superseded_on: {type: date}
  stage: {type: text}
  amount: {type: float, min: 0, description: In `currency`}
  currency: {type: text}
  amount_usd: {type: float, min: 0}
  investors: {type: text_list}
  is_confirmed: {type: bool, required: true, description: "A file, a filing or the user vouches for it"}
  is_imported: {type: bool, required: true}
