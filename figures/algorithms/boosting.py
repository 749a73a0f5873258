"""AdaBoost, and boosting for regression.

Boosting fits thousands of stumps to the same rows, so the candidate splits are listed once. One
matrix product then gives the sums on the left of them all.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from algorithms.arrays import Array
from algorithms.splitting import Column, Table, encode, list_columns
from algorithms.trees import Trees, best_first, grow


@dataclass(frozen=True)
class Stumps:
    """Stump b predicts `below[b]` where its column is less than its cut, and else `above[b]`."""

    columns: list[Column]
    column: Array
    cut: Array
    below: Array
    above: Array

    def predict_each(self, X: Table) -> Array:
        goes_left = encode(X, self.columns)[self.column] < self.cut[:, None]
        return np.where(goes_left, self.below[:, None], self.above[:, None])


@dataclass(frozen=True)
class AdaBoost:
    stumps: Stumps
    errors: Array
    alphas: Array
    weights: Array  # Line b holds the weights that stump b was fitted to.

    def staged_scores(self, X: Table) -> Array:
        """Return the weighted vote after each round. Its sign is the predicted class."""
        return (self.alphas[:, None] * self.stumps.predict_each(X)).cumsum(axis=0)


def _all_splits(X: Table) -> tuple[list[Column], Array, Array, Array]:
    """Return the columns, and each split's column, cutpoint and indicator of the rows sent left."""
    columns = list_columns(X)
    values = encode(X, columns)
    cuts = [(distinct[:-1] + distinct[1:]) / 2 for distinct in map(np.unique, values)]
    column = np.repeat(np.arange(len(columns)), [len(some) for some in cuts])
    cut = np.concatenate(cuts)
    return columns, column, cut, (values[column] < cut[:, None]).astype(float)


def vote_weight(error: Array | float) -> Array:
    """Return α for a weighted error rate."""
    return np.log((1 - error) / error) / 2


def adaboost(X: Table, y: Array, B: int) -> AdaBoost:
    """Boost up to B stumps on labels ±1. Ties go to the lowest feature, then the lowest cut."""
    if not np.isin(y, (-1, 1)).all():
        raise ValueError("AdaBoost needs labels of -1 and +1")
    columns, column, cut, goes_left = _all_splits(X)
    votes = 2 * goes_left - 1  # The stumps that say +1 on the left; the rest are their negatives.
    agrees = votes * y  # +1 where a stump is right, and -1 where it is wrong.
    w = np.full(len(y), 1 / len(y))
    rounds = []
    for _ in range(B):
        edge = agrees.dot(w)  # 1 - 2 × weighted error
        strength = np.abs(edge)
        best = (strength >= strength[strength.argmax()] - 1e-12).argmax()
        side = 1 if edge[best] >= 0 else -1
        error = w.dot(agrees[best] != side)
        alpha = vote_weight(max(error, 1e-12))  # Finite even for a perfect stump.
        rounds.append((best, side, error, alpha, w))
        if not 0 < error < 0.5 - 1e-12:  # The weights would never change again.
            break
        w = w * np.exp(-alpha * side * agrees[best])
        w /= w.sum()
    chosen, sides, errors, alphas, weights = map(np.array, zip(*rounds))
    stumps = Stumps(columns, column[chosen], cut[chosen], sides, -sides)
    return AdaBoost(stumps, errors, alphas, weights)


def boost_stumps(X: Table, y: Array, B: int, shrinkage: float) -> Stumps:
    """Fit B stumps in turn to the residuals. They come back shrunk: the model is their sum."""
    columns, column, cut, goes_left = _all_splits(X)
    # A stump is the mean plus a multiple of its split's indicator, centred and of length one. That
    # multiple is the indicator's product with the residuals, and its square is the fall in RSS.
    centred = goes_left - goes_left.mean(axis=1, keepdims=True)
    unit = centred / np.linalg.norm(centred, axis=1, keepdims=True)
    products = unit @ y
    overlaps = cache(lambda split: unit @ unit[split])  # The same splits win again and again.
    chosen, steps = np.zeros(B, dtype=int), np.zeros(B)
    for b in range(B):
        chosen[b] = best = np.abs(products).argmax()
        steps[b] = step = shrinkage * products[best]
        products -= step * overlaps(best)  # As the residuals lose this stump.
    means = shrinkage * y.mean() * (1 - shrinkage) ** np.arange(B)
    belows, aboves = means + steps * np.array([unit.max(axis=1), unit.min(axis=1)])[:, chosen]
    return Stumps(columns, column[chosen], cut[chosen], belows, aboves)


def boost_trees(X: Table, y: Array, B: int, shrinkage: float, splits: int) -> list[Trees]:
    """Fit B trees of `splits` splits in turn. The model is `shrinkage` times their sum."""
    residual = y.astype(float)
    trees = []
    for _ in range(B):
        tree = best_first(grow(X, residual, min_leaf=1, min_share=0, max_depth=splits), splits)
        residual -= shrinkage * tree.predict(X)
        trees.append(tree)
    return trees
