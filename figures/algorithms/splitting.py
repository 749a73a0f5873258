"""The questions that a tree can ask."""

from dataclasses import dataclass
from itertools import combinations
from typing import TypeAlias

import numpy as np
import pandas as pd

from algorithms.arrays import Array

Table: TypeAlias = pd.DataFrame | Array
MAX_LEVELS = 10  # A categorical feature with q levels has 2^(q-1) - 1 splits.


@dataclass(frozen=True)
class Column:
    """A numeric feature, or one way to divide the levels of a categorical feature in two."""

    feature: int
    name: str
    levels: tuple[str, ...] = ()  # Those that go left.


def list_columns(X: Table) -> list[Column]:
    """List what can be split on. A feature that is not numeric is categorical."""
    if isinstance(X, np.ndarray) and X.dtype.kind in "biuf":
        return [Column(feature, str(feature)) for feature in range(X.shape[1])]
    table = pd.DataFrame(X)
    columns = []
    for feature, (name, kind) in enumerate(table.dtypes.items()):
        if pd.api.types.is_numeric_dtype(kind):
            columns.append(Column(feature, str(name)))
            continue
        levels = sorted(level for level in set(table[name].to_numpy()) if pd.notna(level))
        if len(levels) > MAX_LEVELS:
            raise ValueError(f"{name} has {len(levels)} levels; the limit is {MAX_LEVELS}")
        for size in range(1, len(levels) // 2 + 1):
            for group in combinations(levels, size):
                # Two halves of equal size are the same split: keep one of them.
                if 2 * size < len(levels) or levels[0] in group:
                    columns.append(Column(feature, str(name), group))
    return columns


def encode(X: Table, columns: list[Column]) -> Array:
    """Return a row of numbers for each column, so that every question reads `value < cut`."""
    features = np.asarray(X).T
    if pd.isna(features).any():
        raise ValueError("the features have missing values")
    rows = [
        [value not in c.levels for value in features[c.feature]]
        if c.levels
        else features[c.feature]
        for c in columns
    ]
    return np.array(rows, dtype=float)
