description: Test scores of CatBoost with an L2 penalty of 100, the paper's best model.
group: study
built_by: startup_assets.study.scoring:build_catboost
reads: [study_rows, study_tokens, feature_matrix]
grain: [model, seed, company_id]
columns:
  model: {type: text}
  seed: {type: int, description: Only the neural networks have more than one}
  company_id: {type: text}
  score: {type: float, required: true, description: "Higher is likelier to raise; not a probability"}
  settings: {type: text, required: true, description: "What the search chose, as JSON"}
