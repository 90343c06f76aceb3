description: Companies that their register has struck off.
group: events
part_of: company_exits
grain: [company_id]
columns_of: company_exits
