description: Reports of rounds after the user's corrections.
group: events
grain: [report_id]
columns_of: round_reports
