"""The real rasters, read as a user would. The figures were computed with SciPy and OpenCV."""

import numpy as np
import pytest
import rasterio
from landbridge import band, label, settle, spread
from numpy.testing import assert_array_equal
from scipy import ndimage
from skimage import measure


def read(path):
    with rasterio.open(path) as raster:
        return raster.read(1, masked=True), raster.res[::-1]


@pytest.fixture
def pyrenees(data):
    return np.memmap(data / "N42E001.hgt", ">i2", "r", shape=(1201, 1201))


def test_land_cover_labels(data, connectivity, structure):
    cover, _ = read(data / "nlcd2011.tif")
    assert_array_equal(label(cover == 42, connectivity=connectivity).labels, ndimage.label(cover == 42, structure)[0])
    labels, count = label(cover, connectivity=connectivity)
    assert count == {4: 55191, 8: 18076}[connectivity]
    assert_array_equal(labels, measure.label(cover.data, connectivity=connectivity // 4))


def test_height_labels(pyrenees, connectivity, regions):
    labels, count = label(pyrenees, max_diff=10, nodata=-32768, connectivity=connectivity)
    assert count == {4: 594212, 8: 327880}[connectivity]
    assert_array_equal(labels, regions(pyrenees, pyrenees != -32768, 0, 10))


def test_settle(pyrenees):
    found = settle(pyrenees, 5, 20, nodata=-32768)
    assert (found.rounds, found.total_before, found.total_after) == (290, 1969219669, 1968224177)


def test_bands(data, pyrenees):
    lon, lat = np.loadtxt(data / "andorra-towns.csv", delimiter=",", skiprows=1, usecols=(1, 2), encoding="utf-8").T
    with rasterio.open(data / "N42E001.hgt") as raster:
        found = band(pyrenees, list(map(raster.index, lon, lat)), nodata=raster.nodata)
    assert (found.low, found.high) == (922, 2106)
    found = band(read(data / "lidar-dem.tif")[0], [(20, 20), (380, 380)])
    assert (found.low, found.high) == pytest.approx((396.28323, 404.17111))


def test_forest_spreads(data):
    cover, size = read(data / "nlcd2011.tif")
    costs = np.zeros(256)
    classes, costs_of_classes = np.loadtxt(data / "nlcd-costs.csv", int, delimiter=",", skiprows=1).T
    costs[classes] = costs_of_classes
    for options, expected in [
        ({}, (1, 154, 21988)),
        ({"barrier": np.isin(cover, [11, 21, 22, 23, 24])}, (5, 199, 22525)),
        ({"metric": "straight"}, (1, 3928.6467, 364385.30)),
        ({"cost": costs[cover], "squeeze": True}, (1, 10233.362, 863907.18)),
    ]:
        found = spread(cover == 41, cell_size=size, **options)
        assert (found.groups, found.longest_link, found.total_length) == pytest.approx(expected, rel=1e-5)


def test_population(data):
    people, _ = read(data / "afripop2020.tif")
    assert label(people, select=[(300, None)], connectivity=8).count == 476
    for found in (spread(people >= 300), spread(people.data, select=[(300, None)], nodata=-3.4e38)):
        assert (found.sources, found.groups, found.years) == (545, 3, None)
