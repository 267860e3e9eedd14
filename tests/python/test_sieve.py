"""`sieve` on arrays, against GDAL's through rasterio."""

import numpy as np
import pytest
import rasterio
import xarray as xr
from landbridge import label, sieve
from numpy.testing import assert_array_equal
from rasterio import features

SPECKLED = np.array([[1, 1, 0], [1, 0, 1], [1, 1, 1]])


def test_equals_gdal_where_ties_are_everywhere(rng, connectivity):
    changed_cells = further_passes = 0
    for _ in range(150):
        shape = rng.integers(4, 20), rng.choice([4, 9, 63, 64, 65, 130])
        values = rng.integers(0, rng.integers(2, 9), shape, np.uint8)
        if rng.random() < 0.3:
            values = values.repeat(2, axis=rng.integers(2))
        valid = None if rng.random() < 0.5 else rng.random(values.shape) > rng.choice([0.05, 0.4])
        min_cells = int(rng.choice([2, 3, 4, 6, 15]))
        expected = features.sieve(values, min_cells, mask=valid, connectivity=connectivity)
        options = {"connectivity": connectivity, "valid": valid}
        assert_array_equal(sieve(values, min_cells, once=True, **options), expected, strict=True)
        changed_cells += np.count_nonzero(expected != values)
        while (expected != (again := features.sieve(expected, min_cells, mask=valid, connectivity=connectivity))).any():
            expected = again
            further_passes += 1
        assert_array_equal(sieve(values, min_cells, **options), expected, strict=True)
    assert changed_cells > 10_000
    assert further_passes > 30


def test_land_cover(data, connectivity):
    with rasterio.open(data / "nlcd2011.tif") as raster:
        cover = raster.read(1)
    sieved = sieve(cover, 11, once=True, connectivity=connectivity)
    found = np.count_nonzero(sieved != cover), label(sieved, connectivity=connectivity).count
    assert found == {4: (125818, 6030), 8: (56132, 5652)}[connectivity]
    assert_array_equal(sieved, features.sieve(cover, 11, connectivity=connectivity))


@pytest.mark.parametrize("dtype", [bool, np.int8, np.uint64, np.float16, np.float32, np.float64])
def test_the_type_is_kept_and_the_input_left_alone(dtype):
    values = SPECKLED.astype(dtype)
    assert_array_equal(sieve(values, 2), np.ones((3, 3), dtype), strict=True)
    assert_array_equal(values, SPECKLED)


def test_invalid_cells_neither_change_nor_count():
    assert sieve([[9, 9, 9, 1, 2, 2, 9]], 2, nodata=9).tolist() == [[9, 9, 9, 2, 2, 2, 9]]
    assert_array_equal(sieve([[1, 1, np.nan, 2, np.inf]], 2), [[1, 1, np.nan, 2, np.inf]])


def test_a_masked_array_keeps_its_mask_and_fill_value():
    sieved = sieve(np.ma.masked_equal([[9, 1, 2, 2]], 9), 2)
    assert (sieved.tolist(), sieved.fill_value) == ([[None, 2, 2, 2]], 9)


def test_a_data_array_keeps_its_coordinates():
    values = xr.DataArray(SPECKLED, coords={"y": [3, 2, 1], "x": [5, 6, 7]})
    xr.testing.assert_equal(sieve(values, 2), xr.ones_like(values))


@pytest.mark.parametrize(("min_cells", "error"), [(-1, ValueError), (2.5, TypeError)])
def test_a_bad_limit_is_named(min_cells, error):
    with pytest.raises(error, match="min_cells"):
        sieve(SPECKLED, min_cells)
