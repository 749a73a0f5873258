"""Differentiable functions of tensors: each is a value and a rule for going backward."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Array
from algorithms.neural.tensor import Operand, Tensor, fused_operation, operation


def exp(x: Tensor) -> Tensor:
    y = np.exp(x.data)
    return operation(y, (x, lambda g: g * y))


def log(x: Tensor) -> Tensor:
    return operation(np.log(x.data), (x, lambda g: g / x.data))


def sqrt(x: Tensor) -> Tensor:
    y = np.sqrt(x.data)
    return operation(y, (x, lambda g: g / (2 * y)))


def tanh(x: Tensor) -> Tensor:
    y = np.tanh(x.data)
    return operation(y, (x, lambda g: g * (1 - y * y)))


def logistic(z: Array) -> Array:
    """Return 1 / (1 + exp(-z)) in the precision of z, in a form that cannot overflow."""
    return 0.5 + 0.5 * np.tanh(0.5 * z)


def sigmoid(x: Tensor) -> Tensor:
    y = logistic(x.data)
    return operation(y, (x, lambda g: g * y * (1 - y)))


def relu(x: Tensor) -> Tensor:
    zeros = np.zeros_like(x.data)  # NumPy compares with an array quicker than with a number.
    return operation(np.maximum(x.data, zeros), (x, lambda g: g * (x.data > 0)))


def concatenate(parts: Sequence[Tensor], axis: int = 0) -> Tensor:
    cuts = np.cumsum([part.shape[axis] for part in parts[:-1]], dtype=int)
    value = np.concatenate([part.data for part in parts], axis)
    return fused_operation(value, list(parts), lambda g: np.split(g, cuts, axis))


def stack(parts: Sequence[Tensor], axis: int = 0) -> Tensor:
    value = np.stack([part.data for part in parts], axis)
    return fused_operation(value, list(parts), lambda g: list(np.moveaxis(g, axis, 0)))


def linear(x: Operand, W: Tensor, b: Tensor | None = None) -> Tensor:
    """Return x Wᵀ + b along the last axis of x. W has the shape (outputs, inputs)."""
    x = W.lift(x)
    outputs, inputs = W.shape
    rows = x.data.reshape(-1, inputs)  # One large product is faster than a batch of small ones.
    z = rows @ W.data.T
    paths = [
        (x, lambda g: (g.reshape(-1, outputs) @ W.data).reshape(x.shape)),
        (W, lambda g: g.reshape(-1, outputs).T @ rows),
    ]
    if b is not None:
        z = z + b.data
        paths.append((b, lambda g: g.reshape(-1, outputs).sum(axis=0)))
    return operation(z.reshape(*x.shape[:-1], outputs), *paths)


def _largest(scores: Array, axis: int) -> Array:
    """Return `max` with `keepdims`. NumPy is slow along a short last axis, so that goes first."""
    return scores.swapaxes(0, axis).copy().max(axis=0, keepdims=True).swapaxes(0, axis)


def softmax(scores: Tensor, axis: int = -1) -> Tensor:
    """A score of -inf gets probability 0, which is how attention masks a position."""
    p = np.exp(scores.data - _largest(scores.data, axis))
    p /= p.sum(axis, keepdims=True)
    return operation(p, (scores, lambda g: p * (g - (g * p).sum(axis, keepdims=True))))


def cross_entropy(scores: Tensor, labels: ArrayLike, mask: ArrayLike | None = None) -> Tensor:
    """Return the mean of -log softmax(scores)[label], with the classes on the last axis.

    `labels` are integers, shaped like the other axes. Only places where `mask` is true count.
    """
    if np.shape(labels) != scores.shape[:-1]:
        raise ValueError(f"labels of shape {np.shape(labels)} do not fit scores {scores.shape}")
    if mask is not None and np.shape(mask) != np.shape(labels):
        raise ValueError(f"a mask of shape {np.shape(mask)} does not fit labels {np.shape(labels)}")
    s, y = scores.data.reshape(-1, scores.shape[-1]), np.ravel(labels)
    if y.min() < 0 or y.max() >= s.shape[1]:  # NumPy would read -1 as the last class.
        raise ValueError(f"labels must be from 0 to {s.shape[1] - 1}")
    true_class = np.arange(len(s)), y
    weights = np.ones(len(s), s.dtype) if mask is None else np.ravel(mask).astype(s.dtype)
    if not weights.any():
        raise ValueError("the mask leaves no place to average over")
    weights /= weights.sum()
    shifted = s - s[np.arange(len(s)), s.argmax(axis=1), None]
    exponentials = np.exp(shifted)
    totals = exponentials.sum(axis=1)

    def p_minus_t(g: Array) -> Array:
        error = exponentials / totals[:, None]
        error[true_class] -= 1
        return (error * (g * weights)[:, None]).reshape(scores.shape)

    return operation(weights @ (np.log(totals) - shifted[true_class]), (scores, p_minus_t))


def squared_error(prediction: Tensor, target: Array) -> Tensor:
    """Return half the mean squared error."""
    return ((prediction - np.reshape(target, prediction.shape)) ** 2).mean() / 2
