description: What an imported file says of an investor. An investor may have a row from each file.
timeless: true
columns:
  investor_id: {type: text, required: true}
  name: {type: text}
  kind: {type: text, description: "Fund, company or person, where the file tells"}
  country: {type: text, description: ISO 3166 alpha-2}
  region: {type: text}
  city: {type: text}
