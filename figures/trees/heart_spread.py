"""The size and the test error of the Heart tree over many divisions of the patients."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from algorithms.impurity import entropy
from algorithms.pruning import mean_loss
from jopan.plot import BLUE, INK, panel, tint
from trees.samples import heart_divisions, spread
from trees.study import study

HEIGHT = 48
NAMES = {
    "stump": "질문 하나",
    "one_se": "1-표준오차 규칙",
    "best": "교차검증오차 최소",
    "full": "가지치기 없음",
}


def compute(rng: np.random.Generator) -> dict[str, Any]:
    rows, sizes, kept_all = [], [], 0
    for train, test in heart_divisions(rng):
        fit = study(train, test, entropy, 10, rng)
        stump = mean_loss(fit.subtrees[-1].keeping([0]), *test)
        rows.append([stump, *fit.table.test.iloc[[fit.one_se, fit.best, -1]]])
        sizes.append(fit.table.leaves[fit.best])
        kept_all += fit.best == len(fit.table) - 1
    errors = pd.DataFrame(rows, columns=list(NAMES))
    mean, beats_stump = errors.mean(), (errors.best < errors.stump).sum()
    assert 0 < kept_all < len(errors) / 2 < beats_stump
    # The three larger trees are alike, and the stump is worse by more than they differ.
    assert np.ptp(mean[1:]) < 0.015 < mean.stump - mean[1:].max()
    assert mean.stump - mean.best < 2 * errors.best.std()
    return {
        "errors": errors,
        "test": spread(errors),
        "sizes": sizes,
        "smallest": min(sizes),
        "largest": max(sizes),
        "repeats": len(errors),
        "kept_all": kept_all,
        "beats_stump": beats_stump,
    }


def draw(fig: Figure, result: dict[str, Any]) -> None:
    sizes, errors = fig.subplots(1, 2, width_ratios=(1, 1.35))
    sizes.bar(*np.unique(result["sizes"], return_counts=True), color=BLUE)
    sizes.set(xlabel="잎의 수", ylabel="횟수")
    sizes.locator_params(integer=True, nbins=6)
    panel(sizes, "a", "교차검증이 고른 크기")
    for row, (_, error) in enumerate(result["errors"].items()):
        # Equal error rates stack up, so that every division shows.
        same = error.groupby(error)
        height = 0.085 * (same.cumcount() - (same.transform("size") - 1) / 2)
        errors.scatter(error, row + height, s=4, color=tint(BLUE, 0.6), lw=0)
        errors.vlines(error.mean(), row - 0.38, row + 0.38, color=INK, lw=1.2)
    errors.set_yticks(range(len(NAMES)), list(NAMES.values()))
    errors.set(xlabel="시험 오분류율", ylim=(3.55, -0.55))
    errors.tick_params(axis="y", length=0)
    panel(errors, "b", "네 가지 트리의 성적")
