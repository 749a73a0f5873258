"""The data of the chapter on trees and ensembles."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from algorithms.arrays import Array
from bookdata import load

HIT9 = ["AtBat", "Hits", "HmRun", "Runs", "RBI", "Walks", "PutOuts", "Assists", "Years"]
HEART_TRAIN = 150
SINE_ROWS, SINE_NOISE = 50, 0.4


class Sample(NamedTuple):
    X: pd.DataFrame
    y: Array


def hitters(*features: str) -> Sample:
    """Return these features (default: nine of them) and the log salary, where it is known."""
    players = load("hitters").dropna(subset="Salary")
    return Sample(players[list(features) or HIT9], np.log(players["Salary"].to_numpy()))


def heart() -> Sample:
    """Return the complete rows; y is 1 for heart disease."""
    patients = load("heart").dropna()
    return Sample(patients.drop(columns="AHD"), (patients["AHD"] == "Yes").to_numpy(dtype=int))


def divide(data: Sample, n_train: int, rng: np.random.Generator) -> tuple[Sample, Sample]:
    """Divide the rows at random into training and test data."""
    train, test = np.split(rng.permutation(len(data.y)), [n_train])
    return Sample(data.X.iloc[train], data.y[train]), Sample(data.X.iloc[test], data.y[test])


def hitters_halves(rng: np.random.Generator) -> tuple[Sample, Sample]:
    return next(hitters_divisions(rng, 1))


def hitters_divisions(rng: np.random.Generator, count: int) -> Iterator[tuple[Sample, Sample]]:
    """Draw each division only when it is asked for."""
    data = hitters()
    return (divide(data, 132, rng) for _ in range(count))


def heart_halves(rng: np.random.Generator) -> tuple[Sample, Sample]:
    return divide(heart(), HEART_TRAIN, rng)


def heart_divisions(rng: np.random.Generator) -> list[tuple[Sample, Sample]]:
    """Return fifty divisions other than the one that `heart_halves` draws first.

    A script that calls this before any other use of `rng` gets the same fifty as every other.
    """
    data = heart()
    return [divide(data, HEART_TRAIN, rng) for _ in range(51)][1:]


def spread(errors: pd.DataFrame) -> pd.DataFrame:
    """Summarise each method's errors (a column) over the divisions (the rows)."""
    return errors.agg(["mean", "std", "min", "max"]).T


def sine_curve(X: Array) -> Array:
    return np.sin(2 * np.pi * X[:, 0]) + X[:, 0]


def sine(rng: np.random.Generator) -> tuple[Array, Array]:
    X = rng.uniform(size=(SINE_ROWS, 1))
    return X, sine_curve(X) + rng.normal(0, SINE_NOISE, SINE_ROWS)


def toy() -> tuple[Array, Array]:
    """Return ten points that three stumps separate, and their labels ±1."""
    plus = [(1, 5), (2, 2), (4, 9), (6, 8), (8, 10)]
    minus = [(3, 3), (5, 6), (7, 4), (10, 11), (9, 1)]
    return np.array(plus + minus), np.repeat([1, -1], 5)
