"""Bagging, a random forest and logistic regression over many divisions of the Heart data."""

from typing import Any

import numpy as np
import pandas as pd

from algorithms.arrays import standardize
from algorithms.forests import random_forest, staged_error
from algorithms.impurity import gini
from algorithms.logistic import fit_logistic, probability
from trees.samples import Sample, heart, heart_divisions, spread

B = 100


def logistic_error(dummies: pd.DataFrame, train: Sample, test: Sample) -> float:
    X, new = (dummies.loc[half.X.index].to_numpy() for half in (train, test))
    # A rare level can hold one class only, and then the likelihood alone has no maximum.
    beta = fit_logistic(standardize(X), train.y, penalty=1)
    return float(np.mean((probability(beta, standardize(new, X)) > 0.5) != test.y))


def compute(rng: np.random.Generator) -> dict[str, Any]:
    dummies = pd.get_dummies(heart().X, drop_first=True).astype(float)
    errors = pd.DataFrame(
        {
            name: staged_error(random_forest(*train, B, rng, m_try, gini)[0], *test)[-1]
            for name, m_try in (("bagging", 13), ("forest", 4))
        }
        | {"logistic": logistic_error(dummies, train, test)}
        for train, test in heart_divisions(rng)
    )
    mean, forest_wins = errors.mean(), (errors.forest < errors.bagging).sum()
    assert forest_wins > 2 / 3 * len(errors) and mean.forest < mean.bagging
    assert mean.idxmin() == "logistic"
    return {"B": B, "repeats": len(errors), "test": spread(errors), "forest_wins": forest_wins}
