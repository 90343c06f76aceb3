description: Test scores of the paper's neural network with the non-negative positive-unlabelled loss, for each seed.
group: study
built_by: startup_assets.study.scoring:build_nnpu
reads: [study_rows, study_tokens, feature_matrix, label_noise]
grain: [model, seed, company_id]
columns_of: study_catboost
