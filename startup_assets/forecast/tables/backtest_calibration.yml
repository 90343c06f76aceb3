description: Predicted and observed rates in the backtest, by tenth of the funded companies.
group: forecast
built_by: startup_assets.forecast.backtest:build_backtest
grain: [decile]
columns:
  decile: {type: int, description: 1 is the least likely}
  companies: {type: int}
  predicted: {type: float, min: 0, max: 1}
  observed: {type: float, min: 0, max: 1}
