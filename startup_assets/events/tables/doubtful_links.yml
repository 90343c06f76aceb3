description: Events whose name may or may not be that of a listed company.
group: events
built_by: startup_assets.events.steps:read_news
part_of: review
grain: [review_id, company_id]
columns_of: review
