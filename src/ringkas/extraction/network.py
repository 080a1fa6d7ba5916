"""A multilayer perceptron that runs on NumPy."""

from typing import NamedTuple

import numpy as np

from ringkas.extraction.features import Features, as_matrix
from ringkas.extraction.tokens import Floats


class Network(NamedTuple):
    inputs: list[str]  # the features' names
    layers: list[Floats]  # each [inputs + 1, outputs]: the weights, and last the biases

    def __call__(self, features: Features) -> Floats:
        """[rows, outputs]."""
        values = as_matrix({name: features[name] for name in self.inputs})
        for depth, layer in enumerate(self.layers):
            values = (np.maximum(0, values) if depth else values) @ layer[:-1] + layer[-1]
        return values


def sigmoid(logits: Floats) -> Floats:
    """By way of tanh, which cannot overflow."""
    chances: Floats = 0.5 + 0.5 * np.tanh(0.5 * logits)
    return chances
