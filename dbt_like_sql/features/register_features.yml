description: A company's age, and what registers and filings say of its size, its board and its shares.
group: features
feature_group: general
grain: [snapshot_date, company_id]
columns:
  snapshot_date: {type: date}
  company_id: {type: text}
  age_days: {type: int, min: 0, label: "Age, from the oldest of its founding, register, domain and account dates", phrase: "{months} old", paper: true}
  domain_age_days: {type: int, feature_group: web, label: Age of its domain, phrase: "its domain is {months} old"}
  register_status: {type: category, label: Status in its register, phrase: "its register lists it as {value}"}
  employees: {type: float, min: 0, label: Employees, phrase: "about {value:.0f} employees", paper: true}
  employees_added: {type: float, label: Change in employees over a year, phrase: "headcount changed by {value:+.0f} in a year"}
  offices: {type: int, min: 0, label: Offices, phrase: "{value:.0f} offices", paper: true}
  officers: {type: int, feature_group: team, label: Directors and other officers, phrase: "{value:.0f} officers"}
  officers_joined: {type: int, feature_group: team, label: Officers appointed in the last year, phrase: "{value:.0f} officers appointed in the last year"}
  allotments: {type: int, feature_group: financial, label: Share allotments, phrase: "{value:.0f} share allotments"}
  allotments_last_year: {type: int, feature_group: financial, label: Share allotments in the last year, phrase: "{value:.0f} share allotments in the last year"}
  days_since_allotment: {type: int, feature_group: financial, label: Days since the last share allotment, phrase: "{months} since it last issued shares"}
  offering_investors: {type: int, feature_group: financial, label: Investors in its last Form D offering, phrase: "{value:.0f} investors in its last offering"}
  offering_unsold_share: {type: float, min: 0, max: 1, feature_group: financial, label: Unsold share of its last Form D offering, phrase: "{percent} of its last offering is unsold"}
  days_since_public_filing: {type: int, min: 0, feature_group: financial, label: Days since it filed a Form D as a public company, phrase: "filed as a public company {months} ago"}
