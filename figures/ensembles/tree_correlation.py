"""Correlation between trees sets the floor for the variance of their average."""

from math import comb
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from algorithms.arrays import Array
from algorithms.forests import random_forests
from jopan.plot import BLUE, DASHES, INK, ORANGE, label_line, panel

HEIGHT = 54
AT_ONCE = 10  # Training sets.


def truth(X: Array) -> Array:
    return 4 * X[:, 0] + 2 * X[:, 1] + X[:, 2]


def measure(
    m_try: int, samples: list[tuple[Array, Array]], points: Array, rng: np.random.Generator
) -> dict[str, Any]:
    B = 25
    # Indexed by training set, tree and test point.
    groups = (samples[first : first + AT_ONCE] for first in range(0, len(samples), AT_ONCE))
    each = np.vstack([random_forests(some, B, rng, m_try).predict_each(points) for some in groups])
    each = each.reshape(len(samples), B, len(points))
    counts = np.arange(1, B + 1)
    centred = each - each.mean(axis=(0, 1))
    variance = (centred**2).mean()
    # The mean product over pairs of different trees from one training set.
    covariance = ((centred.sum(axis=1) ** 2 - (centred**2).sum(axis=1)) / (B * (B - 1))).mean()
    measured = (each.cumsum(axis=1) / counts[:, None]).var(axis=0).mean(axis=1)
    formula = covariance + (variance - covariance) / counts
    assert np.allclose(measured, formula, rtol=0.06)
    bias2 = ((each.mean(axis=(0, 1)) - truth(points)) ** 2).mean()
    return {
        "variance": variance,
        "rho": covariance / variance,
        "floor": covariance,
        "bias2": bias2,
        "limit": covariance + bias2,
        "errors": ((each.mean(axis=1) - truth(points)) ** 2).mean(axis=1),
        "counts": counts,
        "measured": measured,
        "formula": formula,
        "B": B,
    }


def compute(rng: np.random.Generator) -> dict[str, Any]:
    n, replicates = 100, 200
    samples = [(X, truth(X) + rng.normal(size=n)) for X in rng.uniform(size=(replicates, n, 10))]
    points = rng.uniform(size=(100, 10))
    bagging, forest = (measure(m_try, samples, points, rng) for m_try in (10, 3))
    assert forest["rho"] < bagging["rho"] and forest["floor"] < bagging["floor"]
    assert forest["variance"] > bagging["variance"] and forest["bias2"] > bagging["bias2"]
    assert bagging["limit"] < forest["limit"]
    bagging_wins = (bagging["errors"] < forest["errors"]).sum()
    assert bagging_wins > 2 / 3 * replicates
    return {
        "bagging": bagging,
        "forest": forest,
        "n": n,
        "replicates": replicates,
        "bagging_wins": bagging_wins,
        "all_useless": comb(7, 3) / comb(10, 3),
    }


def draw(fig: Figure, result: dict[str, Any]) -> None:
    theory, measured = fig.subplots(1, 2)
    counts = result["forest"]["counts"]
    for rho, dash in zip((0, 0.2, 0.5, 0.8), DASHES):
        (line,) = theory.plot(counts, rho + (1 - rho) / counts, dash, color=INK, lw=1)
        label_line(line, rf"$\rho={rho}$", 21, (0, 3))
    theory.set(xlabel="트리의 수 $B$", ylabel=r"평균의 분산 / $\sigma^2$", ylim=(0, 1.03))
    panel(theory, "a", "공식")
    for name, title, color, marker in (
        ("bagging", "bagging", ORANGE, "^"),
        ("forest", "random forest", BLUE, "o"),
    ):
        case = result[name]
        measured.axhline(case["floor"], color=color, lw=0.8, ls="--")
        measured.plot(counts, case["formula"], color=color, lw=0.8)
        measured.plot(
            counts,
            case["measured"],
            marker,
            color=color,
            ms=2.5,
            label=rf"{title} ($\rho={case['rho']:.2f}$)",
        )
    measured.set(
        xlabel="트리의 수 $B$", ylabel="평균의 분산 (로그 눈금)", yscale="log", ylim=(0.1, 2.6)
    )
    measured.set_yticks([0.1, 0.2, 0.5, 1, 2], ["0.1", "0.2", "0.5", "1", "2"])
    measured.minorticks_off()
    measured.legend(handlelength=1)
    panel(measured, "b", "모의실험")
