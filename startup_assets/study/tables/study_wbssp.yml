description: Test scores of the WBSSP stack, which feeds CatBoost a logistic regression for each feature group.
group: study
built_by: startup_assets.study.scoring:build_wbssp
reads: [study_rows, study_tokens, feature_matrix]
grain: [model, seed, company_id]
columns_of: study_catboost
