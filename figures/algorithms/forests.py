"""Bagging and random forests, with out-of-bag error and variable importance."""

from math import comb

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from algorithms.arrays import Array
from algorithms.bootstrap import count_copies, resample
from algorithms.impurity import Criterion, rss
from algorithms.splitting import Table
from algorithms.trees import Trees, grow


def random_forest(
    X: Table,
    y: ArrayLike,
    B: int,
    rng: np.random.Generator,
    m_try: int | None = None,
    criterion: Criterion = rss,
) -> tuple[Trees, Array]:
    """Grow B unpruned trees on resamples; without `m_try` this is bagging.

    Also return, for each tree, which rows were out of its bag.
    """
    copies = count_copies(resample(len(X), B, rng))
    forest = grow(X, y, criterion, min_leaf=1, min_share=0, copies=copies, m_try=m_try, rng=rng)
    return forest, copies == 0


def random_forests(
    samples: list[tuple[Array, Array]], B: int, rng: np.random.Generator, m_try: int
) -> Trees:
    """Grow a regression forest on each (X, y), together. Trees 0 to B - 1 are the first's."""
    X, y = map(np.concatenate, zip(*samples))
    copies = np.zeros((len(samples), B, len(y)), dtype=int)
    first = 0
    for own, (rows, _) in zip(copies, samples):  # A tree has no copy of another sample's rows.
        own[:, first : first + len(rows)] = count_copies(resample(len(rows), B, rng))
        first += len(rows)
    return grow(X, y, min_leaf=1, min_share=0, copies=np.concatenate(copies), m_try=m_try, rng=rng)


def staged_error(forest: Trees, X: Table, y: Array, voters: Array | None = None) -> Array:
    """Return the MSE or the error rate of the first 1, 2, …, B trees.

    `voters[b, i]` says whether tree b may predict row i: the out-of-bag rows give the OOB error.
    Rows without a voter so far are left out, and a tied vote is settled by a fair coin.
    """
    each = forest.predict_each(X)
    voters = np.ones(each.shape, dtype=bool) if voters is None else voters
    heard = voters.cumsum(axis=0)
    if forest.criterion is rss:
        loss = ((each * voters).cumsum(axis=0) / np.maximum(heard, 1) - y) ** 2
    else:
        classes = np.arange(len(forest.sums) - 1)[:, None, None]
        votes = ((each == classes) & voters).cumsum(axis=1)
        winners = votes == votes.max(axis=0)
        loss = 1 - (winners & (classes == y)).sum(axis=0) / winners.sum(axis=0)
    return loss.mean(axis=1, where=heard > 0)


def importance(forest: Trees) -> pd.Series:
    """Return each feature's total decrease in cost, averaged over the trees."""
    by_column = np.bincount(forest.column, forest.gain, len(forest.columns)) / forest.count
    return pd.Series(by_column).groupby([c.name for c in forest.columns], sort=False).sum()


def vote_error(B: int, rate: float) -> float:
    """Return the chance that at most half of B voters are right, if each errs independently."""
    return sum(comb(B, k) * (1 - rate) ** k * rate ** (B - k) for k in range(B // 2 + 1))


def vote_error_bound(B: int, rate: float) -> float:
    """Return Hoeffding's bound on `vote_error`, for a rate below 1/2."""
    return float(np.exp(-B * (1 - 2 * rate) ** 2 / 2))
