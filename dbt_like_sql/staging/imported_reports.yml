description: Imported rounds as reports, with the investors that the files name.
group: events
part_of: round_reports
grain: [report_id]
columns_of: round_reports
