"""`drain` as a user runs it: on raw tiles, and on valleys that can be worked by hand."""

import json

import geopandas
import numpy as np
import pandas as pd
import pytest
import rasterio
from PIL import Image
from small_maps import PLACE, cells, read, save
from watched import with_summary

VALIRA = ["--site", "1.4913,42.4637"]
# Two brooks that meet, and leave to the south.
FORK = np.array(
    [
        [90, 90, 90, 90, 90],
        [90, 40, 80, 40, 90],
        [90, 80, 30, 80, 90],
        [90, 80, 20, 80, 90],
        [90, 90, 10, 90, 90],
    ],
    "int16",
)


@pytest.fixture
def drain(landbridge):
    return lambda *flags: json.loads(landbridge("drain", *flags, "--json").stdout)


def test_the_valira(drain, landbridge, data, tmp_path):
    drain(data / "N42E001.hgt", *VALIRA, "--snap", 5, "--polygons", "c.gpkg")
    found = geopandas.read_file(tmp_path / "c.gpkg")
    assert found["area"][0] == pytest.approx(433e6, rel=0.01)
    assert found.to_crs("EPSG:3035").area[0] == pytest.approx(found["area"][0], rel=0.004)
    assert found["cut_short"][0] == 0
    landbridge("drain", data / "N42E001.hgt", "--site", "1.4938,42.4637", naming="--snap")


def test_tiles_with_voids_give_catchments_and_a_network(drain, data, tmp_path):
    tiles = [data / "N41E001.hgt.zip", data / "N42E001.hgt"]
    found = drain(*tiles, "--min-area", "20km2", "--polygons", "all.gpkg", "--streams", "all.gpkg")
    catchments, streams = (geopandas.read_file(tmp_path / "all.gpkg", layer=name) for name in ("polygons", "streams"))
    assert (len(catchments), len(streams)) == (found["catchments"], found["streams"])
    assert catchments["area"].is_monotonic_decreasing
    assert catchments["area"].min() >= 20e6
    assert streams["area"].min() >= 20e6
    streams = streams.set_index("stream")
    upper = streams.dropna(subset="downstream")
    lower = streams.loc[upper["downstream"]]
    assert [line.coords[-1] for line in upper.geometry] == [line.coords[0] for line in lower.geometry]
    assert (lower["order"].to_numpy() >= upper["order"].to_numpy()).all()
    assert list(streams.to_crs("EPSG:25831").length) == pytest.approx(list(streams["length"]), rel=0.005)


def test_a_fork(drain, tmp_path):
    save(tmp_path / "fork.tif", FORK)
    drain("fork.tif", "--min-area", "5ha", "--streams", "s.csv", "--directions", "d.tif", "--accumulation", "a.tif")
    assert (tmp_path / "s.csv").read_text().splitlines()[0] == "stream,downstream,order,length,drop,area"
    streams = pd.read_csv(tmp_path / "s.csv")
    assert streams[["order", "drop"]].to_numpy().tolist() == [[1, 10], [1, 10], [2, 20]]
    assert list(streams["length"]) == pytest.approx([100 * 2**0.5] * 2 + [200])
    assert read(tmp_path / "d.tif")[0][1:, 1:4].tolist() == [[2, 4, 8], [1, 4, 16], [1, 4, 16], [1, 0, 16]]
    assert read(tmp_path / "a.tif")[0][4, 2] == 25 * 100**2


def test_codes_keep_to_the_compass_on_a_map_that_is_upside_down(drain, tmp_path):
    save(tmp_path / "fork.tif", FORK[::-1], rasterio.Affine(100, 0, 500000, 0, 100, 4099500))
    drain("fork.tif", "--directions", "d.tif")
    assert read(tmp_path / "d.tif")[0][3, 1:4].tolist() == [2, 4, 8]


