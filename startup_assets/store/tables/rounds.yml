description: An imported funding round.
restated_per: [company_id, announced_on, stage]
restated_value: amount
columns:
  company_id: {type: text, required: true}
  announced_on: {type: date, required: true}
  stage:
    type: text
    one_of: [accelerator, angel, seed, series_a, series_b, series_c_plus, venture, private_equity, debt, crowdfunding, post_ipo, other]
  amount: {type: float, min: 0, description: In `currency`}
  currency: {type: text, description: ISO 4217}
  amount_usd: {type: float, min: 0}
  url: {type: text}
