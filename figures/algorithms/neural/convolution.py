"""Convolution and pooling of images shaped (batch, channels, height, width).

Both start from `unfold`, which gathers the window of every output position, and go backward
through its transpose, `fold`. These two keep the batch on the last axis, where NumPy copies it in
one run: with small images that is several times faster than a row of pixels at a time.
"""

import numpy as np
from numpy.lib.stride_tricks import as_strided

from algorithms.arrays import Array
from algorithms.neural.layers import Module, Parameter
from algorithms.neural.tensor import Operand, Tensor, as_tensor, operation


def output_size(size: int, window: int, stride: int = 1, padding: int = 0) -> int:
    """Count the places where a window fits along one side."""
    if window > size + 2 * padding:
        raise ValueError(f"a window of {window} does not fit in {size} with padding {padding}")
    return (size + 2 * padding - window) // stride + 1


def window_view(maps: Array, window: tuple[int, ...], stride: int) -> Array:
    """See maps with the batch last as their windows, laid out as by `unfold`. Nothing is copied."""
    channels, height, width, batch = maps.shape
    places = [output_size(n, k, stride) for n, k in zip((height, width), window)]
    channel, down, across, image = maps.strides
    steps = (channel, down, across, stride * down, stride * across, image)
    return as_strided(maps, (channels, *window, *places, batch), steps)


def unfold(x: Array, window: tuple[int, ...], stride: int = 1, padding: int = 0) -> Array:
    """Copy out every window, as (channels, window height, window width, rows, columns, batch)."""
    if x.ndim != 4:
        raise ValueError(f"images must be (batch, channels, height, width), not {x.shape}")
    batch, channels, height, width = x.shape
    padded = x.transpose(1, 2, 3, 0)
    if padding:
        padded = np.zeros((channels, height + 2 * padding, width + 2 * padding, batch), x.dtype)
        padded[:, padding:-padding, padding:-padding] = x.transpose(1, 2, 3, 0)
    return window_view(padded, window, stride).copy()


def fold(windows: Array, shape: tuple[int, ...], stride: int = 1, padding: int = 0) -> Array:
    """Add each window back where it came from, in images of the given shape."""
    batch, channels, height, width = shape
    padded = np.zeros((channels, height + 2 * padding, width + 2 * padding, batch), windows.dtype)
    window = windows.shape[1:3]
    homes = window_view(padded, window, stride)
    if stride >= max(window):  # No two windows overlap.
        homes[...] = windows
    else:
        for u, v in np.ndindex(window):
            homes[:, u, v] += windows[:, u, v]
    return batch_first(padded[:, padding : padding + height, padding : padding + width])


def batch_first(maps: Array) -> Array:
    return maps.transpose(3, 0, 1, 2)


def batch_last(maps: Array) -> Array:
    return np.ascontiguousarray(maps.transpose(1, 2, 3, 0))


def conv2d(
    x: Operand, W: Tensor, b: Tensor | None = None, stride: int = 1, padding: int = 0
) -> Tensor:
    """Cross-correlate x with the filters W, shaped (outputs, inputs, height, width)."""
    images = W.lift(x)
    windows = unfold(images.data, W.shape[2:], stride, padding)
    if len(windows) != W.shape[1]:
        raise ValueError(f"filters of shape {W.shape} do not fit images {images.shape}")
    filters = W.data.reshape(len(W), -1)  # A row for each filter.
    U = windows.reshape(filters.shape[1], -1)  # A column for each window.
    Z = filters @ U

    def matrix(g: Array) -> Array:
        """Lay the gradient of the output out like Z: the Δ of the text."""
        return batch_last(g).reshape(Z.shape)

    def to_images(g: Array) -> Array:
        return fold((filters.T @ matrix(g)).reshape(windows.shape), images.shape, stride, padding)

    def to_filters(g: Array) -> Array:
        return (U @ matrix(g).T).T.reshape(W.shape)  # Δ Uᵀ, as (U Δᵀ)ᵀ.

    paths = [(images, to_images), (W, to_filters)]
    if b is not None:
        Z += b.data[:, None]
        paths.append((b, lambda g: matrix(g).sum(axis=1)))
    return operation(batch_first(Z.reshape(len(W), *windows.shape[3:])), *paths)


def max_pool(x: Tensor, size: int = 2) -> Tensor:
    """Keep the maximum of each size × size tile. Its gradient goes to the first pixel to reach it.

    Rows and columns that do not fill a tile are dropped.
    """
    windows = unfold(x.data, (size, size), size)
    largest = windows.max(axis=(1, 2), keepdims=True)

    def to_winners(g: Array) -> Array:
        # Number the places of a tile downwards: of those that tie, the first is then the highest.
        numbers = np.arange(size**2, 0, -1, dtype=np.min_scalar_type(size**2))
        claims = (windows == largest) * numbers.reshape(size, size, 1, 1, 1)
        wins = claims == claims.max(axis=(1, 2), keepdims=True)
        return fold(wins.astype(g.dtype) * batch_last(g)[:, None, None], x.shape, size)

    return operation(batch_first(largest[:, 0, 0]), (x, to_winners))


def average_pool(x: Tensor, size: int = 2) -> Tensor:
    """Average each size × size tile. Rows and columns that do not fill a tile are dropped."""
    windows = unfold(x.data, (size, size), size)

    def to_all(g: Array) -> Array:
        share = batch_last(g)[:, None, None] / size**2
        return fold(np.broadcast_to(share, windows.shape), x.shape, size)

    return operation(batch_first(windows.mean(axis=(1, 2))), (x, to_all))


class Conv2d(Module):
    """`outputs` filters of size × size on `inputs` channels, with He's initial spread."""

    def __init__(
        self,
        inputs: int,
        outputs: int,
        size: int,
        rng: np.random.Generator,
        stride: int = 1,
        padding: int = 0,
    ) -> None:
        std = np.sqrt(2 / (inputs * size**2))
        self.W = Parameter(rng.normal(0, std, (outputs, inputs, size, size)))
        self.b = Parameter(np.zeros(outputs))
        self.stride, self.padding = stride, padding

    def forward(self, x: Operand) -> Tensor:
        return conv2d(x, self.W, self.b, self.stride, self.padding)


class MaxPool(Module):
    def __init__(self, size: int = 2) -> None:
        self.size = size

    def forward(self, x: Operand) -> Tensor:
        return max_pool(as_tensor(x), self.size)