def test_sites_keep_their_numbers_and_names(landbridge, tmp_path):
    save(tmp_path / "fork.tif", FORK)
    (tmp_path / "sites.csv").write_text("name,row,col\nmouth,4,2\nlost,9,9\nbrook,1,1\n")
    sites = ["drain", "fork.tif", "--sites", "sites.csv", "--table", "t.csv", "--out", "c.tif"]
    landbridge(*sites, code=2, naming="outside the map")
    assert landbridge(*sites, "--skip-invalid").stdout == "2\n"
    table, labels = pd.read_csv(tmp_path / "t.csv", keep_default_na=False), read(tmp_path / "c.tif")[0]
    assert list(table) == ["catchment", "name", "cells", "area", "total_area", "x", "y", "downstream", "cut_short"]
    assert table[["catchment", "name", "downstream"]].to_numpy().tolist() == [[1, "mouth", ""], [3, "brook", "1"]]
    assert list(table["cells"]) == [(labels == 1).sum(), (labels == 3).sum()]
    assert table["total_area"][0] == table["area"].sum() == 25 * 100**2


def test_snapping_takes_the_largest_stream_within_reach(landbridge, tmp_path):
    save(tmp_path / "fork.tif", FORK)
    landbridge("drain", "fork.tif", *cells((2, 1)), "--snap", 1, naming="to row 2, column 2")
    landbridge("drain", "fork.tif", *cells((3, 1), (4, 1)), "--snap", 2, naming="share a cell")


def test_a_weight_on_a_coarser_grid_keeps_its_sum(drain, landbridge, tmp_path):
    save(tmp_path / "fork.tif", FORK)
    save(tmp_path / "rain.tif", [[50.0]], PLACE * rasterio.Affine.scale(5))
    drain("fork.tif", "--weight", "rain.tif", "--accumulation", "a.tif")
    assert read(tmp_path / "a.tif")[0][[0, 4], [0, 2]] == pytest.approx([2, 50])
    landbridge("drain", "fork.tif", "--weight", "rain.tif", code=2, naming="--accumulation")


def test_streams_end_at_the_sea(drain, landbridge, data, tmp_path):
    landbridge("drain", data / "N43E007.hgt", "--site", "7.5,43.2", code=2, naming="in the sea")
    found = drain(data / "N43E007.hgt", "--directions", "d.tif")
    with rasterio.open(tmp_path / "d.tif") as raster:
        codes = raster.read(1, masked=True)
    assert codes.mask[-1].all()
    assert 0.7 < found["sea_cells"] / codes.size <= codes.mask.mean() < 0.8


def test_a_deep_depression_stays_a_sink(drain, data):
    assert [drain(data / "lidar-dem.tif", "--keep-depth", depth)["sinks"] > 0 for depth in (2, 100)] == [True, False]


def test_the_picture_has_streams(landbridge, data, tmp_path):
    landbridge("drain", data / "lidar-dem.tif", "--picture", "p.png")
    assert 0.002 < (np.array(Image.open(tmp_path / "p.png").convert("RGB")) == (12, 66, 184)).all(axis=2).mean() < 0.05


def test_flood_leaves_shallow_depressions_out(landbridge, data, tmp_path):
    assert landbridge("flood", data / "lidar-dem.tif", "--table", "all.csv", "--out", "all.npy").stdout == "102\n"
    deep = ["--min-depth", 0.1, "--table", "deep.csv", "--out", "deep.npy"]
    assert landbridge("flood", data / "lidar-dem.tif", *deep).stdout == "12\n"
    whole, deep = (pd.read_csv(tmp_path / name).drop(columns="depression") for name in ("all.csv", "deep.csv"))
    pd.testing.assert_frame_equal(deep, whole.query("depth >= 0.1").reset_index(drop=True))
    assert (tmp_path / "deep.npy").read_bytes() == (tmp_path / "all.npy").read_bytes()


def test_flood_from_one_site_points_here(landbridge, data):
    assert "use drain" in with_summary(landbridge, "flood", data / "lidar-dem.tif", *cells((20, 20)))[1]
