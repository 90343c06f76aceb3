description: Where a company is and what it does.
group: features
feature_group: general
grain: [snapshot_date, company_id]
columns:
  snapshot_date: {type: date}
  company_id: {type: text}
  country: {type: category, label: Country, phrase: "based in {value}", paper: true}
  region: {type: category, label: Region, phrase: "based in {value}"}
  sector: {type: category, label: Sector, phrase: "in the {value} sector"}
