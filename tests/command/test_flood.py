"""`flood` as a user runs it: on the real data, on a coast that can be worked by hand, and with bad options."""

import json
import re

import geopandas
import numpy as np
import pandas as pd
import pyproj
import pytest
import rasterio
import shapely
from skimage.morphology import reconstruction

# The sea, a beach, a dyke with a polder behind it, a hill, and land beyond a void.
COAST = [[0, 1, 4, -2, 6, -99, 3]]
PLACE = rasterio.Affine(10, 0, 500000, 0, -10, 4100000)


def write(path, values, dtype="int16", *, crs="EPSG:32612", place=PLACE, nodata=-99, scale=1):
    values = np.array(values, dtype)
    with rasterio.open(path, "w", "GTiff", *values.shape[::-1], 1, crs, place, dtype, nodata) as out:
        out.write(values, 1)
        out.scales = [scale]


def read(path):
    with rasterio.open(path) as raster:
        return raster.read(1, masked=True)


@pytest.fixture
def coast(tmp_path):
    write(tmp_path / "coast.tif", COAST)
    return ["flood", "coast.tif"]


def test_the_depressions_of_a_lidar_model(landbridge, data, tmp_path):
    files = ["--out", "filled.tif", "--depth", "depth.tif", "--table", "t.csv", "--polygons", "p.gpkg"]
    found = json.loads(landbridge("flood", data / "lidar-dem.tif", *files, "--curve", "c.csv", "--json").stdout)
    assert (found["depressions"], found["raised_cells"], found["unreached"]) == (102, 72980, 0)
    assert found["raised_volume"] == pytest.approx(450134.38, rel=1e-7)

    heights, filled = read(data / "lidar-dem.tif"), read(tmp_path / "filled.tif")
    seed = heights.copy()
    seed[1:-1, 1:-1] = heights.max()
    np.testing.assert_array_equal(filled, reconstruction(seed, heights, "erosion"), strict=True)
    np.testing.assert_array_equal(read(tmp_path / "depth.tif"), filled.astype(float) - heights)

    table = pd.read_csv(tmp_path / "t.csv")
    assert ",".join(table) == "depression,cells,area,volume,level,depth,x,y,outlet_x,outlet_y"
    assert table["volume"].sum() == pytest.approx(found["raised_volume"])
    with rasterio.open(data / "lidar-dem.tif") as raster:
        floors, outlets = (np.ravel(list(raster.sample(table[[f"{p}x", f"{p}y"]].values))) for p in ("", "outlet_"))
    np.testing.assert_array_equal(outlets, table["level"].astype("float32"))
    np.testing.assert_allclose(outlets.astype(float) - floors, table["depth"])
    polygons = geopandas.read_file(tmp_path / "p.gpkg")
    np.testing.assert_allclose(polygons.area, table["area"])
    assert polygons.is_valid.all()
    curve = pd.read_csv(tmp_path / "c.csv")
    np.testing.assert_array_equal(curve["level"].astype("float32"), np.unique(filled.data))
    assert curve["volume"].iloc[-1] == pytest.approx((heights.max() - heights.astype(float)).sum())


def test_the_sea_rises_on_the_riviera(landbridge, data, tmp_path):
    sea = ["flood", data / "N43E007.hgt", "--site", "7.5,43.2", "--level", "0,1,2,5"]
    levels = json.loads(landbridge(*sea, "--json", "--polygons", "p.gpkg").stdout)["levels"]
    assert [level["cells"] for level in levels] == [1060421, 1061161, 1061770, 1063284]
    assert float(landbridge(*sea).stdout) == levels[-1]["area"]
    polygons = geopandas.read_file(tmp_path / "p.gpkg")
    assert polygons[["level", "total_cells", "total_area", "area"]].values.tolist() == [
        [level[key] for key in ("level", "cells", "area", "added_area")] for level in levels
    ]
    areas = [
        pyproj.Geod(ellps="WGS84").geometry_area_perimeter(shape.segmentize(0.001))[0] for shape in polygons.geometry
    ]
    np.testing.assert_allclose(areas, polygons["area"], rtol=1e-6)


def test_cap_ferrat_is_an_island_above_27_metres(landbridge, data, tmp_path):
    landbridge("flood", data / "N43E007.hgt", "--site", "7.32,43.73", "--falling", "--out", "l.tif")
    with rasterio.open(tmp_path / "l.tif") as raster:
        assert next(raster.sample([(7.333, 43.683)])) == 27
    sites = ["--site", "7.32,43.73", "--site", "7.333,43.683", "--goal", "highest"]
    assert json.loads(landbridge("band", data / "N43E007.hgt", *sites, "--json").stdout)["pass"]["height"] == 27
    steps = landbridge("band", data / "N43E007.hgt", *sites, "--explain").stdout.splitlines()
    assert re.search(r"pass\b.*\b27\b.*\brow\b", steps[-2])
    assert steps[-1] == "385"


