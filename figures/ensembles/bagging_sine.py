"""One deep tree against 100 bagged trees: fits, variance and squared bias."""

from copy import deepcopy
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from algorithms.arrays import Array
from algorithms.bootstrap import count_copies, resample
from algorithms.forests import random_forest
from algorithms.neighbors import nearest
from algorithms.trees import grow
from jopan.plot import BLUE, GREY, INK, ORANGE, panel, tint
from trees.samples import SINE_ROWS, sine, sine_curve

HEIGHT = 54
NAMES = {"tree": "트리", "member": "부트스트랩\n트리", "bagging": "bagging"}


def full_tree_fits(X: Array, y: Array, samples: Array, points: Array) -> Array:
    """Predict as an unpruned tree on each sample of rows would.

    With one feature, such a tree cuts midway between all neighbours: the nearest row decides.
    """
    order = nearest(X, points, len(X))
    in_sample = count_copies(samples) > 0
    return y[order[np.arange(len(points)), in_sample.take(order, axis=1).argmax(axis=2)]]


def compute(rng: np.random.Generator) -> dict[str, Any]:
    B, replicates = 100, 400
    grid, fine = (np.linspace(0, 1, size + 1)[:-1, None] + 0.5 / size for size in (50, 500))
    fits: dict[str, list[Array]] = {name: [] for name in NAMES}
    start = deepcopy(rng)
    for _ in range(replicates):
        X, y = sine(rng)
        rows = np.vstack([np.arange(SINE_ROWS), resample(SINE_ROWS, B, rng)])
        whole, each = np.split(full_tree_fits(X, y, rows, grid), [1])
        fits["tree"].extend(whole)
        fits["member"].extend(each)
        fits["bagging"].append(each.mean(axis=0))

    # The first replicate again, with its trees grown.
    X, y = sine(start)
    tree, forest = grow(X, y, min_leaf=1, min_share=0), random_forest(X, y, B, start)[0]
    assert np.allclose(tree.predict(grid), fits["tree"][0])
    assert np.allclose(forest.predict_each(grid), fits["member"][:B])
    shown = {"X": X, "y": y, "fine": fine, "curves": [tree.predict(fine), forest.predict(fine)]}
    variance = {name: np.var(fit, axis=0).mean() for name, fit in fits.items()}
    # The mean of the replicates is itself noisy, by as much as these biases: take that out.
    noise = {**variance, "member": variance["bagging"]}
    bias2 = {
        name: ((np.mean(fit, axis=0) - sine_curve(grid)) ** 2).mean()
        - noise[name] / (replicates - 1)
        for name, fit in fits.items()
    }
    assert (
        np.isclose(bias2["member"], bias2["bagging"])
        and 0 < bias2["tree"] < bias2["bagging"] < 0.01
    )
    assert 2 * variance["bagging"] < variance["tree"] < variance["member"]
    return {
        **shown,
        "B": B,
        "replicates": replicates,
        "n": SINE_ROWS,
        "variance": variance,
        "bias2": bias2,
    }


def draw(fig: Figure, result: dict[str, Any]) -> None:
    fits, parts = fig.subplots(1, 2, width_ratios=(1.7, 1))
    fine = result["fine"]
    fits.scatter(result["X"], result["y"], s=6, color=GREY)
    fits.plot(fine, result["curves"][0], color=ORANGE, lw=0.7, label="트리 하나")
    fits.plot(fine, result["curves"][1], color=BLUE, lw=1.2, label="bagging")
    fits.plot(fine, sine_curve(fine), "--", color=INK, lw=0.8, label="참 함수")
    fits.set(xlabel="$x$", ylabel="$y$")
    fits.legend(loc="upper right", borderaxespad=0)
    fits.set_ylim(top=2.3)
    panel(fits, "a", "훈련 데이터 하나에서의 적합")
    for part, text, shift, color in (
        ("variance", "분산", -0.19, tint(BLUE, 0.5)),
        ("bias2", "편향의 제곱", 0.19, INK),
    ):
        bars = parts.barh(
            np.arange(3) + shift, list(result[part].values()), 0.36, color=color, label=text
        )
        parts.bar_label(bars, fmt="{:.4f}", padding=2, size=7)
    parts.set_yticks(range(3), list(NAMES.values()))
    parts.set(xlim=(0, 0.24), ylim=(2.5, -1))
    parts.legend(ncols=2, loc="upper center", handlelength=0.8, columnspacing=0.8, borderaxespad=0)
    panel(parts, "b", "분산과 편향")
