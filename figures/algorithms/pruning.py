"""Cost complexity pruning: the weakest-link sequence of subtrees, and its cross-validation."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from algorithms.arrays import Array
from algorithms.impurity import misclassified, rss
from algorithms.splitting import encode
from algorithms.trees import LEAF, Trees
from algorithms.validation import Split, mean_and_se


def collapse_alphas(trees: Trees) -> Array:
    """Cut the weakest link of each tree until its root is left. Return the α that ends each split.

    The cost of a leaf is its RSS, or the number of rows that it misclassifies.
    """
    cost = (trees.cost if trees.criterion is rss else misclassified(trees.sums)).tolist()
    left, alphas = trees.left.tolist(), np.zeros(len(cost))
    for root in range(trees.count):
        internal = trees.internal(root)
        while internal:
            # Add up the cost and the number of the leaves in each branch, children first.
            branch: dict[int, tuple[float, int]] = {}
            for v in reversed(internal):
                a, b = (branch.get(child, (cost[child], 1)) for child in (left[v], left[v] + 1))
                branch[v] = a[0] + b[0], a[1] + b[1]
            price = {v: (cost[v] - total) / (leaves - 1) for v, (total, leaves) in branch.items()}
            least = min(price.values())
            cut: set[int] = set()
            for v in internal:  # A node that is cut takes its descendants with it.
                if v in cut or price[v] <= least + 1e-11 * cost[root]:
                    alphas[v] = max(least, 0)
                    cut |= {v, left[v], left[v] + 1}
            internal = [v for v in internal if v not in cut]
    return alphas


def weakest_link(tree: Trees) -> tuple[Array, list[Trees]]:
    """Return the nested subtrees, largest first, and the α from which each is the best."""
    ends = collapse_alphas(tree)
    alphas = np.unique(ends)  # The first is the leaves' 0: splits that save nothing go even then.
    return alphas, [tree.keeping(np.flatnonzero(ends > alpha).tolist()) for alpha in alphas]


def mean_losses(subtrees: list[Trees], X: pd.DataFrame, y: Array) -> Array:
    """Return the MSE, or the error rate, of each of some subtrees of one tree."""
    values = encode(X, subtrees[0].columns)
    return _losses(subtrees[0], np.vstack([tree.descend(values) for tree in subtrees]), y)


def _losses(trees: Trees, nodes: Array, y: Array) -> Array:
    """Return the mean loss of each line of nodes, which has a node to predict each y."""
    predicted = trees.value[nodes]
    return np.mean((predicted - y) ** 2 if trees.criterion is rss else predicted != y, axis=1)


def mean_loss(tree: Trees, X: pd.DataFrame, y: Array) -> float:
    return float(mean_losses([tree], X, y)[0])


def pruning_cv(
    fit: Callable[..., Trees], X: pd.DataFrame, y: Array, splits: list[Split]
) -> tuple[list[Trees], pd.DataFrame]:
    """Return the subtrees of `fit(X, y)`, smallest first, and each one's α and CV error.

    `fit` is `grow` with any options. One more call of it grows a new tree in every fold.
    """
    alphas, subtrees = weakest_link(fit(X, y))
    # A subtree is the best over an interval of α; try the geometric middle of it.
    typical = np.append(np.sqrt(alphas[:-1] * alphas[1:]), np.inf)

    folds = fit(X, y, copies=np.array([np.bincount(rows, minlength=len(y)) for rows, _ in splits]))
    ends = collapse_alphas(folds)
    split = np.flatnonzero(folds.left != LEAF)
    parent = np.arange(len(folds.left))  # A root is its own.
    parent[folds.left[split]] = parent[folds.left[split] + 1] = split
    errors = []
    for reached, (train, held_out) in zip(folds.locate(X), splits):
        # Costs are sums over rows, so α shrinks with the number of rows.
        own_alphas = typical[:, None] * len(train) / len(y)
        # At each α, a row stops at the highest node above its leaf whose split has been cut.
        node = reached[held_out]
        stops = np.tile(node, (len(alphas), 1))
        while (node != parent[node]).any():
            node = parent[node]
            stops = np.where(ends[node] <= own_alphas, node, stops)
        errors.append(_losses(folds, stops, y[held_out]))

    mean, se = mean_and_se(np.array(errors))
    leaves = [len(subtree.leaves()) for subtree in subtrees]
    table = pd.DataFrame({"leaves": leaves, "alpha": alphas, "cv": mean, "se": se})
    return subtrees[::-1], table[::-1].reset_index(drop=True)
