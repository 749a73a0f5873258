"""Agglomerative clustering and K-means."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Array, squared_distances

# The distances from every cluster to the union of two. Given are the distances a and b to its
# parts, the share w of its members that come from the first part, and the gap between the parts.
LINKAGES: dict[str, Callable[[Array, Array, float, float], Array]] = {
    "single": lambda a, b, w, gap: np.minimum(a, b),
    "complete": lambda a, b, w, gap: np.maximum(a, b),
    "average": lambda a, b, w, gap: w * a + (1 - w) * b,
    # Stewart's theorem, so it holds for Euclidean distances only.
    "centroid": lambda a, b, w, gap: np.sqrt(w * a**2 + (1 - w) * b**2 - w * (1 - w) * gap**2),
}


@dataclass(frozen=True)
class Merge:
    """Two clusters, each its row numbers in the order of a dendrogram's leaves, and their gap."""

    left: tuple[int, ...]
    right: tuple[int, ...]
    height: float

    @property
    def members(self) -> tuple[int, ...]:
        return self.left + self.right


def agglomerate(distances: ArrayLike, linkage: str) -> list[Merge]:
    """Merge the two closest clusters until one is left, starting from a distance matrix."""
    D = np.array(distances, dtype=float)
    np.fill_diagonal(D, np.inf)
    clusters: list[tuple[int, ...]] = [(i,) for i in range(len(D))]
    merges = []
    for _ in range(len(D) - 1):
        a, b = divmod(int(D.argmin()), len(D))
        merge = Merge(clusters[a], clusters[b], float(D[a, b]))
        share = len(merge.left) / len(merge.members)
        # The union takes the place of a, and b retires to an infinite distance.
        D[a] = D[:, a] = LINKAGES[linkage](D[a], D[b], share, merge.height)
        D[b] = D[:, b] = D[a, a] = np.inf
        clusters[a] = merge.members
        merges.append(merge)
    return merges


def cut(merges: list[Merge], K: int) -> Array:
    """Return each row's cluster when K are left, numbered in the order of their first rows."""
    n = len(merges) + 1
    if not 1 <= K <= n:
        raise ValueError(f"{n} rows cannot form {K} clusters")
    labels = np.arange(n)
    for merge in merges[: n - K]:
        labels[list(merge.members)] = min(merge.members)
    return np.unique(labels, return_inverse=True)[1]


@dataclass(frozen=True)
class Clustering:
    """A state of K-means, with J, its sum of squared distances to the assigned centres."""

    labels: Array
    centers: Array
    J: float


def k_means_steps(X: Array, centers: ArrayLike) -> list[Clustering]:
    """Run K-means from these centres. Return the state after each assignment and each update."""
    states = _k_means_runs(X, np.array([centers], dtype=float))
    return [Clustering(labels[0], means[0], J[0]) for _, labels, means, J in states]


def _k_means_runs(X: Array, means: Array) -> Iterator[tuple[Array, Array, Array, Array]]:
    """Run K-means from several sets of centres side by side. Arrays have a line for each run.

    After each assignment and each update, yield the runs still going, their labels, means and J.
    """
    runs, K = np.arange(len(means)), means.shape[1]
    if len(np.unique(X, axis=0)) < K:
        raise ValueError(f"{K} clusters need at least {K} distinct rows")

    def distances_to(means: Array) -> Array:
        return squared_distances(np.concatenate(means), X).reshape(len(means), K, len(X))

    distances = distances_to(means)
    labels, nearest = distances.argmin(axis=1), distances.min(axis=1)
    while len(runs):
        yield runs, labels, means, nearest.sum(axis=1)
        means = _update(X, labels, K)
        distances = distances_to(means)
        own = np.take_along_axis(distances, labels[:, None], axis=1)[:, 0]
        yield runs, labels, means, own.sum(axis=1)
        # A point stays put on a tie. Then J falls with every move, and the loop must end.
        nearest, labels = distances.min(axis=1), labels.copy()
        run, row = np.nonzero(nearest < own)
        labels[run, row] = distances[run, :, row].argmin(axis=1)
        going = np.unique(run)
        runs, labels, means, nearest = runs[going], labels[going], means[going], nearest[going]


def _update(X: Array, labels: Array, K: int) -> Array:
    """Return each run's means. Empty clusters restart at the points farthest from theirs."""
    member = np.eye(K).take(labels, axis=0)
    sizes = np.ones(len(X)) @ member
    means = member.mT @ X / np.maximum(sizes, 1)[:, :, None]
    for run in np.flatnonzero((sizes == 0).any(axis=1)):
        errors, empty = ((X - means[run, labels[run]]) ** 2).sum(axis=1), sizes[run] == 0
        means[run, empty] = X[np.argsort(errors)[-empty.sum() :]]
    return means


def random_rows(X: Array, K: int, rng: np.random.Generator) -> Array:
    return X[rng.choice(len(X), K, replace=False)]


def k_means_plus_plus(X: Array, K: int, rng: np.random.Generator) -> Array:
    """Draw each centre with probability proportional to its squared distance from earlier ones."""
    chosen = [int(rng.integers(len(X)))]
    for _ in range(K - 1):
        gaps = squared_distances(X, X[chosen]).min(axis=1)
        chosen.append(rng.choice(len(X), p=gaps / gaps.sum()))
    return X[chosen]


def k_means(
    X: Array,
    K: int,
    rng: np.random.Generator,
    starts: int = 10,
    start: Callable[[Array, int, np.random.Generator], Array] = random_rows,
) -> list[Clustering]:
    """Return the local optimum reached from each random start, least J first."""
    centers = np.array([start(X, K, rng) for _ in range(starts)], dtype=float)
    labels, J = np.zeros((starts, len(X)), dtype=int), np.zeros(starts)
    for runs, *state in _k_means_runs(X, centers.copy()):
        labels[runs], centers[runs], J[runs] = state
    return sorted(map(Clustering, labels, centers, J), key=lambda optimum: optimum.J)
