"""`label` and `settle` against SciPy and scikit-image."""

import numpy as np
import pytest
from landbridge import label, settle
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage
from skimage import measure


@pytest.mark.parametrize("shape", [(1, 1), (1, 130), (130, 1), (37, 64), (65, 129), (600, 700)])
def test_masks_get_scipys_labels(rng, shape, connectivity, structure):
    mask = rng.random(shape) < rng.uniform(0.2, 0.8)
    expected, expected_count = ndimage.label(mask, structure)
    labels, count = label(mask, connectivity=connectivity)
    assert (labels.dtype, count) == (np.uint32, expected_count)
    assert_array_equal(labels, expected)


@pytest.mark.parametrize("background", [None, 0, 2])
def test_classes_get_scikit_images_labels(rng, connectivity, background):
    values = rng.integers(0, 3, rng.integers(1, 150, 2))
    expected = measure.label(values, -1 if background is None else background, connectivity=connectivity // 4)
    assert_array_equal(label(values, background=background, connectivity=connectivity).labels, expected)


@pytest.mark.parametrize(("least", "most"), [(0, 2), (2, 4), (1.5, 3.5), (9, np.inf)])
@pytest.mark.parametrize("dtype", ["i1", "f8"])
def test_differences_give_csgraphs_components(rng, connectivity, regions, least, most, dtype):
    values = rng.uniform(-8, 8, (31, 70)).astype(dtype)
    valid = rng.random(values.shape) < 0.9
    found = label(values, min_diff=least, max_diff=most, valid=valid, connectivity=connectivity)
    assert_array_equal(found.labels, regions(values, valid, least, most))


def test_selected_regions_of_enough_cells(rng, connectivity, structure):
    values = rng.integers(0, 12, (50, 70))
    every, _ = ndimage.label(np.isin(values, [0, 3, 4, 10, 11]), structure)
    expected, _ = ndimage.label((every > 0) & (np.bincount(every.ravel())[every] >= 3), structure)
    found = label(values, select=[0, (3, 4), (10, None)], min_cells=3, connectivity=connectivity)
    assert_array_equal(found.labels, expected)


@pytest.mark.parametrize("select", [[1, 2], (1, 2), {1, 2}, range(1, 3), np.array([1, 2]), np.array([[1, 2]])])
def test_forms_of_select(select):
    assert label([[0, 1, 2, 3]], select=select).labels.tolist() == [[0, 1, 1, 0]]


def test_numbers_are_exact_at_any_size():
    assert label(np.array([[2**64 - 1, 2**64 - 2]], "u8"), nodata=2**64 - 1).labels.tolist() == [[0, 1]]
    assert label(np.array([[-(2**63), 2**63 - 1]]), max_diff=2**64 - 2).count == 2
    assert label([[0.0, 1e200]], max_diff=10**201).count == 1
    assert label([[0.0, 1e200]], max_diff=10**400).count == 1
    assert label([[0, 7]], select=np.array(7)).labels.tolist() == [[0, 1]]
    assert settle(np.full((1, 4), 2**63 - 1), 0, 1).total_after == 2**65 - 4


@pytest.mark.parametrize("least", [0, 2])
def test_settle_equals_repeated_components(rng, connectivity, regions, least):
    start = rng.integers(-20, 20, (13, 17))
    valid = rng.random(start.shape) < 0.9
    states = [start]
    while len(states) < 2 or (states[-1] != states[-2]).any():
        labels = regions(states[-1], valid, least, 5).ravel()
        means = np.bincount(labels, states[-1].ravel()) // np.bincount(labels).clip(1)
        states.append(np.where(valid, means[labels].reshape(start.shape), start))
    rounds = len(states) - 2
    for limit in (0, 1, rounds, None):
        found = settle(start, least, 5, connectivity=connectivity, valid=valid, max_rounds=limit)
        run = rounds if limit is None else limit
        assert (found.rounds, found.settled) == (run, run == rounds)
        assert (found.total_before, found.total_after) == (start[valid].sum(), states[run][valid].sum())
        assert_array_equal(found.values, states[run])


def test_unrounded_means_equal_scipys(rng, connectivity, regions):
    start = rng.integers(0, 30, (20, 20))
    labels = regions(start, start >= 0, 1, 4)
    found = settle(start, 1, 4, connectivity=connectivity, rounding="none", max_rounds=1)
    assert_allclose(found.values, ndimage.mean(start, labels, labels))
