"""landbridge.dask.label against landbridge.label, on the local schedulers."""

import doctest
import weakref
from collections import Counter

import dask
import dask.array as da
import landbridge
import landbridge.dask
import numpy as np
import pytest
import rasterio
import xarray as xr
from dask.callbacks import Callback
from dask.sizeof import sizeof
from landbridge import _dask_blocks
from landbridge.dask import label


@pytest.fixture(autouse=True)
def one_thread():
    with dask.config.set(scheduler="synchronous"):
        yield


def assert_same(found, expected):
    labels, count = dask.compute(*found)
    np.testing.assert_array_equal(labels, expected.labels, strict=True)
    assert count == expected.count


def random_chunks(rng, shape):
    """Cuts may coincide, which makes empty chunks."""
    cuts = (np.sort(rng.integers(0, length + 1, rng.integers(0, 7))) for length in shape)
    return tuple(tuple(np.diff([0, *at, length]).tolist()) for at, length in zip(cuts, shape, strict=True))


def random_case(rng):
    shape = tuple(rng.integers(1, 30, 2).tolist())
    dtype = rng.choice(["?", "?", "u1", "i2", ">i4", "u8", "f2", "f8"])
    values = (rng.random(shape) < rng.uniform(0.3, 0.8) if dtype == "?" else rng.integers(0, 4, shape)).astype(dtype)
    if values.dtype.kind == "f":
        values[rng.random(shape) < 0.1] = np.nan
    if rng.random() < 0.2:
        values = np.ma.MaskedArray(values, rng.random(shape) < 0.15)
    rules = [{}, {"max_diff": 1}, {"min_diff": 1, "max_diff": 1}, {"select": [0, (3, None)]}]
    options = {"connectivity": rng.choice([4, 8]), "min_cells": rng.choice([0, 1, 2, 5, 40]), **rng.choice(rules)}
    options |= {name: rng.integers(0, 3) for name in ("background", "nodata") if rng.random() < 0.2}
    return values, rng.random(shape) < 0.9 if rng.random() < 0.4 else None, options


@pytest.mark.parametrize("seed", range(150))
def test_any_chunks_and_options_give_the_labels_of_the_whole(seed):
    rng = np.random.default_rng(seed)
    values, valid, options = random_case(rng)
    expected = landbridge.label(values, valid=valid, **options)
    chunked = da.from_array(values, random_chunks(rng, values.shape), asarray=False)
    if valid is not None and seed % 2:
        valid = da.from_array(valid, random_chunks(rng, values.shape))
    found = label(chunked, valid=valid, **options)
    assert found.labels.chunks == chunked.chunks
    assert_same(found, expected)


@pytest.mark.parametrize("chunks", [1, 2, 3, (1, 9)])
@pytest.mark.parametrize(("min_cells", "count"), [(17, 1), (18, 0)])
def test_a_cross_joins_through_chunk_corners_and_is_counted_whole(chunks, min_cells, count):
    cross = np.eye(9, dtype=bool) | np.eye(9, dtype=bool)[::-1]
    found = label(da.from_array(cross, chunks), connectivity=8, min_cells=min_cells)
    assert_same(found, landbridge.Labels(cross.astype(np.uint32) * count, count))


def test_land_cover(data):
    with rasterio.open(data / "nlcd2011.tif") as file:
        cover = file.read(1)
    found = label(da.from_array(cover, (200, 150)), connectivity=8)
    assert_same(found, landbridge.Labels(landbridge.label(cover, connectivity=8).labels, 18076))


GRID = np.random.default_rng(0).integers(0, 3, (12, 10))
CHUNKED = da.from_array(GRID, 4)
SOURCES = {
    "array": lambda: GRID,
    "lists": GRID.tolist,
    "masked": lambda: np.ma.masked_equal(GRID, 1),
    "no rows": lambda: GRID[:0],
    "no columns": lambda: CHUNKED[:, :0],
    "persisted": (CHUNKED + 1).persist,
    "rechunked": lambda: CHUNKED.rechunk((5, 3)),
    "sliced": lambda: CHUNKED[::-1, [1, 7, 2, 9]].T,
    "joined": lambda: da.concatenate([CHUNKED, CHUNKED + 1]),
    "reduced": lambda: CHUNKED.mean() < CHUNKED,
    "overlapped": lambda: CHUNKED.map_overlap(lambda chunk: np.roll(chunk, 1, 0), depth=1, boundary=0),
    "delayed": lambda: da.from_delayed(dask.delayed(np.negative)(GRID), GRID.shape, GRID.dtype).rechunk(5),
    "random": lambda: da.random.default_rng(1).integers(0, 3, (12, 10), chunks=4),
    "labels": lambda: label(CHUNKED).labels % 2,
}


@pytest.mark.parametrize("source", SOURCES)
def test_any_source(source):
    values = SOURCES[source]()
    assert_same(label(values), landbridge.label(dask.compute(values)[0]))


@pytest.mark.parametrize("values", [GRID, CHUNKED])
def test_a_data_array_gives_one_back(values):
    grid = xr.DataArray(values, coords={"y": np.arange(12) * 30.0}, dims=("y", "x"))
    labels, _ = label(grid, valid=(grid > 0).T)
    assert isinstance(labels.data, da.Array)
    xr.testing.assert_identical(labels.compute(), landbridge.label(grid.compute(), background=0).labels)


