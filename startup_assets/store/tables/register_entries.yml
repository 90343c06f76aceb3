description: What a company register said of one entity on one day. `register_matches` ties entities to companies.
columns:
  register: {type: text, required: true, description: "Its country, ISO 3166 alpha-2; ZZ if a file does not say"}
  number: {type: text, required: true, description: "Capitals and digits only, without leading zeros"}
  company_id: {type: text, description: Only where an imported file gives it}
  name: {type: text, required: true}
  former_names: {type: text_list, description: Former and trading names}
  domain: {type: text}
  region: {type: text}
  city: {type: text}
  founded_on: {type: date}
  closed_on: {type: date}
  status: {type: text, one_of: [active, winding_up, closed]}
  employees: {type: float, min: 0, description: "The count, or the middle of the band"}
  employee_band: {type: text, description: "Where the register gives a band, such as 10-19"}
  offices: {type: int, min: 0}
  officers: {type: int, min: 0, description: Serving officers}
