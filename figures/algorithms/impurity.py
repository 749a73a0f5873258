"""What a tree minimises: the size of a node times its impurity.

A criterion sees a node only through sums over its rows, one column for each node. The first sum is
the node's size; then come the sums of y and y² (regression) or the count of each class.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from algorithms.arrays import Array

Criterion = Callable[[Array], Array]
Gain = Callable[[Array, Array], Array]  # Of a split, from the sums of its left child and its node.


def rss(sums: Array) -> Array:
    size, total, squares = sums
    return squares - total**2 / size


def gini(sums: Array) -> Array:
    size, counts = sums[0], sums[1:]
    return size - (counts**2).sum(axis=0) / size


def entropy(sums: Array) -> Array:
    size, counts = sums[0], sums[1:]
    return -(counts * np.log(np.where(counts > 0, counts / size, 1))).sum(axis=0)


def misclassified(sums: Array) -> Array:
    return sums[0] - sums[1:].max(axis=0)


def summands(y: Array, criterion: Criterion) -> Array:
    """Return what each row adds to the sums of its node. Classes are 0, 1, 2, …"""
    if criterion is rss:
        centred = y - y.mean()  # The RSS is the same, and loses fewer digits.
        return np.array([np.ones(len(y)), centred, centred**2])
    if y.min() < 0 or (y != y.astype(int)).any():
        raise ValueError("a classification tree needs its classes numbered 0, 1, 2, …")
    return np.vstack([np.ones(len(y)), y == np.arange(y.max() + 1)[:, None]])


def gain_rule(terms: Array, criterion: Criterion, size: int) -> tuple[Array, Gain]:
    """Return what the split search adds up for each row, and how it rates a split by those sums.

    It adds whole numbers, whose running sums are exact and ten times as quick. So y is counted in
    a unit as fine as sums over `size` rows allow.
    """
    if criterion is rss:
        unit = np.abs(terms[1]).max() * size / 2**61 or 1
        return np.rint([terms[0], terms[1] / unit]).astype(int), partial(_rss_gain, unit**2)
    if criterion is gini and len(terms) == 3:  # Twice the RSS of either class's indicator.
        return terms[:2].astype(int), partial(_rss_gain, 2)
    return terms.astype(int), partial(_gain, criterion)


def _gain(criterion: Criterion, left: Array, whole: Array) -> Array:
    return criterion(whole) - criterion(left) - criterion(whole - left)


def _rss_gain(factor: float, left: Array, whole: Array) -> Array:
    """Return a multiple of the fall in RSS, from which the sums of y² cancel."""
    (n_left, total_left), (n, total) = left, whole
    return (total_left - n_left * (total / n)) ** 2 / (n_left * (n - n_left)) * (factor * n)


def from_counts(*counts: Array | float) -> Array:
    """Return the sums of nodes that hold these counts (or shares) of each class."""
    return np.array([sum(counts), *counts], dtype=float)
