description: Each funding round once, with all its sources.
group: events
built_by: startup_assets.events.merging:build_events
grain: [company_id, announced_on, event_id]
columns_of: funding_event_versions
columns:
  company_name: {type: text}
  report_ids: {type: text_list}
  sources: {type: text_list}
  urls: {type: text_list}
