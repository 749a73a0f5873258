"""The bootstrap."""

from collections.abc import Callable

import numpy as np

from algorithms.arrays import Array


def resample(n: int, B: int, rng: np.random.Generator) -> Array:
    """Return B lines of n row numbers, drawn with replacement."""
    return rng.integers(n, size=(B, n))


def count_copies(samples: Array) -> Array:
    """Return how often each row occurs in each resample."""
    B, n = samples.shape
    return np.bincount((samples + n * np.arange(B)[:, None]).ravel(), minlength=B * n).reshape(B, n)


def bootstrap(
    statistic: Callable[[Array], float], data: Array, B: int, rng: np.random.Generator
) -> Array:
    """Return the statistic of each of B resamples of the rows."""
    return np.array([statistic(data[rows]) for rows in resample(len(data), B, rng)])


def inclusion_chance(n: Array | int) -> Array:
    """Return the probability that a given row occurs in a resample of n rows."""
    return np.asarray(1 - (1 - 1 / n) ** n)


def minimum_variance_weight(returns: Array) -> float:
    """Return the share of the first of two assets that makes the portfolio's variance least."""
    (var_x, cov), (_, var_y) = np.cov(returns.T)
    return float((var_y - cov) / (var_x + var_y - 2 * cov))
