description: Test scores of the kernel model that maximises AUC from positive and unlabelled companies.
group: study
built_by: startup_assets.study.scoring:build_pu_auc
reads: [study_rows, study_tokens, feature_matrix, label_noise]
grain: [model, seed, company_id]
columns_of: study_catboost
