"""A multilayer perceptron and its optimiser, in plain numpy.

Every array has a column for each case, since numpy is quickest along a long last axis.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating[Any]]


class Network(NamedTuple):
    layers: list[Array]
    """Each is a matrix of weights by input and output, with the biases as its last row."""
    is_smooth: bool = False
    """If so, its units are x / sqrt(1 + x^2) (Carlile and others, 2017), and otherwise rectified linear.

    Long training on noisy targets can switch a rectified unit off for good. A smooth one is like tanh, which
    is five times as slow on some processors.
    """

    @classmethod
    def draw(cls, widths: Sequence[int], random: np.random.Generator, is_smooth: bool = False) -> Self:
        """Starts as He and others (2015) do, but with a last layer of zeros, so that every output is 0."""
        layers = [np.zeros((inputs + 1, outputs), np.float32) for inputs, outputs in pairwise(widths)]
        for layer in layers[:-1]:
            layer[:-1] = random.normal(0, ((1 if is_smooth else 2) / len(layer)) ** 0.5, layer[:-1].shape)
        return cls([*layers], is_smooth)

    def astype(self, dtype: type[np.floating[Any]]) -> "Network":
        """Returns a copy that computes in this precision."""
        return Network([layer.astype(dtype) for layer in self.layers], self.is_smooth)

    def forward(self, inputs: Array) -> list[Array]:
        """Returns the activations of every layer, from the inputs to the outputs."""
        activations = [inputs]
        for layer in self.layers:
            sums = layer[:-1].T @ activations[-1]
            sums += layer[-1:].T
            if layer is not self.layers[-1]:
                self._activate(sums)
            activations.append(sums)
        return activations

    def backward(self, activations: Sequence[Array], errors: Array) -> list[Array]:
        """Returns a loss's gradient at each layer, given `errors`, its gradient at the outputs."""
        gradients = []
        for depth in reversed(range(len(self.layers))):
            inputs = activations[depth]
            gradients.append(np.vstack([inputs @ errors.T, errors.sum(axis=1)]))
            if depth:
                errors = self.layers[depth][:-1] @ errors
                errors *= self._find_slopes(inputs)
        return gradients[::-1]

    def _activate(self, sums: Array) -> None:
        if self.is_smooth:
            squares = sums * sums
            squares += 1
            sums /= np.sqrt(squares, out=squares)
        else:
            np.maximum(sums, np.zeros_like(sums[0]), out=sums)  # a scalar 0 is several times slower

    def _find_slopes(self, activations: Array) -> NDArray[Any]:
        if not self.is_smooth:
            return activations > 0
        rests = 1 - activations * activations
        rests *= np.sqrt(rests)
        return rests


class Optimiser:
    """This is Adam in the eigenvectors of each layer's gradients: SOAP (Vyas and others, 2024).

    It changes the network in place.
    """

    def __init__(self, network: Network) -> None:
        self._network, self._steps = network, 0
        self._moments = [np.zeros((2, *layer.shape), layer.dtype) for layer in network.layers]
        self._products = [[np.zeros((n, n)) for n in layer.shape] for layer in network.layers]
        self._bases = [[np.eye(n, dtype=layer.dtype) for n in layer.shape] for layer in network.layers]

    def step(self, activations: Sequence[Array], errors: Array, rate: float, decay: float = 0) -> None:
        """`decay` is the share that every weight loses, apart from its gradient, as in AdamW."""
        self._steps += 1
        rate *= (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        gradients = self._network.backward(activations, errors)
        for layer, gradient, (first, second), products, bases in zip(
            self._network.layers, gradients, self._moments, self._products, self._bases, strict=True
        ):
            for side, matrix in enumerate([gradient, gradient.T]):
                products[side] += 0.02 * (matrix @ matrix.T - products[side])
                if self._steps % 64 == 0 or self._steps.bit_count() == 1:
                    bases[side] = np.linalg.eigh(products[side])[1].astype(layer.dtype)
            left, right = bases
            # The constants keep a dead unit's moments from decaying into slow subnormal numbers.
            first += 0.1 * (gradient + 1e-12 - first)
            second += 0.01 * ((left.T @ gradient @ right) ** 2 + 1e-6 - second)
            layer -= left @ (rate * (left.T @ first @ right) / np.sqrt(second)) @ right.T
            layer[:-1] *= 1 - decay
