description: Companies that their register has struck off, or that file with the SEC as public companies.
group: events
part_of: company_exits
grain: [company_id]
columns_of: company_exits
