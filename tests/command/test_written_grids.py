"""GDAL reads each written grid with the right values, in the right place."""

import numpy as np
import pandas as pd
import pyproj
import pytest
import rasterio
from rasterio.windows import Window
from scipy import ndimage

SELECTIONS = [
    ("nlcd2011.tif", 41, 41),
    ("lidar-dem.tif", 390, 395),
    ("zion-srtm.tif", 1500, 1800),
    ("afripop2020.tif", 300, 100000),
    ("N42E001.hgt", 2500, 4000),
]


def regions(values, low, high):
    return ndimage.label(((values >= low) & (values <= high)).filled(False))[0]


def assert_same_place(written, source, transform):
    np.testing.assert_allclose(written.transform[:6], transform[:6], rtol=1e-12)
    if written.driver == "GTiff":
        assert written.crs.to_wkt() == source.crs.to_wkt()
    else:
        # A .prj names things differently, so compare where it puts a point.
        convert = pyproj.Transformer.from_crs(written.crs, source.crs, always_xy=True)
        point = written.xy(0, 0)
        assert convert.transform(*point) == pytest.approx(point, rel=1e-10)


@pytest.mark.parametrize("out", ["out.tif", "out.asc"])
@pytest.mark.parametrize(("name", "low", "high"), SELECTIONS)
def test_labels(landbridge, data, tmp_path, name, low, high, out):
    landbridge("label", data / name, "--select", f"{low}..{high}", "--out", out)
    with rasterio.open(data / name) as source, rasterio.open(tmp_path / out) as written:
        expected = regions(source.read(1, masked=True), low, high)
        assert expected.max() > 1
        np.testing.assert_array_equal(written.read(1), expected)
        assert written.nodata == 0
        assert_same_place(written, source, source.transform)
        if out == "out.tif":
            assert written.profile["tiled"]
            assert written.compression is not None


@pytest.mark.parametrize("out", ["out.tif", "out.asc"])
@pytest.mark.parametrize(("name", "low", "high"), SELECTIONS)
def test_window(landbridge, data, tmp_path, name, low, high, out):
    window = Window(col_off=130, row_off=70, width=200, height=270)
    with rasterio.open(data / name) as source:
        bounds = ",".join(map(str, source.window_bounds(window)))
        flags = ["--bounds", bounds, "--select", f"{low}..{high}", "--out", out]
        landbridge("label", data / name, *flags)
        expected = regions(source.read(1, window=window, masked=True), low, high)
        with rasterio.open(tmp_path / out) as written:
            np.testing.assert_array_equal(written.read(1), expected)
            assert_same_place(written, source, source.window_transform(window))


@pytest.mark.parametrize("out", ["out.tif", "out.asc", "out.npy", "out.csv"])
@pytest.mark.parametrize("name", ["N42E001.hgt", "afripop2020.tif"])
def test_values_and_voids_survive(landbridge, data, tmp_path, name, out):
    # Only equal neighbours join, so the grid is written as it was read.
    landbridge("settle", data / name, "--max-diff", 0, "--out", out)
    with rasterio.open(data / name) as source:
        expected = source.read(1, masked=True)
        if out == "out.npy":
            found = np.load(tmp_path / out)
            assert found.dtype == expected.dtype
            found = np.ma.masked_equal(np.ma.masked_invalid(found), source.nodata)
        elif out == "out.csv":
            found = np.ma.masked_invalid(pd.read_csv(tmp_path / out, header=None))
        else:
            with rasterio.open(tmp_path / out) as written:
                found = written.read(1, masked=True)
                assert written.nodata == pytest.approx(source.nodata)
                assert_same_place(written, source, source.transform)
    assert expected.mask.any()
    np.testing.assert_array_equal(found.mask, expected.mask)
    np.testing.assert_array_equal(found.compressed().astype(expected.dtype), expected.compressed())


def test_straight_distance_on_oblong_cells(landbridge, data, tmp_path):
    flags = ["--metric", "straight", "--distance", "far.tif", "--out", "owner.tif"]
    landbridge("spread", data / "nlcd2011.tif", "--select", 41, *flags)
    with rasterio.open(data / "nlcd2011.tif") as source:
        forest, (width, height) = source.read(1) == 41, source.res
    expected = ndimage.distance_transform_edt(~forest, sampling=(height, width))
    with rasterio.open(tmp_path / "far.tif") as written:
        np.testing.assert_allclose(written.read(1), expected, rtol=1e-9)
    with rasterio.open(tmp_path / "owner.tif") as written:
        patches = ndimage.label(forest, np.ones((3, 3)))[0]
        np.testing.assert_array_equal(written.read(1)[forest], patches[forest])


@pytest.mark.parametrize("out", ["far.tif", "far.asc"])
def test_cells_out_of_reach_are_nodata(landbridge, tmp_path, out):
    header = "ncols 4\nnrows 1\nxllcorner 10\nyllcorner 20\ncellsize 5\n"
    (tmp_path / "map.asc").write_text(header + "1 0 9 0\n")
    landbridge("spread", "map.asc", "--select", 1, "--barrier", 9, "--distance", out)
    with rasterio.open(tmp_path / out) as written:
        assert written.read(1, masked=True).tolist() == [[0, 5, None, None]]
