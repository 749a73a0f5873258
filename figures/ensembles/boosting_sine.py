"""Boosted stumps on the Sine data: the fit as it grows, and test error for three shrinkages."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from algorithms.arrays import Array
from algorithms.boosting import boost_stumps
from jopan.plot import BLUE, GREEN, GREY, LIGHT, ORANGE, panel
from trees.samples import SINE_NOISE, sine, sine_curve

HEIGHT = 58
STAGES = (1, 5, 25, 200)
RATES = (1, 0.1, 0.01)


def test_error(fits: Array, grid: Array) -> Array:
    """Return each fit's test MSE. The truth is known, so this needs no test sample."""
    return ((fits - sine_curve(grid)) ** 2).mean(axis=1) + SINE_NOISE**2


def staged_fits(X: Array, y: Array, B: int, rate: float, grid: Array) -> Array:
    """Return the fit on the grid after each stump. It is flat between cuts, so few points tell."""
    stumps = boost_stumps(X, y, B, rate)
    stretch = np.unique(stumps.cut).searchsorted(grid[:, 0], side="right")
    _, few, same_as = np.unique(stretch, return_index=True, return_inverse=True)
    return stumps.predict_each(grid[few]).cumsum(axis=0).take(same_as, axis=1)


def compute(rng: np.random.Generator) -> dict[str, Any]:
    X, y = sine(rng)
    grid = np.linspace(0.001, 0.999, 500)[:, None]
    B = 5000
    fits = {rate: staged_fits(X, y, B, rate, grid) for rate in RATES}
    errors = {rate: test_error(fit, grid) for rate, fit in fits.items()}
    fast, medium, slow = (
        {"least": e.min(), "at": e.argmin() + 1, "last": e[-1]} for e in errors.values()
    )
    assert np.ptp([e.min() for e in errors.values()]) < 0.005
    assert fast["last"] > medium["last"] > slow["last"]
    assert 10 < slow["at"] / medium["at"] < 20 and 10 < medium["at"] / fast["at"] < 20
    assert all(e[-1] > e.min() for e in errors.values())

    def least_error(X: Array, y: Array, rate: float) -> float:
        fit = staged_fits(X, y, 500, rate, grid)
        return float(test_error(fit, grid).min())

    samples = [sine(rng) for _ in range(30)]
    typical = [np.mean([least_error(*data, rate) for data in samples]) for rate in RATES[:2]]
    assert typical[1] < typical[0]
    return {
        "typical": typical,
        "repeats": len(samples),
        "X": X,
        "y": y,
        "grid": grid,
        "fits": fits[0.1][np.array(STAGES) - 1],
        "errors": errors,
        "B": B,
        "fast": fast,
        "medium": medium,
        "slow": slow,
        "noise": SINE_NOISE**2,
    }


def draw(fig: Figure, result: dict[str, Any]) -> None:
    fits, errors = fig.subplots(1, 2)
    fits.scatter(result["X"], result["y"], s=5, color=LIGHT)
    for b, fit, color, dash in zip(
        STAGES, result["fits"], (GREY, GREEN, ORANGE, BLUE), (":", "-.", "--", "-")
    ):
        fits.plot(result["grid"], fit, dash, color=color, lw=1, label=f"$b={b}$")
    fits.legend(loc="upper right", borderaxespad=0)
    fits.set(xlabel="$x$", ylabel="$y$", ylim=(None, 2.5))
    panel(fits, "a", r"적합의 진행 ($\lambda=0.1$)")
    for (rate, error), color, dash in zip(
        result["errors"].items(), (ORANGE, BLUE, GREEN), ("--", "-", "-.")
    ):
        errors.semilogx(
            np.arange(1, len(error) + 1), error, dash, color=color, lw=1, label=rf"$\lambda={rate}$"
        )
    errors.axhline(result["noise"], color=GREY, lw=0.6, ls=":")
    errors.set(xlabel="stump의 수 $b$", ylabel="시험 MSE")
    errors.xaxis.set_major_formatter("{x:g}")
    errors.legend(loc="upper right", borderaxespad=0)
    panel(errors, "b", "축소 파라미터와 시험오차")
