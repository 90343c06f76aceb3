description: The user's answer to a row of an audit sheet. The latest answer for a row counts, at all dates.
timeless: true
columns:
  sample: {type: text, required: true, one_of: [detected, undetected, top]}
  company_id: {type: text, required: true}
  checked_on: {type: date, required: true, description: "The date of the detected round, or the end of the year that was checked"}
  raised: {type: bool, required: true, description: Whether the company really raised}
  overturns: {type: text, description: The batch of an earlier answer that this one changes}
