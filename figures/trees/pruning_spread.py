"""How the chosen size varies over twenty divisions of Hitters into training and test data."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from algorithms.impurity import rss
from jopan.plot import BLUE, ORANGE, panel
from trees.samples import hitters_divisions
from trees.study import study

HEIGHT = 44


def compute(rng: np.random.Generator) -> dict[str, Any]:
    fits = [study(*halves, rss, 6, rng) for halves in hitters_divisions(rng, 20)]
    rows = {
        "one_se": pd.DataFrame(fit.row(fit.one_se) for fit in fits),
        "best": pd.DataFrame(fit.row(fit.best) for fit in fits),
        "least_test": pd.DataFrame(fit.row(int(fit.table.test.argmin())) for fit in fits),
    }
    sizes = pd.DataFrame({name: table.leaves for name, table in rows.items()})
    agree = int((sizes.best == sizes.least_test).sum())
    assert agree < len(fits) / 2 and 2 * sizes.one_se.std() < sizes.best.std()
    test = {name: table.test.mean() for name, table in rows.items()}
    test["full"] = np.mean([fit.table.test.iloc[-1] for fit in fits])
    test["cv"] = rows["best"].cv.mean()
    assert test["best"] < test["full"] and abs(test["cv"] - test["best"]) < 0.02
    return {
        "sizes": sizes,
        "repeats": len(fits),
        "agree": agree,
        "smallest": sizes.min(),
        "largest": sizes.max(),
        "test": test,
    }


def draw(fig: Figure, result: dict[str, Any]) -> None:
    sizes = result["sizes"]
    axes = fig.subplots(1, 3, sharex=True, sharey=True)
    titles = ("1-표준오차 규칙", "교차검증오차 최소", "시험오차 최소")
    for ax, letter, title, name, color in zip(axes, "abc", titles, sizes, (BLUE, BLUE, ORANGE)):
        counts = sizes[name].value_counts()
        ax.bar(counts.index, counts, color=color)
        ax.set(xlabel="잎의 수")
        ax.locator_params(integer=True, nbins=5)
        panel(ax, letter, title)
    axes[0].set(ylabel="횟수")
