"""`spread` against scipy.sparse.csgraph and scipy.cluster.hierarchy."""

import numpy as np
import pytest
from landbridge import network, spread
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage
from scipy.cluster import hierarchy
from scipy.sparse import csgraph
from scipy.spatial.distance import pdist, squareform

SIZE = (2.0, 3.0)


@pytest.mark.parametrize("metric", ["steps", "straight", "cost"])
def test_links_and_owners_follow_shortest_paths(rng, connectivity, structure, graph, metric):
    valid = rng.random((19, 23)) < 0.75
    mask = rng.random(valid.shape) < 0.08
    cost = rng.uniform(0.5, 9, valid.size)
    patches, count = ndimage.label(mask & valid, structure)
    cells = [np.flatnonzero(patches == patch) for patch in range(1, count + 1)]
    if metric == "straight":
        reach = np.array([ndimage.distance_transform_edt(patches != n + 1, SIZE).ravel() for n in range(count)])
    else:

        def weigh(a, b, rows, cols):
            return 1.0 if metric == "steps" else (cost[a] + cost[b]) / 2 * np.hypot(rows * SIZE[0], cols * SIZE[1])

        moves = graph(valid, weigh)
        reach = np.array([csgraph.dijkstra(moves, False, patch, min_only=True) for patch in cells])
    between = np.array([reach[:, patch].min(axis=1) for patch in cells])
    lengths = np.sort(csgraph.minimum_spanning_tree(np.nan_to_num(between, posinf=0)).data)

    costs = np.where(valid, cost.reshape(valid.shape), np.nan) if metric == "cost" else None
    found = spread(
        mask, metric=metric, cost=costs, connectivity=connectivity, cell_size=SIZE, valid=valid, squeeze=True
    )
    assert (found.sources, found.groups) == (count, count - len(lengths))
    assert found.years == (lengths[-1] // 2 if metric == "steps" and found.groups == 1 else None)
    assert_allclose([found.longest_link, found.total_length], [lengths[-1], lengths.sum()])
    assert_allclose(found.lengths, lengths)
    assert_allclose(between[tuple(found.links.T - 1)], lengths)
    distance, owner = reach.min(axis=0), found.owner.ravel()
    assert_allclose(found.distance.ravel(), distance)
    assert_array_equal(owner > 0, np.isfinite(distance))
    assert_allclose(reach[owner[owner > 0] - 1, owner > 0], distance[owner > 0])
    for link, ends in enumerate(found.links):
        assert set(patches[tuple(found.path(link)[[0, -1]].T)]) == set(ends)


@pytest.mark.parametrize(("metric", "name"), [("steps", "cityblock"), ("straight", "euclidean")])
def test_linkage_is_scipys_single_linkage(rng, metric, name):
    points = np.transpose(np.unravel_index(rng.choice(2400, 30, replace=False), (40, 60)))
    sources = np.zeros((40, 60), int)
    sources[tuple(points.T)] = np.arange(1, 31) * 10
    found, expected = spread(sources, metric=metric), hierarchy.linkage(pdist(points, name), "single")
    tree = found.linkage()
    assert hierarchy.is_valid_linkage(tree, throw=True)
    assert_allclose(tree[:, 2], expected[:, 2])
    assert_allclose(hierarchy.cophenet(tree), hierarchy.cophenet(expected))
    assert tree[:, 3].tolist() == [len(node.pre_order()) for node in hierarchy.to_tree(tree, rd=True)[1][30:]]
    assert sorted(hierarchy.dendrogram(tree, labels=found.numbers, no_plot=True)["ivl"]) == list(range(10, 301, 10))
    for within in (0, 5, 8.5, 100):
        together = squareform(hierarchy.cophenet(expected)) <= within
        for groups in (hierarchy.fcluster(tree, within, "distance"), found.group_of(within)):
            assert_array_equal(groups[:, None] == groups, together)


def test_groups_that_never_meet_join_last():
    found = spread([[1, 0, 2, 9, 3, 9, 4]], nodata=9)
    assert found.linkage(50).tolist() == [[0, 1, 2, 2], [2, 4, 50, 3], [3, 5, 50, 4]]
    assert len(set(hierarchy.fcluster(found.linkage(), 1e9, "distance"))) == found.groups == 3
    with pytest.raises(ValueError, match=r"apart.*longest link"):
        found.linkage(1)


def test_one_source():
    found = spread([[0, 7]])
    assert (found.years, found.longest_link, found.links.shape, found.linkage().shape) == (0, 0, (0, 2), (0, 4))


def test_numbered_sources_keep_their_numbers():
    found = spread([[70, 0, 0, -5, 0, 0, 0, 0, 70]])
    assert found.numbers.tolist() == [-5, 70]
    found.numbers[:] = 0
    assert sorted(found.links[0]) == [-5, 70]
    assert found.owner.tolist() == [[70, 70, -5, -5, -5, -5, 70, 70, 70]]


def test_within_min_cells_and_barrier():
    mask = np.array([[1, 1, 0, 1, 0, 0, 0, 0, 1, 1]]) > 0
    found = spread(mask, within=2)
    assert (found.groups_within, found.owner.tolist()) == (2, [[1] * 6 + [2] * 4])
    assert spread(mask, min_cells=2).lengths.tolist() == [7]
    assert spread(mask, barrier=[np.arange(10) == 5]).groups == 2


def test_select_keeps_invalid_cells_in_the_way():
    found = spread([[5.5, 0, 7, np.nan, 6, -1, 8]], select=[(5, None)], nodata=-1)
    assert (found.sources, found.groups, found.lengths.tolist()) == (4, 3, [2])


@pytest.mark.parametrize("blocking", [{"cost": [[np.inf, 1, 1]]}, {"barrier": [[True, False, False]]}])
def test_a_numbered_source_with_no_cell_left_is_named(blocking):
    with pytest.raises(ValueError, match=r"source 1.*no cell"):
        spread([[1, 0, 2]], **blocking)
    assert spread([[2, 1, 2]], **blocking).numbers.tolist() == [1, 2]


@pytest.mark.parametrize("masking", [{"nodata": -9}, {"valid": [[False, True, True]]}])
def test_a_number_that_is_no_data_is_no_source(masking):
    assert spread([[-9, 1, 2]], **masking).numbers.tolist() == [1, 2]


@pytest.mark.parametrize("mask", [[[1, 0, 0, 1]], np.uint8([[255, 0, 0, 255]]), [[1.0, np.nan, 0.0, 1.0]]])
def test_a_mask_of_numbers_has_patches(mask):
    assert spread(mask, metric="straight").lengths.tolist() == network(mask).lengths.tolist() == [3]
    assert spread([[7, 0, 0, 7]]).sources == 1


def test_arrays_have_the_ground_of_a_map():
    ends, wall = np.eye(3, dtype=bool) & ~np.eye(3, dtype=bool)[::-1], np.eye(3, dtype=bool)[::-1]
    assert [network(ends, barrier=wall, squeeze=squeeze).groups for squeeze in (False, True)] == [2, 1]
    channel = np.eye(4, dtype=int) * [1, 0, 0, 2]
    options = {"valid": np.eye(4, dtype=bool), "connectivity": 8}
    assert [spread(channel, no_squeeze=no_squeeze, **options).groups for no_squeeze in (False, True)] == [1, 2]
    islands = [[1, np.nan, np.nan, 1]]
    assert (spread(islands).longest_link, network(islands).landscape_area) == (3, 4)
    assert spread([[1, 0, 1], [0, 0, 0]], cost=[[1, -9, 1], [1, 1, 1]], nodata=-9).longest_link == 2 * 2**0.5
    weighted = network([[1, 0, 2]], weights=[50, 70], dispersal=2)
    assert (weighted.pc, weighted.iic, round(weighted.eca**2)) == (None, None, 50**2 + 70**2 + 50 * 70)
