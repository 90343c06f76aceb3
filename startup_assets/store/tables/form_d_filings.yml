description: A notice of a private offering filed with the SEC, or an amendment of one. Pooled funds are not stored.
columns:
  accession: {type: text, required: true, description: The SEC's number for this filing}
  cik: {type: text, required: true, description: "The SEC's number for the issuer, without leading zeros"}
  file_number: {type: text, description: Shared by an offering's notice and its amendments}
  amends: {type: text, description: The accession number of the filing that this one restates}
  name: {type: text, required: true}
  former_names: {type: text_list}
  country: {type: text}
  region: {type: text}
  city: {type: text}
  entity_type: {type: text}
  incorporated_in: {type: int, description: "The year; asked only of issuers under five years old"}
  industry: {type: text}
  first_sale_on: {type: date}
  offered_usd: {type: float, min: 0, description: Null for an indefinite offering}
  sold_usd: {type: float, min: 0, description: The offering's total so far}
  investor_count: {type: int, min: 0}
  is_debt: {type: bool, description: "Debt alone, with no equity and no right to any"}
  is_business_combination: {type: bool, required: true}
  is_public: {type: bool, required: true, description: The issuer had registered securities with the SEC}
