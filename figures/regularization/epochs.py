"""Logistic regression with many noise features, watched epoch by epoch."""

import numpy as np
import pandas as pd

from algorithms.arrays import Array, with_intercept
from algorithms.descent import gradient_descent
from algorithms.logistic import log_loss_gradient, sigmoid

P, RELEVANT, EPOCHS, RATE = 50, 5, 300, 0.15
SIZES = {"train": 100, "validation": 150, "test": 20_000}
BETA = np.r_[0, np.resize([1.2, -1.2], RELEVANT), np.zeros(P - RELEVANT)]
BLOCK = 1_000_000  # Margins computed at once.
Sample = tuple[Array, Array]


def sample(part: str, rng: np.random.Generator) -> Sample:
    Phi = with_intercept(rng.normal(size=(SIZES[part], P)))
    return Phi, np.where(rng.random(len(Phi)) < sigmoid(Phi @ BETA), 1, -1)


def losses(path: Array, Phi: Array, y: Array) -> Array:
    """Return every iterate's mean log-loss at once; single precision is enough, and quicker."""
    against = (-y * Phi.T).astype(np.float32, order="C")
    # A few iterates at a time, so that their margins stay in the processor's cache.
    blocks = np.array_split(path.astype(np.float32), 1 + len(path) * len(y) // BLOCK)
    return np.concatenate([np.log1p(np.exp(b @ against)).mean(axis=1) for b in blocks], dtype=float)


def run(test: Sample, rng: np.random.Generator) -> tuple[Array, pd.DataFrame]:
    """Train on fresh data. Return the iterates, and their loss on each part of the data."""
    parts = {"train": sample("train", rng), "validation": sample("validation", rng), "test": test}
    path = gradient_descent(
        lambda beta: log_loss_gradient(beta, *parts["train"]), np.zeros(P + 1), RATE, EPOCHS
    )
    return path, pd.DataFrame({name: losses(path, *part) for name, part in parts.items()})
