description: Form D filings as reports. An amendment is a later report of the same round, with the new total.
group: events
part_of: round_reports
grain: [report_id]
columns_of: round_reports
