"""The categorical splits of Heart, and how the root changes with the training rows."""

from typing import Any

import numpy as np
import pandas as pd

from algorithms.impurity import entropy
from algorithms.trees import grow
from bookdata import load
from trees.samples import HEART_TRAIN, heart


def compute(rng: np.random.Generator) -> dict[str, Any]:
    X, y = heart()
    tree = grow(X, y, entropy)
    assert tree.question(0) == "Thal = normal"
    shares = pd.Series(y).groupby(X.ChestPain.to_numpy()).mean().sort_values()
    assert list(shares.index) == ["nontypical", "nonanginal", "typical", "asymptomatic"]
    # Cutting the levels in that order finds the best of all seven splits.
    by_subset = grow(X[["ChestPain"]], y, entropy)
    by_order = grow(X.ChestPain.map(shares).to_frame(), y, entropy)
    assert (
        np.isclose(by_subset.gain[0], by_order.gain[0])
        and by_subset.question(0) == "ChestPain = asymptomatic"
    )

    halves = [rng.permutation(len(y))[:HEART_TRAIN] for _ in range(100)]
    copies = np.array([np.bincount(rows, minlength=len(y)) for rows in halves])
    stumps = grow(X, y, entropy, max_depth=1, copies=copies)
    roots = pd.Series(
        [stumps.columns[j].name for j in stumps.column[: stumps.count]]
    ).value_counts()
    assert set(roots.index[:3]) == {"Thal", "ChestPain", "Ca"} and roots.max() < stumps.count / 2
    return {
        "all_rows": len(load("heart")),
        "n": len(y),
        "sick": y.sum(),
        "p": X.shape[1],
        "sizes": tree.size[1:3],
        "child_shares": tree.sums[2, 1:3] / tree.size[1:3],
        "shares": shares,
        "repeats": stumps.count,
        "roots": roots,
    }
