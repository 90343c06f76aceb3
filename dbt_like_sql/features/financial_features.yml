description: A company's rounds so far, their pace and size, and how they compare with its peers'.
group: features
feature_group: financial
grain: [snapshot_date, company_id]
columns:
  snapshot_date: {type: date}
  company_id: {type: text}
  round_count: {type: int, min: 0, required: true, label: Known rounds, phrase: "{value:.0f} known rounds", paper: true}
  days_since_round: {type: int, min: 0, label: Days since the last round, phrase: "{months} since its {round}", paper: true}
  last_amount_usd: {type: float, min: 0, label: Last round's size, phrase: "its {round} was {usd}", paper: true}
  mean_amount_usd: {type: float, min: 0, label: Mean round size, phrase: "its rounds average {usd}", paper: true}
  max_amount_usd: {type: float, min: 0, label: Largest round, phrase: "its largest round was {usd}", paper: true}
  total_raised_usd: {type: float, min: 0, label: Total raised, phrase: "{usd} raised in all"}
  raised_last_two_years_usd: {type: float, min: 0, label: Raised in the last two years, phrase: "{usd} raised in two years"}
  stage: {type: category, label: Stage of the last round, phrase: "last raised in its {round}"}
  previous_stage: {type: category, label: Stage of the round before the last, phrase: "the round before its last was {stage}"}
  furthest_stage: {type: int, label: "Furthest stage, from 1 (accelerator) to 6 (Series C or later)", phrase: "has come {value:.0f} of 6 steps from accelerator to Series C"}
  rounds_last_year: {type: int, label: Rounds in the last year, phrase: "{value:.0f} rounds in the last year"}
  rounds_last_two_years: {type: int, label: Rounds in the last two years, phrase: "{value:.0f} rounds in the last two years"}
  bridge_round_count: {type: int, label: Debt and other bridging rounds, phrase: "{value:.0f} debt or bridging rounds"}
  news_only_round_count: {type: int, label: Rounds that only the news reports, phrase: "{value:.0f} rounds known only from the news"}
  uneven_round_count: {type: int, label: "Rounds of an uneven sum, as partial closes are", phrase: "{value:.0f} rounds that look like partial closes"}
  last_amount_is_uneven: {type: bool, label: Last round was of an uneven sum, phrase: "its last round looks like a partial close|its last round looks fully closed"}
  days_since_confirmed_round: {type: int, label: Days since the last round in a file or filing, phrase: "{months} since its last confirmed round"}
  days_since_first_round: {type: int, label: Days since the first round, phrase: "{months} since its first round"}
  days_since_largest_round: {type: int, label: Days since the largest round, phrase: "{months} since its largest round"}
  last_gap_days: {type: int, min: 0, label: Days between the last two rounds, phrase: "{months} between its last two rounds"}
  mean_gap_days: {type: float, min: 0, label: Mean days between rounds, phrase: "usually waits {months} between rounds"}
  wait_against_own_pace: {type: float, label: Wait so far against its own pace, phrase: "has waited {times} its usual gap"}
  wait_against_peers: {type: float, label: Wait so far against peers of its stage, phrase: "has waited {times} the usual gap at its stage"}
  step_up: {type: float, label: Last round against the one before, phrase: "its last round was {times} the size of the one before"}
  last_against_largest: {type: float, label: Last round against its largest, phrase: "its last round was {percent} of its largest"}
  amount_against_stage: {type: float, label: Last round against its stage, phrase: "its {round} was {times} the usual size"}
  amount_against_peers: {type: float, label: Last round against its stage and sector, phrase: "its {round} was {times} the usual size in its sector"}
  total_against_market: {type: float, label: Total raised against all companies, phrase: "has raised {times} the median company's total", par: 1}
  monthly_cash_usd: {type: float, label: Last round spread over the months since, phrase: "its last round comes to {usd} for each month since"}
  sector_momentum: {type: float, label: Sector's recent raising against the market, phrase: "its sector raises at {times} the market's rate", par: 1}
  region_momentum: {type: float, label: Region's recent raising against the market, phrase: "its region raises at {times} the market's rate", par: 1}
