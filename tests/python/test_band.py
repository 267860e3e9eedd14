"""`band` against trying every range with scipy.ndimage.label."""

import itertools

import numpy as np
import pytest
from landbridge import NotConnectedError, band
from numpy.testing import assert_array_equal
from scipy import ndimage
from scipy.sparse import csgraph

GOALS = {
    "narrowest": lambda low, high: (high - low, low),
    "lowest": lambda low, high: (high, -low),
    "highest": lambda low, high: (-low, high),
}


@pytest.mark.parametrize("goal", GOALS)
def test_best_band_and_shortest_route(rng, connectivity, structure, graph, goal):
    heights, sites = rng.integers(-6, 7, (14, 17)), rng.integers(0, 14, (3, 2))
    corridors = {}
    for low, high in itertools.combinations_with_replacement(range(-6, 7), 2):
        labels, _ = ndimage.label((low <= heights) & (heights <= high), structure)
        at_sites = labels[tuple(sites.T)]
        if at_sites.min() == at_sites.max() > 0:
            corridors[low, high] = labels == at_sites[0]
    low, high = min(corridors, key=lambda ends: GOALS[goal](*ends))
    found = band(heights, sites, goal=goal, connectivity=connectivity, cell_size=(2, 3))
    assert (found.low, found.high, found.width) == (low, high, high - low)
    assert_array_equal(found.corridor, corridors[low, high])
    if goal != "narrowest":
        assert heights[found.pass_cell] == (high if goal == "lowest" else low)

    stops = np.ravel_multi_index(sites.T, heights.shape)
    moves = graph(found.corridor, lambda a, b, rows, cols: np.hypot(2 * rows, 3 * cols))
    shortest = csgraph.dijkstra(moves, False, stops)[range(3), np.roll(stops, -1)].sum()
    walk = np.ravel_multi_index(found.route.T, heights.shape)
    assert walk[0] == walk[-1] == stops[0]
    assert set(stops) <= set(walk)
    assert (moves + moves.T)[walk[:-1], walk[1:]].sum() == pytest.approx(shortest)


def test_cut_off_sites_keep_their_positions():
    with pytest.warns(UserWarning, match=r"site 1 .* left out"), pytest.raises(NotConnectedError) as caught:
        band([[1, np.nan, 1]], [(9, 9), (0, 0), (0, 2)], skip_invalid=True)
    assert caught.value.cut_off == [2]


def test_snap():
    assert band([[np.nan, 4, 6]], [(0, 0), (0, 3)], snap=1, one_way=True).route.tolist() == [[0, 1], [0, 2]]


@pytest.mark.parametrize("form", [list, tuple, set, iter, np.array, np.uint8])
def test_forms_of_sites(form):
    assert band([[1, 5, 2]], form([(0, 0), (0, 2)])).width == 4


def test_snap_passes_a_pond_and_goes_by_the_size_of_the_cells():
    assert band([[1, np.nan, np.nan, 4, 6]], [(0, 1), (0, 4)], snap=2, one_way=True).route[0].tolist() == [0, 3]
    corner = [[1, 1, 1], [1, np.nan, np.nan], [1, np.nan, np.nan], [1, np.nan, np.nan]]
    assert band(corner, [(2, 1)], snap=2, cell_size=(1, 5)).route[0].tolist() == [0, 1]
