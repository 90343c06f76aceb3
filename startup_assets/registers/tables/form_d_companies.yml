description: Private US issuers of the industries chosen under [form_d] that are not on the user's list.
group: events
built_by: "startup_assets.registers.steps:match_registers"
part_of: all_companies
grain: [company_id]
columns_of: all_companies
