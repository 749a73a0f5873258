"""Feature selection for least squares. Every model has an intercept.

A subset is a tuple of column numbers. A search returns a path: its subset of each size from 0 up.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from algorithms.arrays import Array, with_intercept
from algorithms.regression import least_squares

Subset = tuple[int, ...]
Search = Callable[[Array, Array], list[Subset]]

MAX_EXHAUSTIVE = 16  # Each further feature doubles the time and the memory.
DEPENDENT = 1e-10  # A column with less than this share of its variation left adds nothing.


def subset_rss(X: Array, y: Array, subsets: Sequence[Subset]) -> Array:
    """Return the RSS of each subset. They have one size, so that all can be fitted at once."""
    return _rss(_products(X, y), subsets)


def _products(X: Array, y: Array) -> Array:
    """Return the products of the centred columns, y last. No fit needs more of the data."""
    centred = np.column_stack([X, y]).astype(float)
    centred -= centred.mean(axis=0)
    return centred.T @ centred


def _rss(products: Array, subsets: Sequence[Subset]) -> Array:
    columns = np.array([*zip(*subsets), [len(products) - 1] * len(subsets)])
    left = products.take(columns[:, None] * len(products) + columns)  # The last axis is the subset.
    # Regress the first column out of the others and drop it, until only y's residual remains.
    for least in DEPENDENT * products.diagonal()[columns[:-1]]:
        pivot = np.where(left[0, 0] > least, left[0, 0], np.inf)
        left = left[1:, 1:] - left[1:, :1] * left[:1, 1:] / pivot
    return np.maximum(left[0, 0], 0)


def _lowest(products: Array, candidates: Sequence[Subset]) -> Subset:
    return candidates[int(np.argmin(_rss(products, candidates)))]


def subsets_by_size(p: int) -> Iterator[list[Subset]]:
    """Yield all subsets of size 0, then all of size 1, and so on."""
    if p > MAX_EXHAUSTIVE:
        raise ValueError(f"an exhaustive search takes at most {MAX_EXHAUSTIVE} features, not {p}")
    for k in range(p + 1):
        yield list(combinations(range(p), k))


def best_subset(X: Array, y: Array) -> list[Subset]:
    """Try every subset."""
    products = _products(X, y)
    return [_lowest(products, candidates) for candidates in subsets_by_size(X.shape[1])]


def forward_stepwise(X: Array, y: Array, max_size: int | None = None) -> list[Subset]:
    """Add the feature that lowers the RSS most. Subsets list their features in order of entry."""
    n, p = X.shape
    products = _products(X, y)
    path: list[Subset] = [()]
    for _ in range(min(p, n - 1, p if max_size is None else max_size)):
        path.append(_lowest(products, [(*path[-1], j) for j in range(p) if j not in path[-1]]))
    return path


def backward_stepwise(X: Array, y: Array) -> list[Subset]:
    """Start from all features, and drop the one whose loss raises the RSS least."""
    n, p = X.shape
    if n <= p:
        raise ValueError(f"backward selection needs more than {p} rows, not {n}")
    products = _products(X, y)
    path: list[Subset] = [tuple(range(p))]
    for k in reversed(range(p)):
        path.append(_lowest(products, list(combinations(path[-1], k))))
    return path[::-1]


@dataclass(frozen=True)
class Stagewise:
    """The terms of a stagewise fit: round t added steps[t] * X[:, picks[t]]."""

    intercept: float
    picks: list[int]
    steps: list[float]
    rss: list[float]  # Before the first round, and after each.


def stagewise(X: Array, y: Array, T: int) -> Stagewise:
    """Add T terms, each fitted to the residuals alone. X is used as it is: centre it first."""
    residuals = y - y.mean()
    lengths = (X**2).sum(axis=0)
    lengths = np.where(lengths > 0, lengths, np.inf)
    picks, steps, rss = [], [], [float(residuals @ residuals)]
    for _ in range(T):
        products = X.T @ residuals
        j = int(np.argmax(products**2 / lengths))
        picks.append(j)
        steps.append(float(products[j] / lengths[j]))
        residuals = residuals - steps[-1] * X[:, j]
        rss.append(float(residuals @ residuals))
    return Stagewise(float(y.mean()), picks, steps, rss)


def subset_mse(X: Array, y: Array, subset: Subset, train: Array, held_out: Array) -> float:
    """Fit a subset on the rows `train`, and return its MSE on the rows `held_out`."""
    columns = X[:, list(subset)]
    beta = least_squares(columns[train], y[train])
    return float(np.mean((y[held_out] - with_intercept(columns[held_out]) @ beta) ** 2))


def held_out_errors(search: Search, X: Array, y: Array, train: Array, held_out: Array) -> Array:
    """Return the held-out MSE of each size. The search, too, sees the training rows alone."""
    path = search(X[train], y[train])
    return np.array([subset_mse(X, y, subset, train, held_out) for subset in path])
