description: Test scores of CatBoost without each feature group in turn.
group: study
built_by: startup_assets.study.scoring:build_ablation
reads: [study_rows, study_tokens, feature_matrix, study_catboost]
grain: [model, seed, company_id]
columns_of: study_catboost
