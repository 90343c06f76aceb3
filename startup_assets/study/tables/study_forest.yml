description: Test scores of the paper's random forest.
group: study
built_by: startup_assets.study.scoring:build_forest
reads: [study_rows, study_tokens, feature_matrix]
grain: [model, seed, company_id]
columns_of: study_catboost