def test_results_of_different_calls_share_a_graph():
    calls = [{}, {"min_cells": 3}, {"connectivity": 8}, {"valid": GRID > 0}, {"valid": GRID > 1}]
    for options, found in zip(calls, dask.compute(*(label(CHUNKED, **options) for options in calls)), strict=True):
        assert_same(found, landbridge.label(GRID, **options))


def test_select_may_be_an_iterator():
    assert_same(label(CHUNKED, select=iter([0, 2])), landbridge.label(GRID, select=[0, 2]))


@pytest.mark.parametrize(
    ("values", "options", "error", "cause"),
    [
        (CHUNKED[0], {}, ValueError, "2-D"),
        (CHUNKED[None], {}, ValueError, "squeeze"),
        (CHUNKED[CHUNKED[:, 0] > 0], {}, ValueError, "compute_chunk_sizes"),
        (CHUNKED.astype(complex), {}, TypeError, "complex"),
        ([[None]], {}, TypeError, "object"),
        (CHUNKED, {"valid": CHUNKED}, TypeError, "boolean"),
        (CHUNKED, {"valid": GRID.T > 0}, ValueError, "shape"),
        (CHUNKED, {"connectivity": 6}, ValueError, "connectivity"),
        (CHUNKED, {"min_diff": 2}, ValueError, "min_diff"),
        (CHUNKED, {"select": 1, "max_diff": 1}, ValueError, "select"),
        (CHUNKED, {"min_cells": -1}, ValueError, "min_cells"),
        (CHUNKED, {"threads": 0}, ValueError, "threads"),
    ],
)
def test_bad_arguments_are_refused_before_computing(values, options, error, cause):
    with pytest.raises(error, match=cause):
        label(values, **options)


@pytest.mark.parametrize(("shape", "dtype"), [((65535, 65537), np.uint32), ((65536, 65536), np.uint64)])
def test_labels_are_wide_enough_for_a_region_in_every_cell(shape, dtype):
    assert label(da.zeros(shape, dtype=bool, chunks=16384)).labels.dtype == dtype


def test_numbers_pass_the_end_of_uint32():
    rule = _dask_blocks.Rule({}, 1, (0, 0), (0, 1), np.dtype(np.uint64), wraps=False)
    chunks = {(0, 0): np.array([[1, 2]]), (0, 1): np.array([[2, 3]])}
    outlines = [_dask_blocks.outline(chunk, None, rule=rule, block_id=at) for at, chunk in chunks.items()]
    whole, merger = _dask_blocks.merge(rule, True, [outlines])
    numberings = _dask_blocks.share(merger, _dask_blocks.begin(whole)._replace(before=np.array([2**40])))
    labels = [
        _dask_blocks.number(chunk, None, numbering, rule, at)
        for (at, chunk), numbering in zip(chunks.items(), numberings, strict=True)
    ]
    np.testing.assert_array_equal(np.hstack(labels), np.array([[1, 2, 2, 3]], np.uint64) + 2**40, strict=True)


class Store:
    """A stored array that counts its readings, and the most chunks that were alive at once."""

    def __init__(self, values):
        self.values, self.shape, self.dtype, self.ndim = values, values.shape, values.dtype, 2
        self.readings, self.alive, self.most_alive = Counter(), weakref.WeakValueDictionary(), 0

    def __getitem__(self, window):
        chunk = self.values[window].copy()
        if chunk.size:
            self.readings[window[0].start, window[1].start] += 1
            self.alive[id(chunk)] = chunk
            self.most_alive = max(self.most_alive, len(self.alive))
        return chunk


PREPARATIONS = {
    "direct": lambda array: array,
    "sliced": lambda array: array[::-1] > 0,
    "split": lambda array: array.rechunk((4, 8)),
    "merged": lambda array: array.rechunk(16),
}


@pytest.mark.parametrize("optimize_graph", [True, False])
@pytest.mark.parametrize("prepare", PREPARATIONS)
def test_chunks_are_read_only_when_computing_then_twice_and_not_held(prepare, optimize_graph):
    store = Store(np.random.default_rng(1).integers(0, 2, (64, 64)))
    found = label(PREPARATIONS[prepare](da.from_array(store, 8, name=False)))
    assert not store.readings
    dask.compute(*found, optimize_graph=optimize_graph)
    assert list(store.readings.values()) == [2] * 64
    assert store.most_alive <= 8


def test_a_chunk_that_changes_between_readings_is_reported():
    store = Store(GRID.copy())

    def overwrite(key, *_):
        if "label-count" in str(key):
            store.values[:] = 0

    with Callback(posttask=overwrite), pytest.raises(ValueError, match="changed between"):
        dask.compute(*label(da.from_array(store, 4, name=False)))


def test_what_tasks_exchange_grows_with_the_side_and_not_the_area():
    def largest_result(side):
        sizes = []
        board = da.from_array(np.indices((side, side)).sum(axis=0) % 2 == 0, 32)
        with Callback(posttask=lambda key, result, *_: sizes.append(sizeof(result))):
            label(board).labels.max().compute()
        return max(sizes)

    assert largest_result(512) < 5 * largest_result(128)


def test_the_graph_grows_linearly():
    def tasks_and_edges_per_chunk(side):
        graph = label(da.zeros((side, side), chunks=1)).labels.dask
        return sum(1 + len(needs) for needs in graph.get_all_dependencies().values()) / side**2

    assert tasks_and_edges_per_chunk(48) < 1.05 * tasks_and_edges_per_chunk(12)


def test_docstring_examples():
    failed, attempted = doctest.testmod(landbridge.dask)
    assert (failed, attempted > 0) == (0, True)
