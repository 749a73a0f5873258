"""Test error of a pruned tree, bagging, a random forest and boosting on Hitters."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from algorithms.arrays import Array
from algorithms.boosting import boost_stumps
from algorithms.forests import random_forest, staged_error
from algorithms.impurity import rss
from jopan.plot import (
    BLUE,
    GREEN,
    INK,
    ORANGE,
    label_line,
)
from trees.samples import Sample, hitters_divisions, hitters_halves
from trees.study import study

HEIGHT = 56
TREES, STUMPS = 500, 2000


def error_curves(
    train: Sample, test: Sample, trees: int, stumps: int, rng: np.random.Generator
) -> dict[str, Array]:
    fit = study(train, test, rss, 6, rng)
    curves = {"tree": np.array([fit.table.test[fit.best]])}
    for name, m_try in (("bagging", 9), ("forest", 3)):
        curves[name] = staged_error(random_forest(*train, trees, rng, m_try)[0], *test)
    # Start from the mean: with so small a step, reaching it from zero takes hundreds of stumps.
    start = train.y.mean()
    boosted = start + boost_stumps(train.X, train.y - start, stumps, 0.01).predict_each(
        test.X
    ).cumsum(axis=0)
    return curves | {"boosting": ((boosted - test.y) ** 2).mean(axis=1)}


def compute(rng: np.random.Generator) -> dict[str, Any]:
    curves = error_curves(*hitters_halves(rng), TREES, STUMPS, rng)
    last = {name: curve[-1] for name, curve in curves.items()}
    assert last["boosting"] < last["forest"] < last["bagging"] < last["tree"]
    assert curves["boosting"].min() < last["boosting"]
    # Other divisions of the data, with sizes that owe nothing to the test curves above.
    sizes = {"trees": 100, "stumps": STUMPS}
    runs = [
        error_curves(*halves, sizes["trees"], sizes["stumps"], rng)
        for halves in hitters_divisions(rng, 20)
    ]
    errors = pd.DataFrame({name: [run[name][-1] for run in runs] for name in curves})
    wins = errors.idxmin(axis=1).value_counts().reindex(errors.columns, fill_value=0)
    assert errors.mean().idxmax() == "tree" and (wins.drop("tree") > 0).all()
    ensembles = errors.mean().drop("tree")
    assert 5 * np.ptp(ensembles) < errors.tree.mean() - ensembles.max()
    return {
        "curves": curves,
        "last": last,
        "trees": TREES,
        "stumps": STUMPS,
        "least": curves["boosting"].min(),
        "least_at": curves["boosting"].argmin() + 1,
        "repeats": len(runs),
        "sizes": sizes,
        "wins": wins,
        "mean": errors.mean(),
    }


def draw(fig: Figure, result: dict[str, Any]) -> None:
    ax = fig.subplots()
    curves = result["curves"]
    (line,) = ax.plot([1, STUMPS], curves["tree"].repeat(2), ":", color=INK, lw=0.9)
    label_line(line, "가지치기한 트리", 900, (0, 3))
    for name, text, color, dash in (
        ("bagging", "bagging", ORANGE, "--"),
        ("forest", "random forest", BLUE, "-"),
        ("boosting", "boosting", GREEN, "-."),
    ):
        ax.semilogx(
            np.arange(1, len(curves[name]) + 1), curves[name], dash, color=color, lw=1.1, label=text
        )
    ax.set(xlabel="트리의 수 $B$", ylabel="시험 MSE")
    ax.xaxis.set_major_formatter("{x:g}")
    ax.legend()
