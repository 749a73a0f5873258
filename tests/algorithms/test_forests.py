import numpy as np
import pytest
from scipy.stats import binom
from sklearn.ensemble import RandomForestRegressor
from sklearn.tree import DecisionTreeRegressor

from algorithms.bootstrap import resample
from algorithms.forests import (
    importance,
    random_forest,
    random_forests,
    staged_error,
    vote_error,
    vote_error_bound,
)
from algorithms.impurity import gini
from algorithms.trees import grow
from trees.samples import heart, hitters


def test_oob_error_and_importance_are_close_to_scikit_learn():
    X, y = hitters()
    forest, out = random_forest(X, y, 300, np.random.default_rng(0), m_try=3)
    oracle = RandomForestRegressor(300, max_features=3, oob_score=True, random_state=0).fit(X, y)
    expected = np.mean((oracle.oob_prediction_ - y) ** 2)
    assert staged_error(forest, X, y, out)[-1] == pytest.approx(expected, rel=0.05)
    shares = importance(forest) / importance(forest).sum()
    assert shares.to_numpy() == pytest.approx(oracle.feature_importances_, abs=0.03)


def test_forests_grown_together_are_scikit_learns_trees_on_their_own_resamples():
    rng, points = np.random.default_rng(0), np.linspace(0, 1, 50)[:, None]
    samples = [(rng.random((n, 1)), rng.normal(size=n)) for n in (30, 45, 20)]
    found = random_forests(samples, 4, np.random.default_rng(1), m_try=1).predict_each(points)
    draws = np.random.default_rng(1)
    expected = [
        DecisionTreeRegressor().fit(X[rows], y[rows]).predict(points)
        for X, y in samples
        for rows in resample(len(y), 4, draws)
    ]
    assert found == pytest.approx(np.array(expected))


def test_importance_of_one_tree_equals_scikit_learn():
    X, y = hitters()
    found = importance(grow(X, y, min_leaf=10, min_share=0)).to_numpy()
    oracle = DecisionTreeRegressor(min_samples_leaf=10, random_state=0).fit(X, y)
    assert found / found.sum() == pytest.approx(oracle.feature_importances_)


def test_oob_vote_counts_only_trees_that_missed_the_row():
    X, y = heart()
    forest, out = random_forest(X, y, 4, np.random.default_rng(0), criterion=gini)
    wrong = forest.predict_each(X) != y
    assert not wrong[~out].any()
    shares = np.array([wrong[out[:, i], i].mean() for i in np.flatnonzero(out.any(axis=0))])
    expected = np.mean((shares > 0.5) + 0.5 * (shares == 0.5))
    assert staged_error(forest, X, y, out)[-1] == pytest.approx(expected)


def test_features_are_drawn_afresh_and_evenly():
    X, y = heart()
    forest, _ = random_forest(X, y, 650, np.random.default_rng(0), m_try=1, criterion=gini)
    feature = np.array([column.feature for column in forest.columns])[forest.column]
    assert np.bincount(feature[:650]) == pytest.approx([50] * 13, abs=25)
    assert len(set(feature[forest.internal(0)])) > 1


@pytest.mark.parametrize(("B", "error", "bound"), [(11, 0.0782, 0.4148), (21, 0.0264, 0.1864)])
def test_vote_error(B, error, bound):
    assert (vote_error(B, 0.3), vote_error_bound(B, 0.3)) == pytest.approx((error, bound), abs=5e-5)
    assert vote_error(B + 1, 0.3) == pytest.approx(binom.cdf((B + 1) // 2, B + 1, 0.7))


def test_few_useful_features_favour_bagging_as_in_scikit_learn():
    rng = np.random.default_rng(0)
    slopes, new = np.array([4, 2, 1, *[0] * 7]), rng.uniform(size=(200, 10))
    samples = [(X, X @ slopes + rng.normal(size=100)) for X in rng.uniform(size=(8, 100, 10))]
    errors = {}
    for m_try in (10, 3):
        oracle = RandomForestRegressor(60, max_features=m_try, random_state=0)
        ours = [random_forest(X, y, 60, rng, m_try)[0].predict(new) for X, y in samples]
        theirs = [oracle.fit(X, y).predict(new) for X, y in samples]
        errors[m_try], expected = (np.mean((fits - new @ slopes) ** 2) for fits in (ours, theirs))
        assert errors[m_try] == pytest.approx(expected, rel=0.1)
    assert errors[10] < errors[3]
