"""Gradient descent, on all the data or on mini-batches."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Array


def gradient_descent(
    gradient: Callable[[Array], Array],
    start: ArrayLike,
    rate: float,
    steps: int,
    tolerance: float = 0.0,
) -> Array:
    """Return the start and every iterate. Stop once the gradient's norm is below `tolerance`."""
    path = [np.asarray(start, dtype=float)]
    for _ in range(steps):
        slope = gradient(path[-1])
        if np.linalg.norm(slope) < tolerance:
            break
        path.append(path[-1] - rate * slope)
    return np.array(path)


def stochastic_descent(
    gradient: Callable[[Array, Array], Array],
    start: ArrayLike,
    rate: float,
    batches: list[Array],
) -> Array:
    """Return the start and the iterate after each batch, given `gradient(beta, rows)`."""
    path = [np.asarray(start, dtype=float)]
    for rows in batches:
        path.append(path[-1] - rate * gradient(path[-1], rows))
    return np.array(path)


def mini_batches(n: int, size: int, epochs: int, rng: np.random.Generator) -> list[Array]:
    """Shuffle the rows anew for each epoch and cut them into batches; the last may be short."""
    orders = [rng.permutation(n) for _ in range(epochs)]
    return [order[start : start + size] for order in orders for start in range(0, n, size)]
