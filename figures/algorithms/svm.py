"""Support vector machines, fitted by solving the dual. Labels are -1 and +1."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Array
from algorithms.kernels import Kernel, linear

Classifier = Callable[[Array], Array]

FLAT = 1e-12  # Stands in for zero curvature, so that such a step runs to its bound.
NO_SOLUTION = "the dual did not converge: the data may not be separable, so try a smaller C"


@dataclass(frozen=True)
class SVM:
    X: Array
    y: Array
    lam: Array  # A Lagrange multiplier for each row.
    intercept: float
    C: float
    kernel: Kernel

    @property
    def support(self) -> Array:
        """Which rows are support vectors."""
        return self.lam > 0

    def score(self, X: ArrayLike) -> Array:
        S = self.support
        similarity = self.kernel(np.asarray(X, dtype=float), self.X[S])
        return self.intercept + similarity @ (self.lam * self.y)[S]

    def predict(self, X: ArrayLike) -> Array:
        return np.where(self.score(X) >= 0, 1, -1)

    def error(self, X: ArrayLike, y: ArrayLike) -> float:
        return float(np.mean(self.predict(X) != np.asarray(y)))

    @property
    def beta(self) -> Array:
        if self.kernel is not linear:
            raise ValueError("only the linear kernel has a coefficient for each feature")
        return (self.lam * self.y) @ self.X

    @property
    def squared_norm(self) -> float:
        """The squared length of beta, in the kernel's feature space."""
        signed = self.lam * self.y
        return max(0.0, float(signed @ self.kernel(self.X, self.X) @ signed))

    @property
    def margin(self) -> float:
        return self.squared_norm**-0.5 if self.squared_norm else np.inf

    @property
    def slack(self) -> Array:
        return np.maximum(0, 1 - self.y * self.score(self.X))

    @property
    def primal(self) -> float:
        penalty = self.C * self.slack.sum() if np.isfinite(self.C) else 0
        return float(self.squared_norm / 2 + penalty)

    @property
    def dual(self) -> float:
        return float(self.lam.sum() - self.squared_norm / 2)


def fit_svm(
    X: ArrayLike,
    y: ArrayLike,
    C: float = np.inf,
    kernel: Kernel = linear,
    intercept: bool = True,
    tolerance: float = 1e-8,
    max_steps: int = 100_000,
) -> SVM:
    """Maximize the dual until the KKT conditions hold within `tolerance`.

    C is the price of a unit of slack; the default is the hard margin.
    """
    X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
    if set(y) != {-1, 1}:
        raise ValueError("the labels must be -1 and +1, and both must occur")
    if not C > 0:
        raise ValueError("C must be positive")
    solve = _pairwise_ascent if intercept else _coordinate_ascent
    lam, offset = solve(kernel(X, X), y, C, tolerance, max_steps)
    return SVM(X, y, lam, offset, C, kernel)


def _coordinate_ascent(
    K: Array, y: Array, C: float, tolerance: float, max_steps: int
) -> tuple[Array, float]:
    """Without an intercept, move the one multiplier that most violates the KKT conditions."""
    Q = K * np.outer(y, y)
    lam = np.zeros(len(y))
    gradient = np.ones(len(y))  # 1 - y * score
    can_rise, can_fall = np.ones(len(y)), np.zeros(len(y))
    for _ in range(max_steps):
        violation = np.maximum(gradient * can_rise, -gradient * can_fall)
        i = violation.argmax()
        if violation[i] <= tolerance:
            return lam, 0.0
        best = min(max(lam[i] + gradient[i] / max(Q[i, i], FLAT), 0), C)
        gradient -= (best - lam[i]) * Q[i]
        lam[i], can_rise[i], can_fall[i] = best, best < C, best > 0
    raise ValueError(NO_SOLUTION)


def _pairwise_ascent(
    K: Array, y: Array, C: float, tolerance: float, max_steps: int
) -> tuple[Array, float]:
    """With an intercept, the products lam * y must sum to 0: raise one as another falls (SMO)."""
    low, high = np.where(y > 0, 0, -C), np.where(y > 0, C, 0)
    curvature = np.maximum(np.add.outer(K.diagonal(), K.diagonal()) - 2 * K, FLAT)
    signed = np.zeros(len(y))  # lam * y
    gradient = y.copy()  # Also the intercept that would put each row on the margin.
    for _ in range(max_steps):
        can_rise = np.where(signed < high, gradient, -np.inf)
        can_fall = np.where(signed > low, gradient, np.inf)
        i = can_rise.argmax()
        slope = np.maximum(gradient[i] - can_fall, 0)
        if slope.max() <= tolerance:
            # Rounding can leave a trace in a multiplier that should be back at 0.
            lam = np.abs(signed)
            lam[lam < FLAT * lam.max()] = 0
            return lam, float(gradient[i] + can_fall.min()) / 2
        k = (slope**2 / curvature[i]).argmax()  # The partner that promises the largest gain.
        step = min(slope[k] / curvature[i, k], high[i] - signed[i], signed[k] - low[k])
        signed[i] = min(signed[i] + step, high[i])
        signed[k] = max(signed[k] - step, low[k])
        gradient -= step * (K[i] - K[k])
    raise ValueError(NO_SOLUTION)


def one_versus_all(X: Array, y: Array, **options: Any) -> Classifier:
    """Fit each class against the rest. The highest score wins."""
    classes = np.unique(y)
    fits = [fit_svm(X, np.where(y == k, 1, -1), **options) for k in classes]
    return lambda new: classes[np.argmax([fit.score(new) for fit in fits], axis=0)]


def one_versus_one(X: Array, y: Array, **options: Any) -> Classifier:
    """Fit each pair of classes. The most votes win, and a tie goes to the first class."""
    classes = np.unique(y)
    fits = {}
    for first, second in combinations(classes, 2):
        rows = (y == first) | (y == second)
        fits[first, second] = fit_svm(X[rows], np.where(y[rows] == first, 1, -1), **options)

    def predict(new: Array) -> Array:
        winners = np.array([np.where(fit.predict(new) > 0, *pair) for pair, fit in fits.items()])
        return classes[np.argmax([(winners == k).sum(axis=0) for k in classes], axis=0)]

    return predict
