description: >
  A period in which all of an account's posts, or all that mention it, were read. It tells "no posts" from "not
  collected". It is known from its first day, but not before the account existed and was known to be the company's.
columns:
  company_id: {type: text, required: true}
  network: {type: text, required: true}
  handle: {type: text, description: Null for an imported file}
  is_own: {type: bool, required: true, description: "Covers the company's own posts; otherwise those that mention it"}
  read_from: {type: date, required: true}
  read_until: {type: date, required: true}
  account_created_on: {type: date}
rules:
  the period runs forwards: read_from <= read_until
