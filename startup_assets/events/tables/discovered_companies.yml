description: The discoveries as tracked companies, if `track_discoveries` is set under [news].
group: events
built_by: startup_assets.events.steps:read_news
part_of: all_companies
grain: [company_id]
columns_of: all_companies
