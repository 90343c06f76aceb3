description: Register entries and SEC issuers that may be a listed company's. They count only once accepted.
group: events
built_by: "startup_assets.registers.steps:match_registers"
part_of: review
grain: [review_id, company_id]
columns_of: review
