description: How noisy the labels are, by the user's audits. Always one row; a rate that no audit has measured is null.
group: events
columns:
  alpha: {type: float, min: 0, max: 1, description: Share of companies without a detected round that really raised}
  alpha_checked: {type: int, required: true, description: Answers behind `alpha`}
  beta: {type: float, min: 0, max: 1, description: Share of detected rounds that are real}
  beta_checked: {type: int, required: true, description: Answers behind `beta`}
  top_precision: {type: float, min: 0, max: 1, description: Share of the top of this date's backtest that really raised}
  top_checked: {type: int, required: true, description: Answers behind `top_precision`}
