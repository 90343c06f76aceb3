description: The rounds of tracked companies that headlines and posts report.
group: events
built_by: startup_assets.events.steps:read_news
part_of: round_reports
grain: [report_id]
columns_of: round_reports
