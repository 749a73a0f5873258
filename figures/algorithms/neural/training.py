"""The minibatch training loop, and evaluation in test mode."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from algorithms.arrays import Array
from algorithms.descent import mini_batches
from algorithms.neural.functions import cross_entropy
from algorithms.neural.layers import Module
from algorithms.neural.optimizers import Optimizer
from algorithms.neural.tensor import Tensor


@dataclass
class History:
    step_loss: list[float] = field(default_factory=list)  # Of each minibatch, before its step.
    epoch_loss: list[float] = field(default_factory=list)  # Their mean over each epoch.
    validation_loss: list[float] = field(default_factory=list)  # After each epoch.
    validation_accuracy: list[float] = field(default_factory=list)  # If the labels are integers.


def train(
    model: Module,
    optimizer: Optimizer,
    X: Array,
    y: Array,
    rng: np.random.Generator,
    epochs: int,
    batch_size: int = 100,
    loss: Callable[[Tensor, Array], Tensor] = cross_entropy,
    validation: tuple[Array, Array] | None = None,
    augment: Callable[[Array], Array] | None = None,
    before_step: Callable[[Optimizer], object] | None = None,
    after_epoch: Callable[[], object] | None = None,
) -> History:
    """Minimise `loss(model(X), y)`, and leave the model in test mode.

    `augment` changes each minibatch of inputs. `before_step` runs once the gradients are known:
    the place to record or clip them, or to set the rate.
    """
    if len(X) != len(y):
        raise ValueError(f"{len(X)} examples do not fit {len(y)} labels")
    history = History()
    model.set_training(True)
    for _ in range(epochs):
        batches = mini_batches(len(X), batch_size, 1, rng)
        for rows in batches:
            value = loss(model(augment(X[rows]) if augment else X[rows]), y[rows])
            value.backward()
            if before_step:
                before_step(optimizer)
            optimizer.step()
            history.step_loss.append(float(value))
        sizes = [len(rows) for rows in batches]
        history.epoch_loss.append(float(np.dot(history.step_loss[-len(sizes) :], sizes) / len(X)))
        if validation is not None:
            scores, labels = predict(model, validation[0]), validation[1]
            history.validation_loss.append(float(loss(Tensor(scores), labels)))
            if np.issubdtype(labels.dtype, np.integer):
                history.validation_accuracy.append(hit_rate(scores, labels))
        if after_epoch:
            model.set_training(False)
            after_epoch()
            model.set_training(True)
    model.set_training(False)
    return history


def predict(model: Module, X: Array, batch_size: int = 500) -> Array:
    """Return the model's outputs in test mode. Batches keep the intermediate arrays small."""
    was_training = model.training
    model.set_training(False)
    outputs = [model(X[start : start + batch_size]).data for start in range(0, len(X), batch_size)]
    model.set_training(was_training)
    return np.concatenate(outputs)


def hit_rate(scores: Array, labels: Array) -> float:
    return float(np.mean(scores.argmax(axis=-1) == labels))


def accuracy(model: Module, X: Array, y: Array) -> float:
    return hit_rate(predict(model, X), y)
