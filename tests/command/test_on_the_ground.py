"""Lengths and areas on distorted maps and on other planets, and the seam of a world map."""

import csv
import json

import numpy as np
import pyogrio
import pyproj
import pytest
import rasterio
from rasterio.transform import from_origin

pytestmark = pytest.mark.usefixtures("faults")


def near(expected):
    return pytest.approx(expected, rel=0.003)


def write(path, values, crs, transform, nodata=None):
    profile = {"count": 1, "dtype": values.dtype, "crs": crs, "transform": transform, "nodata": nodata}
    with rasterio.open(path, "w", "GTiff", *values.shape[::-1], **profile) as file:
        file.write(values, 1)


def rows_of(path):
    return list(csv.DictReader(path.open()))


@pytest.mark.parametrize("metric", ["straight", "cost"])
@pytest.mark.parametrize(
    ("name", "cell", "length"),
    [("north", "10,0", 5008), ("tropic", "10,0", 9534), ("modis", "10,0", 17881), ("planet", "0,10", 59275)],
)
def test_a_length_is_on_the_ground(landbridge, metric, name, cell, length):
    done = landbridge("spread", f"{name}.tif", "--cell", "0,0", "--cell", cell, "--metric", metric)
    assert float(done.stdout) == pytest.approx(length, rel=2e-4)
    assert "warning" not in done.stderr


def test_an_area_is_on_the_ground(landbridge, tmp_path):
    landbridge("label", "north.tif", "--table", "t.csv")
    assert float(rows_of(tmp_path / "t.csv")[0]["area"]) == pytest.approx(30.39e6, rel=2e-4)
    assert [landbridge("label", "north.tif", "--min-area", area).stdout for area in ("30km2", "31km2")] == [
        "1\n",
        "0\n",
    ]
    landbridge("label", "north.tif", "--table", "t.csv", "--crs", "none")
    assert float(rows_of(tmp_path / "t.csv")[0]["area"]) == 121e6


@pytest.mark.parametrize(
    ("crs", "centre"),
    [
        ("EPSG:3413", (-40, 50)),
        ("EPSG:3031", (20, -45)),
        ("EPSG:6933", (100, 65)),
        ("EPSG:3035", (60, 30)),
        ("EPSG:4087", (-70, -50)),
        ("EPSG:3395", (175, 70)),
        ("EPSG:8857", (140, -35)),
        ("ESRI:54009", (-120, 55)),
        ("ESRI:54030", (130, 60)),
        ("ESRI:54003", (100, 50)),
        ("EPSG:2263", (-100, 10)),
    ],
)
def test_other_projections_agree_with_geodesics(landbridge, tmp_path, crs, centre):
    to_map = pyproj.Transformer.from_crs("EPSG:4326", crs, always_xy=True)
    transform = from_origin(*to_map.transform(*centre), 4000, 3000)
    write(tmp_path / "map.tif", np.ones((40, 50), np.uint8), crs, transform)

    def lon_lat(cols, rows):
        return to_map.transform(*(transform @ (np.array(cols), np.array(rows))), direction="INVERSE")

    earth = pyproj.Geod(ellps="WGS84")
    found = landbridge("spread", "map.tif", "--cell", "3,2", "--cell", "37,44")
    assert float(found.stdout) == near(earth.line_length(*lon_lat([2.5, 44.5], [3.5, 37.5])))
    landbridge("label", "map.tif", "--table", "t.csv")
    (region,) = rows_of(tmp_path / "t.csv")
    area, perimeter = earth.polygon_area_perimeter(
        *lon_lat([0, 25, 50, 50, 50, 25, 0, 0], [0, 0, 0, 20, 40, 40, 40, 20])
    )
    assert (float(region["area"]), float(region["perimeter"])) == (near(abs(area)), near(perimeter))


def test_a_projection_that_cannot_be_converted_is_refused_where_it_may_mislead(landbridge, tmp_path):
    for name, crs in [("eckert.tif", "ESRI:54012"), ("winkel.tif", "ESRI:54042")]:
        write(tmp_path / name, np.ones((4, 5), np.uint8), crs, from_origin(9e6, 5e6, 1000, 1000))
        sites = [name, "--cell", "0,0", "--cell", "3,0"]
        assert "--crs none" in landbridge("spread", *sites, code=2).stderr
        assert landbridge("spread", *sites, "--crs", "none").stdout == "3000\n"
    assert "--crs none" in landbridge("label", "winkel.tif", "--table", "t.csv", code=2).stderr
    landbridge("label", "eckert.tif", "--table", "t.csv")
    assert float(rows_of(tmp_path / "t.csv")[0]["area"]) == 20e6


