"""Batch and layer normalization: one standardization, along different axes."""

import numpy as np

from algorithms.arrays import Array
from algorithms.neural.layers import Module, Parameter
from algorithms.neural.tensor import Axis, Operand, Tensor, as_tensor, operation


def normalize(z: Tensor, axis: Axis, epsilon: float = 1e-5) -> Tensor:
    """Subtract the mean along `axis`, and divide by the standard deviation."""

    def mean(a: Array) -> Array:
        total = a.sum(axis, keepdims=True)  # On small arrays, quicker than `a.mean`.
        return total / (a.size // total.size)

    centred = z.data - mean(z.data)
    spread = np.sqrt(mean(centred * centred) + epsilon)
    standard = centred / spread
    # The two subtracted terms are the paths through the mean and through the variance.
    return operation(
        standard, (z, lambda g: (g - mean(g) - standard * mean(g * standard)) / spread)
    )


class LayerNorm(Module):
    """Standardizes each vector along the last axis, in training and at test alike."""

    def __init__(self, width: int, epsilon: float = 1e-5) -> None:
        self.gain, self.shift = Parameter(np.ones(width)), Parameter(np.zeros(width))
        self.epsilon = epsilon

    def forward(self, z: Operand) -> Tensor:
        return normalize(as_tensor(z), -1, self.epsilon) * self.gain + self.shift


class BatchNorm(Module):
    """Standardizes each column of a batch. At test, running averages stand in for the batch."""

    def __init__(self, width: int, epsilon: float = 1e-5, memory: float = 0.9) -> None:
        self.gain, self.shift = Parameter(np.ones(width)), Parameter(np.zeros(width))
        self.epsilon, self.memory = epsilon, memory
        self.mean, self.variance = np.zeros(width, np.float32), np.ones(width, np.float32)

    def forward(self, z: Operand) -> Tensor:
        z = as_tensor(z)
        if z.data.ndim != 2:
            raise ValueError(f"batch normalization needs (examples, units), not {z.shape}")
        if self.training:
            if len(z) < 2:
                raise ValueError("batch normalization cannot train on a single example")
            self.mean += (1 - self.memory) * (z.data.mean(axis=0) - self.mean)
            self.variance += (1 - self.memory) * (z.data.var(axis=0, ddof=1) - self.variance)
            standard = normalize(z, 0, self.epsilon)
        else:
            standard = (z - self.mean) / np.sqrt(self.variance + self.epsilon)
        return standard * self.gain + self.shift
