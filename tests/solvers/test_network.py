import numpy as np
import pytest
from scipy.optimize import approx_fprime

from oddtrick.solvers.network import Network, Optimiser


@pytest.mark.parametrize("is_smooth", [False, True])
def test_gradients_are_the_finite_differences(is_smooth):
    random = np.random.default_rng(1)
    network = Network([random.normal(size=shape) for shape in [(4, 5), (6, 4), (5, 2)]], is_smooth)
    inputs, errors = random.normal(size=(3, 7)), random.normal(size=(2, 7))
    gradients = network.backward(network.forward(inputs), errors)
    for depth, layer in enumerate(network.layers):

        def find_loss(weights, depth=depth, shape=layer.shape):
            layers = [*network.layers[:depth], weights.reshape(shape), *network.layers[depth + 1 :]]
            return (Network(layers, is_smooth).forward(inputs)[-1] * errors).sum()

        assert np.allclose(gradients[depth].ravel(), approx_fprime(layer.ravel(), find_loss), atol=1e-4)


def test_the_optimiser_finds_the_least_squares_fit():
    random = np.random.default_rng(2)
    inputs, targets = random.normal(size=(3, 50)), random.normal(size=(2, 50))
    network = Network.draw([3, 2], random).astype(np.float64)
    optimiser = Optimiser(network)
    for step in range(300):
        activations = network.forward(inputs)
        optimiser.step(activations, activations[-1] - targets, 0.02 * (1 - step / 300))
    best = np.linalg.lstsq(np.vstack([inputs, np.ones(50)]).T, targets.T)[0]
    assert np.allclose(network.layers[0], best, atol=0.005)
