description: The forecast for funded companies as it was issued on the day. Only the track record reads it.
columns:
  company_id: {type: text, required: true}
  rank: {type: int, required: true}
  probability: {type: float}
  probability_3m: {type: float}
  probability_6m: {type: float}
  model: {type: text}
