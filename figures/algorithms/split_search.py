"""The search for the best split, in many nodes at once."""

from itertools import pairwise

import numpy as np

from algorithms.arrays import Array
from algorithms.impurity import Gain

BATCH = 8000  # Entries searched at once: enough to keep NumPy busy, and few enough for the cache.


def sort_with_order(key: Array) -> tuple[Array, Array]:
    """Sort each line of natural numbers, and also return its stable argsort.

    NumPy sorts much quicker than it argsorts, so each key carries its place in its last bits.
    """
    bits = key.shape[-1].bit_length()
    kind = np.int32 if int(key.max(initial=0)) << bits < 2**31 else np.int64
    packed = key.astype(kind, copy=False) << bits
    packed |= np.arange(key.shape[-1], dtype=kind)
    packed.sort()
    return packed >> bits, (packed & (2**bits - 1)).astype(np.intp)


class Search:
    """Finds the best splits for one table of encoded `values`.

    An entry is a row in a node. Entries are listed node by node, and node v has `count[v]` of them.
    """

    def __init__(self, values: Array, gain: Gain, min_leaf: int, tolerance: float) -> None:
        self.values, self.gain, self.min_leaf, self.tolerance = values, gain, min_leaf, tolerance
        ranks = np.array([np.sort(x).searchsorted(x) for x in values], dtype=np.int32)
        low, high = values.min(axis=1, keepdims=True), values.max(axis=1, keepdims=True)
        is_binary = ((values == low) | (values == high)).all(axis=1)
        # A column of two values has one cutpoint, so only the graded ones need sorting.
        self.binary, self.graded = np.flatnonzero(is_binary), np.flatnonzero(~is_binary)
        self.is_low, self.ranks = (ranks[is_binary] == 0).astype(int), ranks[~is_binary]
        self.middle = ((low + high) / 2).ravel()

    def best(
        self, row: Array, terms: Array, count: Array, turn: Array, m_try: int
    ) -> tuple[Array, Array]:
        """Return each node's best column and cutpoint. The cutpoint is NaN if none will do.

        `terms` holds what each entry adds to its node's sums, in whole numbers. `turn[j, v]` says
        when node v tries column j, and only the first `m_try` turns are taken.
        """
        column, cut = np.zeros(len(count), dtype=int), np.zeros(len(count))
        borders = np.concatenate([[0], count.cumsum()])
        firsts = borders.searchsorted(np.arange(0, len(row), BATCH))
        for a, b in pairwise(sorted({*firsts.tolist(), len(count)})):
            part = slice(borders[a], borders[b])
            with np.errstate(divide="ignore", invalid="ignore"):  # A try may leave a child empty.
                found = self._batch(row[part], terms[:, part], count[a:b], turn[:, a:b], m_try)
            column[a:b], cut[a:b] = found
        return column, cut

    def _batch(
        self, row: Array, terms: Array, count: Array, turn: Array, m_try: int
    ) -> tuple[Array, Array]:
        nodes, starts = np.arange(len(count)), count.cumsum() - count
        whole = np.add.reduceat(terms, starts, axis=1)
        top = np.zeros(turn.shape)  # The best score of each column in each node.
        if len(self.binary):
            left = np.add.reduceat(terms[:, None] * self.is_low.take(row, axis=1), starts, axis=2)
            top[self.binary] = self._score(left, whole, (left[0] > 0) & (left[0] < whole[0]))
        if len(self.graded):
            # Line t takes each node through the t-th graded column that it tries, or through all.
            if m_try < len(self.graded):
                lines = turn[self.graded].argsort(axis=0)[:m_try]
                rank = self.ranks.take((lines * self.ranks.shape[1]).repeat(count, axis=1) + row)
            else:
                lines, rank = np.arange(len(self.graded))[:, None], self.ranks.take(row, axis=1)
            scanned = self.graded[lines]
            order, score = self._scan(rank, terms, count, starts, whole)
            top[scanned, nodes] = np.fmax.reduceat(score, starts, axis=1)

        top = np.fmax(top, 0) * (turn < m_try)
        enough = top.max(axis=0) - self.tolerance
        column = (turn + (top < enough) * m_try).argmin(axis=0)  # The first tried of the best.
        cut = np.where(enough > 0, self.middle[column], np.nan)
        if len(self.graded):
            # Go back to each winning line, for its lowest cut that scores enough.
            is_winner = scanned == column
            place = (is_winner.argmax(axis=0) * len(row)).repeat(count) + np.arange(len(row))
            good = (score.take(place) >= enough.repeat(count)).nonzero()[0]
            won = (is_winner.any(axis=0) & (enough > 0)).nonzero()[0]
            last = place[good[good.searchsorted(starts[won])]]
            below, above = self.values[column[won], row[order.take([last, last + 1])]]
            cut[won] = (below + above) / 2
        return column, cut

    def _scan(
        self, rank: Array, terms: Array, count: Array, starts: Array, whole: Array
    ) -> tuple[Array, Array]:
        """Sort each node's entries by each line of ranks, and score the cut after every entry.

        The sums on the left of the cuts are then running sums. Return the order and the scores.
        """
        n = self.ranks.shape[1]
        offsets = np.arange(len(count), dtype=np.int32 if len(count) * n < 2**31 else np.int64) * n
        key, order = sort_with_order(rank + offsets.repeat(count))
        left = terms.take(order, axis=1)
        left[:, :, starts[1:]] -= whole[:, None, :-1]  # Each node starts again from zero.
        left.cumsum(axis=2, out=left)
        is_gap = np.empty(key.shape, dtype=bool)
        is_gap[:, :-1] = key[:, :-1] != key[:, 1:]  # Equal values stay together.
        is_gap[:, starts + count - 1] = False
        return order, self._score(left, whole.repeat(count, axis=1), is_gap)

    def _score(self, left: Array, whole: Array, is_split: Array) -> Array:
        """Return just over its gain for each try, or 0 or NaN if it is not allowed."""
        if self.min_leaf > 1:
            is_split = is_split & (left[0] >= self.min_leaf) & (left[0] <= whole[0] - self.min_leaf)
        gain = self.gain(left.astype(float), whole[:, None].astype(float))
        return (gain + 2 * self.tolerance) * is_split
