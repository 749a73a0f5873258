"""Ridge regression, the lasso and the elastic net.

All minimize RSS + lam * (rho * |beta|_1 + (1 - rho) * |beta|_2^2), with no 1/2 or 1/n factor:
rho = 0 is ridge and rho = 1 the lasso. Coefficients come intercept first, and the intercept is
never penalized. Standardizing the features is left to the caller.
"""

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Array

MAX_SWEEPS = 100_000


def centered_products(X: Array, y: Array) -> tuple[Array, Array]:
    """Return X'X and X'y of the centered data, which is all that the slopes depend on."""
    centered = X - X.mean(axis=0)
    return centered.T @ centered, centered.T @ (y - y.mean(axis=0))


def restore_intercept(slopes: Array, X: Array, y: Array) -> Array:
    """Put in front of each row of slopes the intercept that takes the fit through the means."""
    intercept = y.mean(axis=0) - slopes @ X.mean(axis=0)
    return np.concatenate([intercept[..., None], slopes], axis=-1)


def ridge_path(X: Array, y: Array, lambdas: ArrayLike) -> Array:
    """Return a row of ridge coefficients for each lambda, from one eigendecomposition."""
    gram, xty = centered_products(X, y)
    d, V = np.linalg.eigh(gram)
    return restore_intercept(V.T @ xty / np.add.outer(lambdas, d) @ V.T, X, y)


def ridge_hat(X: Array, lam: float) -> Array:
    """Return the matrix H for which ridge's fitted values are H y."""
    centered = X - X.mean(axis=0)
    lifted = centered.T @ centered + lam * np.eye(X.shape[1])
    return 1 / len(X) + centered @ np.linalg.solve(lifted, centered.T)


def ridge_loocv(X: Array, y: Array, lam: float) -> float:
    """Return the leave-one-out error from a single fit. X is not rescaled in each fold."""
    H = ridge_hat(X, lam)
    return float(np.mean(((y - H @ y) / (1 - np.diag(H))) ** 2))


def soft_threshold(b: Array, threshold: Array | float) -> Array:
    """Move b towards zero by `threshold`, and stop at zero."""
    return b - np.minimum(np.maximum(b, -threshold), threshold)


def lambda_grid(X: Array, y: Array, size: int = 100, rho: float = 1.0) -> Array:
    """Return log-spaced values from the smallest lambda that zeroes every slope to 1/1000 of it."""
    largest = 2 * np.abs(centered_products(X, y)[1]).max() / rho
    return largest * np.geomspace(1, 1e-3, size)


def elastic_net(
    X: Array,
    y: Array,
    lam: Array | float,
    rho: Array | float = 1.0,
    start: Array | None = None,
    tol: float = 1e-7,
) -> Array:
    """Fit by coordinate descent, from the coefficients `start` or from zero.

    To solve many problems side by side, give y a column for each, or lam and rho an entry for
    each; the result then has a row for each. It stops once a sweep moves no feature's share of
    the fitted values by more than `tol` standard deviations of y.
    """
    gram, xty = centered_products(X, y)
    l1, l2 = lam * rho / 2, lam * (1 - rho)
    squares = np.diag(gram)
    overlap = gram - np.diag(squares)
    beta = np.zeros((len(gram), *np.broadcast_shapes(y.shape[1:], np.shape(l1))), xty.dtype)
    l1 = np.full(beta.shape[1:], l1)  # NumPy compares with an array quicker than with a number.
    if start is not None:
        beta[:] = start[..., 1:].T
    # A constant column keeps its zero.
    columns = [(j, xty[j], overlap[j], squares[j] + l2) for j in np.flatnonzero(squares).tolist()]
    spreads, enough = np.sqrt(squares / len(X)), tol * y.std()
    for _ in range(MAX_SWEEPS):
        before = beta.copy()
        for j, with_y, with_others, divisor in columns:
            # Column j times the residual that the other features leave.
            c = with_y - with_others.dot(beta)
            beta[j] = soft_threshold(c, l1) / divisor
        moves = np.abs(beta - before).reshape(len(beta), -1).max(axis=1)
        if (moves * spreads).max() <= enough:
            return restore_intercept(beta.T, X, y)
    raise RuntimeError(f"coordinate descent did not converge in {MAX_SWEEPS} sweeps")


def elastic_net_path(
    X: Array, y: Array, lambdas: Array, rho: float = 1.0, tol: float = 1e-7
) -> Array:
    """Fit each lambda in turn, warm-started from the one before. Give the largest first."""
    path: list[Array] = []
    for lam in lambdas:
        path.append(elastic_net(X, y, lam, rho, path[-1] if path else None, tol))
    return np.array(path)
