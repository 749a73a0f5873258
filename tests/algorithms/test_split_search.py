import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

from algorithms.split_search import BATCH, sort_with_order
from algorithms.trees import grow


@pytest.mark.parametrize("largest", [5, 2**21, 2**21 + 1, 2**40])
def test_packed_sort_is_a_stable_sort(largest):
    key = largest - 1 - np.random.default_rng(0).integers(5, size=(3, 1000)) * (largest // 5)
    ordered, order = sort_with_order(key)
    assert (ordered == np.sort(key)).all() and (order == np.argsort(key, kind="stable")).all()


@pytest.mark.parametrize("scale", [1e-9, 1e9])
def test_mixed_columns_in_several_batches_agree_with_scikit_learn(scale):
    rng, n = np.random.default_rng(0), 2 * BATCH + 1
    X = np.column_stack([rng.integers(levels, size=n) for levels in (2, 1, 5, 2, 3000)])
    y = X[:, 0] * X[:, 2] + X[:, 3] * np.sin(X[:, 4] / 500) + rng.normal(size=n)
    oracle = DecisionTreeRegressor(min_samples_leaf=20, max_depth=6, random_state=0).fit(X, y)
    tree = grow(X, scale * y, min_leaf=20, min_share=0, max_depth=6)
    assert tree.predict(X) / scale == pytest.approx(oracle.predict(X))
