"""landbridge.dask.flood equals landbridge.flood, however the heights are chunked."""

import warnings

import dask
import dask.array as da
import landbridge
import numpy as np
import pytest
import xarray as xr
from landbridge import _dask_tasks
from landbridge.dask import flood
from numpy.testing import assert_array_equal


@pytest.fixture(autouse=True)
def one_thread():
    with dask.config.set(scheduler="synchronous"):
        yield


def random_chunks(rng, shape):
    """Uneven, and some of them empty."""
    cuts = [np.sort(rng.integers(0, side + 1, rng.integers(0, 5))) for side in shape]
    return tuple(tuple(np.diff([0, *cut, side]).tolist()) for cut, side in zip(cuts, shape, strict=True))


@pytest.mark.parametrize("seed", range(60))
def test_any_chunks_give_the_same_levels(seed):
    rng = np.random.default_rng(seed)
    shape = tuple(rng.integers(4, 25, 2))
    heights = rng.integers(0, 7, shape).astype(rng.choice(["u1", "i2", ">i4", "u8", "f2", "f4", "f8", "?"]))
    options = {"falling": bool(rng.integers(2)), "connectivity": int(rng.choice([4, 8]))}
    options["drain_voids"] = seed % 3 == 0
    if heights.dtype != bool and rng.integers(2):
        options["nodata"] = 3
    if rng.integers(3) == 0:
        heights = np.ma.MaskedArray(heights, rng.random(shape) < 0.2)
    starts = rng.random(shape) < 0.3 if rng.integers(2) else None
    valid = rng.random(shape) < 0.8 if rng.integers(2) else None
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".* of the starts are on invalid cells")
        expected = landbridge.flood(heights, starts, valid=valid, **options)

    chunked = da.from_array(heights, random_chunks(rng, shape), asarray=False)
    lazy_starts = None if starts is None else da.from_array(starts, 7)
    found = flood(chunked, lazy_starts, valid=valid, **options)
    assert (found.level.dtype, found.level.chunks) == (expected.level.dtype, chunked.chunks)
    level, reached = dask.compute(*found)
    assert_array_equal(np.ma.getdata(level), np.ma.getdata(expected.level), strict=True)
    assert_array_equal(np.ma.getmaskarray(level), np.ma.getmaskarray(expected.level))
    assert_array_equal(reached, expected.reached, strict=True)


def test_the_pyrenees_with_their_voids(data):
    heights = np.fromfile(data / "N42E001.hgt", ">i2").reshape(1201, 1201)
    level = flood(da.from_array(heights, (300, 170)), nodata=-32768).level.compute()
    assert_array_equal(level, landbridge.flood(heights, nodata=-32768).level)
    assert (level > heights).sum() == 15354


@pytest.mark.parametrize("chunks", [1, 2, 3, 7])
def test_a_void_drains_only_if_it_reaches_the_border_through_any_chunks(chunks):
    heights = np.full((7, 7), 9)
    heights[1:6, 1:6] = 4
    heights[2:5, 2:5] = heights[3, 5] = -1
    assert flood(da.from_array(heights, chunks), nodata=-1).level[1, 1].compute() == 9
    heights[3, 6] = -1
    assert flood(da.from_array(heights, chunks), nodata=-1).level[1, 1].compute() == 4


@pytest.mark.parametrize("chunks", [1, 2, 4])
def test_a_seam_is_no_rim(chunks):
    heights = da.from_array([[9, 9, 9, 7], [1, 9, 9, 2], [9, 9, 9, 9]], chunks)
    world = xr.DataArray(heights, {"lat": [10, 0, -10], "lon": [-135, -45, 45, 135]})
    assert flood(world, connectivity=4).level.values[1].tolist() == [7, 9, 9, 7]


def test_a_data_array_keeps_its_coordinates():
    heights = xr.DataArray([[9, 9, 9], [9, 1, 9], [9, 4, 9]], coords={"y": [3, 2, 1], "x": [5, 6, 7]})
    found = flood(heights.chunk(2))
    assert found.level.chunks == ((2, 1), (2, 1))
    assert found.level.compute().sel(y=2, x=6) == 4


def test_nothing_is_read_until_it_is_computed_and_then_each_chunk_twice():
    readings = []

    def read(chunk, block_id=None):
        readings.append(block_id)
        return chunk

    found = flood(da.ones((4, 4), chunks=2).map_blocks(read, meta=np.empty((0, 0))))
    assert readings == []
    dask.compute(*found)
    assert sorted(readings) == sorted(2 * [(0, 0), (0, 1), (1, 0), (1, 1)])


def test_bad_arguments_are_refused_at_once_and_bad_cells_when_computed():
    heights = da.ones((4, 4), chunks=2)
    with pytest.raises(ValueError, match="connectivity"):
        flood(heights, connectivity=6)
    with pytest.raises(TypeError, match=r"starts.*boolean"):
        flood(heights, heights)
    with pytest.raises(ValueError, match=r"starts.*shape"):
        flood(heights, np.ones((2, 2), bool))
    with pytest.raises(ValueError, match=r"start.*valid"):
        flood(heights, heights < 0).level.compute()
    with pytest.raises(ValueError, match="no valid cell"):
        flood(heights, nodata=1).level.compute()


@pytest.mark.parametrize("version", ["2024.12.1", "2027.1.0", "0+unknown"])
def test_an_untested_dask_gets_a_warning(version):
    with pytest.warns(UserWarning, match=r"Dask 2025\.1"):
        _dask_tasks._check(version)
