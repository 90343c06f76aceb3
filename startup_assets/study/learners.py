"""The learning algorithms. Each takes a split and its settings, and returns a score for every test row."""

from dataclasses import replace
from functools import partial

import catboost
import lightgbm
import numpy as np
import polars as pl
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler

from startup_assets.study import network, pu_auc, risks
from startup_assets.study.split import Feature, Split

L2_PENALTY = 100


def standardised(split: Split) -> Split:
    """For learners that take neither categories nor gaps. Amounts and counts go on a logarithmic scale."""
    imputer = SimpleImputer(add_indicator=True, keep_empty_features=True)
    numbers = make_pipeline(FunctionTransformer(np.arcsinh), imputer, StandardScaler())
    encoder = make_column_transformer(
        (numbers, split.positions("number")),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False, dtype=np.float32), split.positions("category")),
        (FunctionTransformer(np.log1p), split.positions("token")),
    )
    return replace(split, features=(), train=encoder.fit_transform(split.train), test=encoder.transform(split.test))


def stacked(split: Split) -> Split:
    """WBSSP's inputs: the dense features, and each group's logistic regression, out of fold on the training rows."""
    result = split.keeping([feature.kind != "token" for feature in split.features])
    for group in split.groups:
        part = standardised(split.keeping([feature.group == group for feature in split.features]))
        out_of_fold = np.empty(len(part.train), np.float32)
        for held_out, fold in part.folds():
            out_of_fold[held_out] = logistic_scores(fold)
        result = replace(
            result,
            features=(*result.features, Feature(f"Logistic regression on {group}", group)),
            train=np.column_stack([result.train, out_of_fold]),
            test=np.column_stack([result.test, logistic_scores(part).astype(np.float32)]),
        )
    return result


def logistic_scores(split: Split, penalty: float = 1) -> np.ndarray:
    model = LogisticRegression(C=1 / penalty, max_iter=2000)
    return model.fit(split.train, split.raised).decision_function(split.test)


def forest_scores(split: Split, trees: int, leaf_rows: int) -> np.ndarray:
    model = RandomForestClassifier(trees, min_samples_leaf=leaf_rows, random_state=0, n_jobs=-1)
    # Threads would add up the trees' votes in varying order.
    return model.fit(split.train, split.raised).set_params(n_jobs=1).predict_proba(split.test)[:, 1]


def lightgbm_scores(split: Split, trees: int, leaves: int, rate: float) -> np.ndarray:
    settings = {"objective": "binary", "num_leaves": leaves, "learning_rate": rate, "lambda_l2": L2_PENALTY}
    repeatable = {"seed": 0, "deterministic": True, "force_col_wise": True, "verbosity": -1}
    data = lightgbm.Dataset(split.train, split.raised, categorical_feature=split.positions("category"))
    return np.asarray(lightgbm.train(settings | repeatable, data, trees).predict(split.test, raw_score=True))


def catboost_scores(split: Split, **settings: float) -> np.ndarray:
    if not _varies(split.train):
        return np.zeros(len(split.test))
    return _fit_catboost(split, **settings).predict(_pool(split, split.test), prediction_type="RawFormulaVal")


def catboost_contributions(split: Split, **settings: float) -> np.ndarray:
    """SHAP values of the test rows, in log-odds, with a column for each feature."""
    return _fit_catboost(split, **settings).get_feature_importance(_pool(split, split.test), type="ShapValues")[:, :-1]


def mlp_scores(split: Split, seed: int) -> np.ndarray:
    return network.train(split.train, split.raised, risks.sigmoid_risk, seed).score(split.test)


def nnpu_scores(split: Split, seed: int, alpha: float) -> np.ndarray:
    risk = partial(risks.pu_risk, prior=risks.class_prior(split.raised, alpha))
    return network.train(split.train, split.raised, risk, seed).score(split.test)


def pu_auc_scores(split: Split, alpha: float, width: float, penalty: float) -> np.ndarray:
    prior = risks.class_prior(split.raised, alpha)
    return pu_auc.train(split.train, split.raised, prior, width, penalty).score(split.test)


def _fit_catboost(split: Split, trees: float, depth: float, rate: float) -> catboost.CatBoostClassifier:
    model = catboost.CatBoostClassifier(
        iterations=trees,
        depth=depth,
        learning_rate=rate,
        l2_leaf_reg=L2_PENALTY,
        random_seed=0,
        allow_writing_files=False,
        silent=True,
    )
    return model.fit(_pool(split, split.train, split.raised.astype(np.int8)))


def _pool(split: Split, x: np.ndarray, raised: np.ndarray | None = None) -> catboost.Pool:
    categories = split.positions("category")
    frame = pl.from_numpy(x, orient="row").with_columns(pl.nth(at).fill_nan(-1).cast(pl.Int32) for at in categories)
    return catboost.Pool(frame, raised, cat_features=categories)


def _varies(x: np.ndarray) -> bool:
    """CatBoost refuses rows that are all alike, as those of a small fold or an ablation can be."""
    return not all(np.array_equal(row, x[0], equal_nan=True) for row in x)
