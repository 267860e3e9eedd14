"""Seeded inputs, and the graph of a grid for scipy.sparse.csgraph to work on."""

import numpy as np
import pytest
from scipy import sparse


@pytest.fixture(params=range(6))
def rng(request):
    return np.random.default_rng(request.param)


@pytest.fixture(params=[4, 8])
def connectivity(request):
    return request.param


@pytest.fixture
def structure(connectivity):
    """The same neighbours, for scipy.ndimage."""
    return np.array([[0, 1, 0], [1, 1, 1], [0, 1, 0]]) | (connectivity == 8)


@pytest.fixture
def graph(connectivity):
    """Makes the graph of the valid cells. `weigh(a, b, rows, cols)` gives the weights of moves, NaN for none."""

    def make(valid, weigh):
        index = np.arange(valid.size).reshape(valid.shape)
        padded = np.pad(np.where(valid, index, -1), 1, constant_values=-1)
        edges = []
        for rows, cols in [(0, 1), (1, 0), (1, 1), (1, -1)][: connectivity // 2]:
            other = np.roll(padded, (-rows, -cols), (0, 1))[1:-1, 1:-1]
            a, b = index[valid & (other >= 0)], other[valid & (other >= 0)]
            weights = np.broadcast_to(weigh(a, b, rows, abs(cols)), a.shape)
            edges.append([part[~np.isnan(weights)] for part in (weights, a, b)])
        weights, a, b = map(np.concatenate, zip(*edges, strict=True))
        return sparse.csr_matrix((weights, (a, b)), (valid.size, valid.size))

    return make


@pytest.fixture
def regions(graph):
    """Labels by csgraph: valid neighbours join when their difference is from `least` to `most`."""

    def find(values, valid, least, most):
        flat = values.ravel().astype(float)

        def weigh(a, b, *_):
            difference = abs(flat[a] - flat[b])
            return np.where((least <= difference) & (difference <= most), 1, np.nan)

        components = sparse.csgraph.connected_components(graph(valid, weigh), directed=False)[1]
        _, first, inverse = np.unique(components[valid.ravel()], return_index=True, return_inverse=True)
        labels = np.zeros(values.shape, np.uint32)
        labels[valid] = first.argsort().argsort()[inverse] + 1
        return labels

    return find
