"""Cross-validation."""

from collections.abc import Callable

import numpy as np

from algorithms.arrays import Array

Split = tuple[Array, Array]  # Row numbers to train on, and to validate on.


def k_fold(n: int, K: int, rng: np.random.Generator) -> list[Split]:
    """Shuffle the rows into K folds and hold out each in turn. K = n is leave-one-out."""
    folds = np.array_split(rng.permutation(n), K)
    return [(np.delete(np.arange(n), fold), fold) for fold in folds]


def cross_validate(
    error: Callable[[Array, Array], Array], splits: list[Split]
) -> tuple[Array, Array]:
    """Return each candidate's mean error over the folds, and its standard error.

    `error(train, held_out)` fits all candidates on `train` and returns their errors on `held_out`.
    """
    return mean_and_se(np.array([error(train, held_out) for train, held_out in splits]))


def mean_and_se(errors: Array) -> tuple[Array, Array]:
    """Summarise errors that have a line for each fold."""
    return errors.mean(axis=0), errors.std(axis=0, ddof=1) / np.sqrt(len(errors))


def one_se_rule(mean: Array, se: Array) -> int:
    """Return the first candidate within one SE of the best. Order them from simple to flexible."""
    best = np.argmin(mean)
    return int(np.argmax(mean <= mean[best] + se[best]))


def hold_out(n: int, share: float, rng: np.random.Generator) -> Split:
    """Set this share of the rows aside at random."""
    size = round(share * n)
    if not 0 < size < n:
        raise ValueError(f"a share of {share} of {n} rows leaves one side of the split empty")
    order = rng.permutation(n)
    return order[size:], order[:size]
