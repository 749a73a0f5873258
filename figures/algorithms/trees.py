"""Regression and classification trees, grown by recursive binary splitting.

A node's best split does not depend on any other node. So all nodes of one depth, in all trees of a
forest, are split together, and Python loops only over depths and batches of nodes.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Array
from algorithms.impurity import Criterion, gain_rule, rss, summands
from algorithms.split_search import Search, sort_with_order
from algorithms.splitting import Column, Table, encode, list_columns

LEAF = -1
STRIDE = 3  # Steps down the trees between two looks at which rows have arrived.


@dataclass(frozen=True)
class Trees:
    """One tree or many. Arrays have an entry for each node, and parents precede their children."""

    columns: list[Column]
    criterion: Criterion
    count: int  # Node b < count is the root of tree b.
    column: Array  # A row goes left if its value in this column is below the cut.
    cut: Array
    left: Array  # The left child, or LEAF. The right child is the next node.
    sums: Array  # See algorithms.impurity.
    value: Array  # The mean, or the majority class.

    @property
    def size(self) -> Array:
        return self.sums[0].astype(int)

    @property
    def cost(self) -> Array:
        return self.criterion(self.sums)

    @property
    def gain(self) -> Array:
        """How much each node's split lowers the cost."""
        cost, split = self.cost, self.left != LEAF
        return np.where(split, cost - cost[self.left] - cost[self.left + 1], 0)

    def below(self, node: int = 0) -> list[int]:
        """List a node and its descendants, left before right."""
        child = int(self.left[node])
        return [node] if child == LEAF else [node, *self.below(child), *self.below(child + 1)]

    def leaves(self, node: int = 0) -> list[int]:
        return [v for v in self.below(node) if self.left[v] == LEAF]

    def internal(self, node: int = 0) -> list[int]:
        return [v for v in self.below(node) if self.left[v] != LEAF]

    def keeping(self, splits: list[int]) -> "Trees":
        """Return the subtree that splits only these nodes. Nodes keep their numbers."""
        left = np.full_like(self.left, LEAF)
        left[splits] = self.left[splits]
        return replace(self, left=left)

    def question(self, node: int) -> str:
        """Describe the rows that a node sends left."""
        column = self.columns[self.column[node]]
        if column.levels:
            return f"{column.name} = {', '.join(column.levels)}"
        return f"{column.name} < {self.cut[node]:g}"

    def locate(self, X: Table) -> Array:
        """Return the leaf that each row of X reaches: one line for each tree."""
        return self.descend(encode(X, self.columns))

    def descend(self, values: Array) -> Array:
        """Do the same for rows that are encoded already."""
        # A row that has reached its leaf steps on the spot, since no value is at least NaN.
        is_leaf = self.left == LEAF
        left = np.where(is_leaf, np.arange(len(is_leaf)), self.left)
        cut, line = np.where(is_leaf, np.nan, self.cut), self.column * values.shape[1]
        node, row = np.indices((self.count, values.shape[1])).reshape(2, -1)
        moving, at = np.arange(len(node)), node
        while len(moving):
            for _ in range(STRIDE):
                at = left.take(at) + (values.take(line.take(at) + row) >= cut.take(at))
            node[moving] = at
            rest = np.flatnonzero(~is_leaf.take(at))
            moving, at, row = moving.take(rest), at.take(rest), row.take(rest)
        return node.reshape(self.count, -1)

    def predict_each(self, X: Table) -> Array:
        return self.value[self.locate(X)]

    def predict(self, X: Table) -> Array:
        """Average the trees, or let them vote; a tied vote goes to the lowest class."""
        each = self.predict_each(X)
        if self.criterion is rss:
            return each.mean(axis=0)
        return np.argmax([(each == k).sum(axis=0) for k in range(len(self.sums) - 1)], axis=0)


