"""A regression with almost as many features as rows, and the error of shrinkage methods on it.

X stays fixed and only the noise is redrawn. Errors are averages over the training inputs.
"""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from algorithms.arrays import Array, standardize, with_intercept
from algorithms.shrinkage import elastic_net, ridge_hat
from jopan.plot import BLUE, GREEN, GREY, ORANGE

N, P, NOISE, REDRAWS = 50, 45, 25, 1000
STYLES = {"bias2": (GREEN, "-."), "variance": (ORANGE, "--"), "mse": (BLUE, "-")}


def simulate(rng: np.random.Generator) -> tuple[Array, Array, Array]:
    """Return X and two equally strong true functions on it: of all features, and of two."""
    X = standardize(rng.normal(size=(N, P)))
    dense = X @ rng.normal(size=P)
    sparse = X[:, 0] - X[:, 1]
    return X, dense, sparse * dense.std() / sparse.std()


def _errors(rows: list[tuple[float, float, float]], f: Array, lambdas: Array) -> pd.DataFrame:
    errors = pd.DataFrame(rows, columns=["bias2", "variance", "rss"])
    expected_tss = N * f.var() + (N - 1) * NOISE
    return errors.assign(
        lam=lambdas, mse=errors.bias2 + errors.variance + NOISE, r2=1 - errors.rss / expected_tss
    )


def ridge_errors(X: Array, f: Array, lambdas: Array) -> pd.DataFrame:
    """Ridge is linear in y, so its expected errors have exact formulas."""
    rows = []
    for lam in lambdas:
        H = ridge_hat(X, lam)
        bias2 = np.mean((H @ f - f) ** 2)
        rss = N * bias2 + NOISE * np.sum((np.eye(N) - H) ** 2)
        rows.append((bias2, NOISE * np.sum(H**2) / N, rss))
    return _errors(rows, f, lambdas)


def lasso_errors(X: Array, f: Array, lambdas: Array, rng: np.random.Generator) -> pd.DataFrame:
    Y = f + rng.normal(0, np.sqrt(NOISE), (REDRAWS, N))
    rows: list[tuple[float, float, float]] = []
    # This tolerance moves the errors by about 0.01, less than the redraws do. Single
    # precision is ample for it, and quicker.
    X32, Y32, lambdas32 = (a.astype(np.float32) for a in (X, Y.T, lambdas))
    fits = start = np.zeros((REDRAWS, P + 1), np.float32)
    for lam in lambdas32:
        before, fits = fits, elastic_net(X32, Y32, lam, start=start, tol=1e-3)
        start = 2 * fits - before  # The path is piecewise linear, so it goes on much as it came.
        fitted = fits @ with_intercept(X).T
        bias2 = np.mean((fitted.mean(axis=0) - f) ** 2)
        rows.append((bias2, fitted.var(axis=0).mean(), np.sum((Y - fitted) ** 2) / REDRAWS))
    return _errors(rows, f, lambdas)


def best(errors: pd.DataFrame) -> pd.Series:
    return errors.loc[errors.mse.idxmin()]


def draw_errors(ax: Axes, errors: pd.DataFrame, x: str) -> dict[str, Line2D]:
    """Draw the three curves against the column x, and mark the lowest test error."""
    ax.axhline(NOISE, color=GREY, lw=0.6, ls=":")
    ax.plot(best(errors)[x], best(errors).mse, "o", color=BLUE)
    ax.set(ylim=(0, 78))
    return {k: ax.plot(errors[x], errors[k], color=c, ls=ls)[0] for k, (c, ls) in STYLES.items()}