def test_a_window_is_measured_as_the_whole_raster_is(landbridge, tmp_path):
    write(tmp_path / "tall.tif", np.ones((300, 10), np.uint8), "EPSG:3857", from_origin(0, 3e6, 1e4, 1e4))
    found = landbridge("spread", "tall.tif", "--bounds", "0,0,1e5,1e5", "--cell", "0,0", "--cell", "9,0")
    assert float(found.stdout) == pytest.approx(89_392, rel=2e-4)


def test_what_may_be_degrees_is_refused_where_lengths_count(landbridge):
    sites = ["degrees.tif", "--cell", "0,0", "--cell", "0,10"]
    for command in [["spread", *sites], ["network", *sites], ["label", "degrees.tif", "--min-area", "1"]]:
        refusal = landbridge(*command, code=2).stderr
        assert "--crs EPSG:4326" in refusal
        assert "--crs none" in refusal
    assert float(landbridge("spread", *sites, "--crs", "none").stdout) == pytest.approx(0.1)
    assert float(landbridge("spread", *sites, "--crs", "EPSG:4326").stdout) == pytest.approx(5560, abs=1)
    assert landbridge("spread", *sites, "--metric", "steps").stdout == "5\n"
    assert landbridge("label", "degrees.tif").stdout == "1\n"
    filled = json.loads(landbridge("flood", "degrees.tif", "--out", "filled.tif", "--json").stdout)
    assert (filled["depressions"], filled["raised_area"]) == (0, None)
    assert "--crs none" in landbridge("flood", "degrees.tif", "--table", "t.csv", code=2).stderr


def test_a_mean_is_weighted_by_area(landbridge, data, tmp_path):
    landbridge("label", data / "afripop2020.tif", "--select", "0..", "--table", "t.csv")
    continent = max(rows_of(tmp_path / "t.csv"), key=lambda region: int(region["cells"]))
    assert float(continent["mean"]) == pytest.approx(40.3, abs=0.05)


def test_a_world_map_has_no_east_or_west_edge(landbridge):
    assert landbridge("label", "world.tif", "--select", "1..").stdout == "1\n"
    assert landbridge("label", "world.tif", "--select", "1..", "--bounds=-180,-15,180,5").stdout == "1\n"
    assert landbridge("band", "world.tif", "--cell", "1,0", "--cell", "1,35").stdout == "30\n"
    sites = ["world.tif", "--cell", "1,1", "--cell", "1,34", "--json"]
    for metric, length in [("cost", 3_335_852), ("straight", 3_335_852), ("steps", 3)]:
        assert json.loads(landbridge("spread", *sites, "--metric", metric).stdout)["longest_link"] == near(length)


def test_settling_pools_across_the_seam(landbridge, tmp_path):
    values = np.array([[10, 90, 0, 20]], np.int16)
    write(tmp_path / "ring.tif", values, "EPSG:4326", from_origin(0, 10, 90, 20))
    landbridge("settle", "ring.tif", "--min-diff", "5", "--max-diff", "10", "--out", "settled.csv")
    assert (tmp_path / "settled.csv").read_text().split() == ["15,90,0,15"]


def test_a_mercator_map_of_the_world_has_a_seam_too(landbridge, tmp_path):
    values = np.zeros((8, 16), np.uint8)
    values[3, [0, -1]] = 1
    half = 20_037_508.342789244
    write(tmp_path / "web.tif", values, "EPSG:3857", from_origin(-half, half / 2, half / 8, half / 8))
    assert landbridge("label", "web.tif", "--select", "1").stdout == "1\n"


def test_a_link_across_the_seam_is_drawn_the_short_way(landbridge, tmp_path):
    for name in ("links.gpkg", "links.geojson"):
        landbridge("spread", "world.tif", "--cell", "1,1", "--cell", "1,34", "--metric", "cost", "--links", name)
        assert pyogrio.read_dataframe(tmp_path / name).geometry[0].length == pytest.approx(30)
