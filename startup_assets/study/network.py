"""The paper's multilayer perceptron. scikit-learn's takes no custom loss, so it is written out here.

Hidden layers are batch-normalised, as in the perceptron of nnPU's authors. With few positives the quickest way to lower
either risk is to lower every score, and without normalising the weights learn that instead of an order.
"""

import math
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from startup_assets.study.risks import Risk

HIDDEN_UNITS = (100, 100)
LEARNING_RATE = 1e-4
BATCH_ROWS = 1000
EPOCHS = 5

# Each hidden unit's mean and standard deviation over some rows.
Moments = tuple[np.ndarray, np.ndarray]


@dataclass(frozen=True)
class Network:
    weights: list[np.ndarray]
    biases: list[np.ndarray]
    # Once trained, those of the training rows, so that a row's score does not depend on the rows beside it.
    moments: list[Moments] | None = None

    @classmethod
    def untrained(cls, inputs: int, random: np.random.Generator, hidden: tuple[int, ...] = HIDDEN_UNITS) -> "Network":
        shapes = list(pairwise((inputs, *hidden, 1)))
        return cls(
            weights=[random.uniform(-1, 1, shape) / np.sqrt(shape[0]) for shape in shapes],
            biases=[np.zeros(units) for _, units in shapes],
        )

    @property
    def parameters(self) -> list[np.ndarray]:
        return [*self.weights, *self.biases]

    def score(self, x: np.ndarray) -> np.ndarray:
        return self._forward(x)[0]

    def settled_on(self, x: np.ndarray) -> "Network":
        return replace(self, moments=self._forward(x)[-1])

    def gradients(self, x: np.ndarray, labelled: np.ndarray, risk: Risk) -> list[np.ndarray]:
        """Backpropagation, in the order of `parameters`."""
        scores, inputs, normalised, moments = self._forward(x)
        delta = risk(scores, labelled)[1][:, None]
        of_weights, of_biases = [inputs[-1].T @ delta], [delta.sum(axis=0)]
        for at in reversed(range(len(normalised))):
            delta = delta @ self.weights[at + 1].T * (inputs[at + 1] > 0)
            of_biases.insert(0, delta.sum(axis=0))
            z, (_, deviation) = normalised[at], moments[at]
            delta = (delta - delta.mean(axis=0) - z * (delta * z).mean(axis=0)) / deviation
            of_weights.insert(0, inputs[at].T @ delta)
        return [*of_weights, *of_biases]

    def _forward(self, x: np.ndarray) -> tuple[np.ndarray, list[np.ndarray], list[np.ndarray], list[Moments]]:
        """The scores, each layer's input, and each hidden layer's normalised sums with the moments used for them."""
        inputs, normalised, moments = [x], [], []
        for at, (weights, biases) in enumerate(zip(self.weights[:-1], self.biases[:-1], strict=True)):
            sums = inputs[-1] @ weights
            mean, deviation = self.moments[at] if self.moments else (sums.mean(0), np.sqrt(sums.var(0) + 1e-5))
            moments.append((mean, deviation))
            normalised.append((sums - mean) / deviation)
            inputs.append(np.maximum(normalised[-1] + biases, 0))
        return (inputs[-1] @ self.weights[-1] + self.biases[-1])[:, 0], inputs, normalised, moments


def steps(rows: int) -> int:
    return EPOCHS * math.ceil(rows / BATCH_ROWS)


def train(
    x: np.ndarray, labelled: np.ndarray, risk: Risk, seed: int, rate: float = LEARNING_RATE, epochs: int = EPOCHS
) -> Network:
    """Adam on shuffled batches. A seed gives every risk the same start and the same batches, so runs pair up."""
    random = np.random.default_rng(seed)
    network = Network.untrained(x.shape[1], random)
    means = [np.zeros_like(parameter) for parameter in network.parameters]
    squares = [np.zeros_like(parameter) for parameter in network.parameters]
    cuts = range(BATCH_ROWS, len(labelled), BATCH_ROWS)
    batches = (rows for _ in range(epochs) for rows in np.split(random.permutation(len(labelled)), cuts))
    for step, rows in enumerate(batches, start=1):
        gradients = network.gradients(x[rows], labelled[rows], risk)
        for parameter, gradient, mean, square in zip(network.parameters, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            parameter -= rate * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.999**step)) + 1e-8)
    return network.settled_on(x)
