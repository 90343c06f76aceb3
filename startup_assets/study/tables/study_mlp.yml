description: Test scores of the paper's neural network with the sigmoid loss, for each seed.
group: study
built_by: startup_assets.study.scoring:build_mlp
reads: [study_rows, study_tokens, feature_matrix]
grain: [model, seed, company_id]
columns_of: study_catboost
