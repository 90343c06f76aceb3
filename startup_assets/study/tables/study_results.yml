description: Every model's figures on the test snapshot, with paired bootstrap intervals. Its step also writes study.html.
group: study
built_by: startup_assets.study.results:build_results
reads:
  - study_rows
  - study_tokens
  - feature_matrix
  - study_logistic
  - study_forest
  - study_catboost
  - study_lightgbm
  - study_wbssp
  - study_mlp
  - study_nnpu
  - study_pu_auc
  - study_ablation
  - study_forecast
  - label_noise
grain: [model, metric]
columns:
  model: {type: text}
  metric: {type: text, description: "`auc_corrected` is there only once audits have measured the label noise"}
  value: {type: float, min: 0, max: 1, required: true, description: "For a neural network, the mean over its seeds"}
  deviation: {type: float, min: 0, description: Standard deviation over the seeds}
  low: {type: float, min: 0, max: 1, required: true, description: Lower end of the 95% interval}
  high: {type: float, min: 0, max: 1, required: true, description: Upper end of the 95% interval}
  against: {type: text, required: true, description: "The model compared with: `catboost`, or without it `recency`"}
  difference: {type: float, required: true, description: This model's value less that of `against`}
  difference_low: {type: float, required: true, description: Lower end of the difference's paired 95% interval}
  difference_high: {type: float, required: true, description: Upper end of the difference's paired 95% interval}
  wilcoxon_p: {type: float, min: 0, max: 1, description: "For a PU model, against `mlp` over the seeds; two-sided"}
rules:
  intervals are in order: low <= high AND difference_low <= difference_high