def grow(
    X: Table,
    y: ArrayLike,
    criterion: Criterion = rss,
    *,
    min_leaf: int = 5,
    min_share: float = 0.01,
    max_depth: float = np.inf,
    copies: Array | None = None,
    m_try: int | None = None,
    rng: np.random.Generator | None = None,
) -> Trees:
    """Grow a tree, or one for each line of `copies`, which says how often each row is used.

    Children have at least `min_leaf` rows, and a node splits only if it holds `min_share` of its
    root's cost. With `rng`, each node tries the features in random order, and only the first
    `m_try` of them. Ties go to the feature tried first, then to the lowest cutpoint.
    """
    response, p = np.asarray(y), X.shape[1]
    if response.shape != (len(X),) or not np.isfinite(response).all():
        raise ValueError("y needs one finite value for each row of X")
    if m_try is not None and (rng is None or not 1 <= m_try <= p):
        raise ValueError(f"m_try needs an rng, and a value from 1 to {p}")
    columns = list_columns(X)
    features = np.array([c.feature for c in columns])
    values = encode(X, columns)
    copies = np.ones((1, len(X)), dtype=int) if copies is None else copies

    # One entry for each row in each tree. `node` counts within the current depth.
    node, row = np.nonzero(copies)
    weight, terms = copies[node, row], summands(response, criterion)
    sums = _node_sums(node, terms.take(row, axis=1) * weight)
    tolerance = 1e-11 * criterion(sums).max()  # Closer costs differ only by rounding.
    floor = np.maximum(min_share * criterion(sums), tolerance)
    search_terms, gain = gain_rule(terms, criterion, sums[0].max())
    search = Search(values, gain, min_leaf, tolerance)
    levels: list[tuple[Array, ...]] = []
    numbered = 0
    while nodes := sums.shape[1]:
        turn = np.arange(p)[:, None].repeat(nodes, axis=1)
        turn = turn if rng is None else rng.permuted(turn, axis=0)
        is_open = (criterion(sums) > floor) & (len(levels) < max_depth)
        opened = np.flatnonzero(is_open)

        # Line up the entries of the open nodes, node by node, and search them.
        use = np.flatnonzero(np.append(is_open, False).take(node))
        use = use.take(sort_with_order(node.take(use))[1])
        node, row, weight = node.take(use), row.take(use), weight.take(use)
        count = np.bincount(node)[opened]
        turn = turn.take(opened, axis=1)[features]
        column, cut = np.zeros(nodes, dtype=int), np.full(nodes, np.nan)
        entries = search_terms.take(row, axis=1) * weight
        column[opened], cut[opened] = search.best(row, entries, count, turn, m_try or p)

        splits = ~np.isnan(cut)
        child, children = 2 * (splits.cumsum() - 1), 2 * np.count_nonzero(splits)
        numbered += nodes
        levels.append((column, cut, np.where(splits, numbered + child, LEAF), sums))

        # Hand the rows down. Those of a node that has not split go to a spare, last place.
        goes_right = values.take((column * len(X)).take(node) + row) >= cut.take(node)
        node = np.where(splits, child, children).take(node) + goes_right
        sums = _node_sums(node, terms.take(row, axis=1) * weight)[:, :children]
        floor = floor[splits].repeat(2)

    column, cut, left, sums = (np.concatenate(part, axis=-1) for part in zip(*levels))
    value = response.mean() + sums[1] / sums[0] if criterion is rss else sums[1:].argmax(axis=0)
    return Trees(columns, criterion, len(copies), column, cut, left, sums, value)


def _node_sums(node: Array, terms: Array) -> Array:
    return np.array([np.bincount(node, term) for term in terms])


def best_first(tree: Trees, splits: int) -> Trees:
    """Return the tree as it stands after `splits` steps that each split the leaf of most gain."""
    gain = tree.gain
    kept: list[int] = []
    for _ in range(splits):
        if open_leaves := [v for v in tree.keeping(kept).leaves() if tree.left[v] != LEAF]:
            kept.append(max(open_leaves, key=lambda v: gain[v]))
    return tree.keeping(kept)


def cut_costs(x: ArrayLike, y: ArrayLike, min_leaf: int = 1) -> tuple[Array, Array]:
    """Return the cutpoints of one feature, and the children's summed RSS at each."""
    order = np.argsort(np.asarray(x))
    ordered = np.asarray(x, dtype=float)[order]
    running = summands(np.asarray(y)[order], rss).cumsum(axis=1)
    n_left = np.flatnonzero(np.diff(ordered)) + 1
    n_left = n_left[np.minimum(n_left, len(order) - n_left) >= min_leaf]
    left = running[:, n_left - 1]
    return (ordered[n_left - 1] + ordered[n_left]) / 2, rss(left) + rss(running[:, -1:] - left)
