description: The user's answer to a row of `review`. The latest answer for a row counts, at all dates.
timeless: true
columns:
  review_id: {type: text, required: true}
  company_id: {type: text, required: true}
  accepted: {type: bool, required: true}
  overturns: {type: text, description: The batch of an earlier answer that this one changes}
