"""The paper's multilayer perceptron. scikit-learn's takes no custom loss, so it is written out here."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from startup_assets.study.risks import Risk

HIDDEN_UNITS = (100, 100)
LEARNING_RATE = 1e-4
BATCH_ROWS = 1000
EPOCHS = 5


@dataclass(frozen=True)
class Network:
    weights: list[np.ndarray]
    biases: list[np.ndarray]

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
        return self._activations(x)[-1][:, 0]

    def gradients(self, x: np.ndarray, labelled: np.ndarray, risk: Risk) -> list[np.ndarray]:
        """Backpropagation, in the order of `parameters`."""
        *inputs, scores = self._activations(x)
        deltas = [risk(scores[:, 0], labelled)[1][:, None]]
        for weights, layer_input in zip(self.weights[:0:-1], inputs[:0:-1], strict=True):
            deltas.insert(0, deltas[0] @ weights.T * (layer_input > 0))
        of_weights = [layer_input.T @ delta for layer_input, delta in zip(inputs, deltas, strict=True)]
        return [*of_weights, *(delta.sum(axis=0) for delta in deltas)]

    def _activations(self, x: np.ndarray) -> list[np.ndarray]:
        layers = [x]
        for weights, biases in zip(self.weights[:-1], self.biases[:-1], strict=True):
            layers.append(np.maximum(layers[-1] @ weights + biases, 0))
        return [*layers, layers[-1] @ self.weights[-1] + self.biases[-1]]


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
    return network
