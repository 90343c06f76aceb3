# Words that place a headline or a company's description in a line of business. Two namesakes are rarely in the same.
health: >
  health healthcare medical medicine patient patients clinic clinical hospital hospitals doctor doctors drug drugs
  therapy therapies therapeutic therapeutics cancer tumor disease diseases biotech pharma vaccine vaccines antibody
  diagnostic diagnostics surgical surgery gene genomics trial trials
finance: >
  fintech finance financial bank banks banking neobank payment payments payroll lending lender loans insurance insurtech
  remittance remittances accounting invoice invoices tax brokerage trading crypto stablecoin
aerospace: space rocket rockets satellite satellites orbital aircraft aviation drone drones defense defence military
energy: energy solar battery batteries fusion nuclear wind grid fuel biofuel biofuels climate carbon cleantech hydrogen
transport: logistics freight shipping truck trucks trucking vehicle vehicles car cars automotive mobility fleet
food: food foods grocery restaurant restaurants meal meals farm farms farming agriculture dairy beverage coffee
security: security cybersecurity fraud malware encryption authentication
entertainment: game games gaming music film films streaming esports
education: education edtech school schools student students teachers tutoring
property: construction housing mortgage property proptech landlords rental
law: legal law lawyers patent patents litigation
travel: travel hotel hotels flights tourism
