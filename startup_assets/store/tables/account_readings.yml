description: A company's account on a social network, as it stood on the day of reading.
columns:
  company_id: {type: text, required: true}
  network: {type: text, required: true}
  followers: {type: int, min: 0}
  mentions_last_month: {type: int, min: 0, description: X's own count of posts that mention it}