@pytest.mark.parametrize("starts", ["--cell 0,0", "--site 500005,4099995", "--select 0", "--sources sea.gpkg"])
def test_a_polder_stays_dry_behind_its_dyke(landbridge, coast, tmp_path, starts):
    sea = shapely.box(499000, 4099000, 500010, 4101000)
    geopandas.GeoSeries([sea], crs="EPSG:32612").to_file(tmp_path / "sea.gpkg")
    files = ["--out", "o.tif", "--depth", "d.tif", "--curve", "c.csv"]
    found = json.loads(landbridge(*coast, *starts.split(), "--level", "0,2.5", *files, "--json").stdout)
    assert found["levels"][1] == {"level": 2.5, "cells": 2, "area": 200, "added_area": 100}
    assert (found["depressions"], found["raised_volume"], found["unreached"]) == (1, 600, 1)
    assert read(tmp_path / "o.tif").tolist() == [[0, 1, 4, 4, 6, None, None]]
    assert read(tmp_path / "d.tif").tolist() == [[2.5, 1.5, None, None, None, None, None]]
    assert (tmp_path / "c.csv").read_text().split() == ["level,cells,area,volume", "0,1,100,0", "2.5,2,200,400"]


def test_a_small_patch_is_no_start(landbridge, tmp_path):
    write(tmp_path / "in.tif", [[0, 0, 4, 0, 1]])
    flood = ["flood", "in.tif", "--select", "..0", "--level", 1]
    assert [landbridge(*flood, *more).stdout for more in ([], ["--min-cells", 2])] == ["400\n", "200\n"]


@pytest.mark.parametrize("scale", [0.5, -0.5])
@pytest.mark.parametrize("way", ["--level 2", "--falling --level -1.5"])
def test_a_scale_changes_nothing(landbridge, tmp_path, scale, way):
    heights = np.array([[0, 1, 1.5, -2, 6, -1, 3], [0, 1, 4, -1, 6, 2, -3]])
    write(tmp_path / "real.tif", heights, "float64")
    write(tmp_path / "stored.tif", heights / scale, scale=scale)
    for name in "real", "stored":
        files = ["--table", f"{name}.csv", "--depth", f"{name}.asc", "--json"]
        (tmp_path / f"{name}.json").write_text(
            landbridge("flood", f"{name}.tif", "--cell", "0,0", *way.split(), *files).stdout
        )
        landbridge("peaks", f"{name}.tif", "--min-prominence", 2, "--table", f"{name}.peaks.csv")
    for ending in "json", "csv", "asc", "peaks.csv":
        assert (tmp_path / f"real.{ending}").read_text() == (tmp_path / f"stored.{ending}").read_text()


def test_a_level_that_adds_nothing_has_an_empty_feature(landbridge, coast, tmp_path):
    for name in "p.gpkg", "p.geojson":
        landbridge(*coast, "--cell", "0,0", "--level", "1,2,4", "--polygons", name)
        shapes = geopandas.read_file(tmp_path / name).geometry
        assert [shape is None or shape.is_empty for shape in shapes] == [False, True, False]


@pytest.mark.parametrize(
    ("options", "answer", "warning"),
    [("--cell 0,4 --level 2", "0", ["start", "above"]), ("--cell 0,4 --falling --level 6", "0", ["start", "below"])],
)
def test_levels_that_will_mislead_are_warned_of(landbridge, coast, options, answer, warning):
    assert landbridge(*coast, *options.split(), naming=warning).stdout == answer + "\n"


@pytest.mark.parametrize(
    ("options", "warning"),
    [("--site 7.32,43.73", "412"), ("--select 400.. --level 0", ""), ("--select 400..", "")],
)
def test_land_that_will_mislead_is_warned_of(landbridge, data, options, warning):
    said = landbridge("flood", data / "N43E007.hgt", "--falling", *options.split()).stderr
    assert warning in said if warning else said == ""


def test_depths_in_tenths_have_one_decimal(landbridge, tmp_path):
    write(tmp_path / "in.tif", [[7, 0, 1]], scale=0.1)
    landbridge("flood", "in.tif", "--cell", "0,0", "--depth", "d.csv")
    assert (tmp_path / "d.csv").read_text() == "0.0,0.7,0.6\n"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--cell 0,5", "nodata"),
        ("--level 1,high", ["--level", "number"]),
        ("--level nan", ["--level", "number"]),
        ("--level 1,,2", ["--level", "number"]),
        ("--select -99", "--nodata none"),
        ("--select 0 --min-cells 2", ["smaller", "--min-cells"]),
        ("--snap 2", ["--snap", "sites"]),
        ("--min-cells 2", ["--min-cells", "--select"]),
        ("--table t.gpkg", ["t.gpkg", ".csv"]),
    ],
)
def test_bad_options_are_refused_with_their_cause(landbridge, coast, options, cause):
    assert landbridge(*coast, *options.split(), code=2, naming=cause).stdout == ""


@pytest.mark.parametrize("command", ["flood", "peaks"])
def test_a_grid_with_no_valid_cell_is_refused(landbridge, tmp_path, command):
    write(tmp_path / "void.tif", [[-99, -99]])
    landbridge(command, "void.tif", code=2, naming=["void.tif", "no valid"])
