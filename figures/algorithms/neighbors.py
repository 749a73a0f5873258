"""K-nearest neighbours. Points are rows, and distance is Euclidean."""

import numpy as np

from algorithms.arrays import Array, squared_distances


def nearest(X: Array, queries: Array, K: int) -> Array:
    """Return the row numbers of each query's K neighbours, nearest first (ties: earlier row)."""
    if not 1 <= K <= len(X):
        raise ValueError(f"K must be from 1 to the {len(X)} training points, not {K}")
    distances = squared_distances(queries, X)
    if K == 1:
        return distances.argmin(axis=1, keepdims=True)
    return np.argsort(distances, axis=1, kind="stable")[:, :K]


def knn_regress(X: Array, y: Array, queries: Array, K: int) -> Array:
    """Return the mean response among each query's neighbours."""
    return y[nearest(X, queries, K)].mean(axis=1)


def knn_shares(X: Array, y: Array, queries: Array, K: int) -> Array:
    """Return each class's share of the neighbours: a column for each class, in sorted order."""
    # A share is the local average of the class's indicator.
    return knn_regress(X, y[:, None] == np.unique(y), queries, K)


def knn_classify(X: Array, y: Array, queries: Array, K: int) -> Array:
    """Return the majority class of the neighbours. A tie goes to the class that sorts first."""
    return np.unique(y)[knn_shares(X, y, queries, K).argmax(axis=1)]
