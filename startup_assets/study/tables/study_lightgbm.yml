description: Test scores of LightGBM on the paper's features.
group: study
built_by: startup_assets.study.scoring:build_lightgbm
reads: [study_rows, study_tokens, feature_matrix]
grain: [model, seed, company_id]
columns_of: study_catboost
