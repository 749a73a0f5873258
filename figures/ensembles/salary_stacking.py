"""Stacking three unlike models of the Hitters salaries, over twenty divisions of the data."""

from typing import Any

import numpy as np
import pandas as pd

from algorithms.arrays import Array, standardize, with_intercept
from algorithms.neighbors import knn_regress
from algorithms.regression import least_squares
from algorithms.trees import grow
from algorithms.validation import k_fold
from trees.samples import hitters_divisions


def base_predictions(X: Array, y: Array, new: Array) -> Array:
    """Return a column each for least squares, 10 nearest neighbours and a small tree."""
    return np.column_stack(
        [
            with_intercept(new) @ least_squares(X, y),
            knn_regress(standardize(X), y, standardize(new, X), 10),
            grow(X, y, max_depth=3).predict(new),
        ]
    )


def compute(rng: np.random.Generator) -> dict[str, Any]:
    repeats, errors = 20, []
    for (frame, y), test in hitters_divisions(rng, repeats):
        X = frame.to_numpy()
        held_out = np.empty((len(y), 3))
        for train, rest in k_fold(len(y), 6, rng):
            held_out[rest] = base_predictions(X[train], y[train], X[rest])
        weights = least_squares(held_out, y)
        base = base_predictions(X, y, test.X.to_numpy())
        predictions = np.column_stack([base, base.mean(axis=1), with_intercept(base) @ weights])
        errors.append(((predictions - test.y[:, None]) ** 2).mean(axis=0))
    mse = pd.Series(np.mean(errors, axis=0), ["linear", "knn", "tree", "average", "stacked"])
    assert mse["average"] < mse["stacked"] < mse.iloc[:3].min()
    return {"repeats": repeats, "mse": mse}
