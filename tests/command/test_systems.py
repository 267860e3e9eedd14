"""Coordinate systems through the command, against pyproj and GDAL. scripts/sweep-systems tries every EPSG code."""

import json
import random

import numpy as np
import pandas as pd
import pyproj
import pytest
import rasterio
from pyproj.enums import PJType
from rasterio.transform import Affine

GEOD = pyproj.Geod(ellps="WGS84")
ENDS = ("--cell", "0,0", "--cell", "0,2")
KINDS = [PJType.PROJECTED_CRS, PJType.GEOGRAPHIC_2D_CRS]
SEEDED = random.Random(1).sample(sorted({int(crs.code) for crs in pyproj.database.query_crs_info("EPSG", KINDS)}), 12)
# Shifted datums, a new code, grads, odd axes and units, and the rarer projections.
AWKWARD = [2100, 7855, 27572, 5513, 2065, 5514, 8044, 3167, 2053, 2056, 8857, 6247, 27200, 3031, 3857]
# A shift that turns the longitudes, and geographic systems that GDAL misreads as text in a GeoTIFF.
AWKWARD += [5169, 4806, 4901]


def middle(crs):
    west, south, east, north = crs.area_of_use.bounds
    return (west + ((east - west) % 360 or 360) * 0.45 + 180) % 360 - 180, (south + north) / 2


def save(path, crs, lon_lat, metres=20):
    """Three cells in a row, the first centred on a longitude and latitude."""
    crs = pyproj.CRS(crs)
    x, y = pyproj.Transformer.from_crs(4326, crs, always_xy=True).transform(*lon_lat)
    size = metres / (1e5 if crs.is_geographic else crs.axis_info[0].unit_conversion_factor)
    transform = Affine(size, 0, x - size / 2, 0, -size, y + size / 2)
    with rasterio.open(path, "w", None, 3, 1, 1, crs.to_wkt(), transform, "uint8") as file:
        file.write(np.ones((1, 1, 3), "uint8"))


def metres_apart(one, other):
    return GEOD.inv(*one, *other)[2]


@pytest.fixture
def start(landbridge, tmp_path):
    """The longitude and latitude of the first cell, and the warnings."""

    def run(name):
        done = landbridge("band", name, *ENDS, "--route", "route.geojson")
        route = json.loads((tmp_path / "route.geojson").read_text())
        return route["features"][0]["geometry"]["coordinates"][0], done.stderr

    return run


@pytest.mark.parametrize(("name", "out"), [("in.tif", "out.asc"), ("in.asc", "out.tif")])
@pytest.mark.parametrize("code", AWKWARD + SEEDED)
def test_points_land_in_and_out(landbridge, start, tmp_path, code, name, out):
    lon_lat = middle(pyproj.CRS(code))
    save(tmp_path / name, code, lon_lat)
    found, warnings = start(name)
    allowed = 1000 if "hundreds of" in warnings else 100 if "tens of" in warnings else 1
    assert metres_apart(found, lon_lat) < allowed

    save(tmp_path / name, code, lon_lat, metres=max(20, 2 * allowed))
    (tmp_path / "site.csv").write_text("lon,lat\n{},{}\n".format(*lon_lat))
    landbridge("spread", name, "--sites", "site.csv", "--table", "table.csv", "--out", out)
    assert pd.read_csv(tmp_path / "table.csv").loc[0, "col"] == 0
    with rasterio.open(tmp_path / out) as written:
        to_globe = pyproj.Transformer.from_crs(written.crs.to_wkt(version="WKT2_2019"), 4326, always_xy=True)
        assert metres_apart(to_globe.transform(*written.xy(0, 0)), lon_lat) < 10


@pytest.mark.parametrize(
    ("crs", "lon_lat", "is_rough"),
    [
        (2100, (24, 38), False),
        (7855, (148.5, -34.8), False),
        (27700, (-2, 53), False),
        (4267, (-102, 20), True),
        (26714, (-99, 38), False),
        ("+proj=utm +zone=31 +ellps=intl", (3, 45), True),
    ],
)
def test_only_a_rough_datum_is_warned_of(start, tmp_path, crs, lon_lat, is_rough):
    save(tmp_path / "in.tif", crs, lon_lat)
    assert ("may be off" in start("in.tif")[1]) == is_rough


@pytest.mark.parametrize(
    ("code", "lon_lat"),
    [(26714, (-100.17, 49.93)), (26791, (-96.79, 49.15)), (3771, (-110.66, 49.45)), (29169, (-70.71, 7.58))],
)
def test_rival_shifts_are_warned_of(start, tmp_path, code, lon_lat):
    save(tmp_path / "in.tif", code, lon_lat)
    with rasterio.open(tmp_path / "in.tif") as file:
        by_pyproj = pyproj.Transformer.from_crs(code, 4326, always_xy=True).transform(*file.xy(0, 0))
    found, warnings = start("in.tif")
    assert 10 < metres_apart(found, by_pyproj) < 100
    assert "tens of metres" in warnings


@pytest.mark.parametrize("code", [9311, 4806, 4901, 5132])
def test_an_esri_prj_that_gdal_would_misread_is_written_as_its_code(landbridge, tmp_path, code):
    save(tmp_path / "in.asc", code, middle(pyproj.CRS(code)))
    (tmp_path / "in.prj").write_text(pyproj.CRS(code).to_wkt("WKT1_ESRI"))
    landbridge("spread", "in.asc", "--cell", "0,0", "--out", "out.tif")
    with rasterio.open(tmp_path / "out.tif") as written:
        assert written.crs.to_wkt().endswith(f'AUTHORITY["EPSG","{code}"]]')


ATLAS = pyproj.CRS(9311).to_wkt("WKT1_ESRI")
MOVED_ATLAS = ATLAS.replace("-100.0", "-101.0")
PACIFIC = pyproj.CRS(3857).to_wkt("WKT1_ESRI").replace('"Central_Meridian",0.0', '"Central_Meridian",150.0')
ALBERS_KEYWORDS = """Projection ALBERS\nDatum NAD83\nUnits METERS\nParameters
 29 30 0.0 /* 1st standard parallel\n 45 30 0.0\n-96 0 0.0\n 23 0 0.0\n0.0 /* false easting\n0.0\n"""


@pytest.mark.parametrize(
    ("prj", "crs", "lon_lat"),
    [
        ("Projection    GEOGRAPHIC\nDatum         WGS84\nUnits         DD\nParameters\n", 4326, (10, 60)),
        ("Projection UTM\r\nZone -33\r\nDatum WGS84\r\nUnits METERS\r\nParameters\r\n", 32733, (15, -20)),
        ("Projection STATEPLANE\nFipszone 3104\nDatum NAD83\nUnits FEET\nParameters\n", 2263, (-74, 40.7)),
        (ALBERS_KEYWORDS, 5070, (-100, 40)),
        (pyproj.CRS(2100).to_wkt().replace(',ID["EPSG",2100]', ""), 2100, (24, 38)),
        (pyproj.CRS(7405).to_wkt(pretty=True), 27700, (-2, 53)),
        (PACIFIC, "+proj=webmerc +lon_0=150 +datum=WGS84", (154.5, 10)),
        (ATLAS, 9311, (-110, 33)),
        (MOVED_ATLAS, MOVED_ATLAS, (-110, 33)),
    ],
    ids=["keywords", "UTM south", "state plane", "Albers", "WKT2", "compound", "Pacific Mercator", "sphere", "moved"],
)
def test_other_spellings_of_a_prj(start, tmp_path, prj, crs, lon_lat):
    save(tmp_path / "in.asc", crs, lon_lat)
    (tmp_path / "in.prj").write_text(prj)
    assert metres_apart(start("in.asc")[0], lon_lat) < 1


@pytest.mark.parametrize("name", ["urn:ogc:def:crs,crs:EPSG::27700,crs:EPSG::5701", "EPSG:27700+5701", "EPSG:7405"])
def test_sites_in_a_compound_system(landbridge, tmp_path, name):
    save(tmp_path / "in.tif", 32630, (-2, 53))
    point = pyproj.Transformer.from_crs(4326, 27700, always_xy=True).transform(-2, 53)
    site = {"type": "Point", "coordinates": point, "crs": {"type": "name", "properties": {"name": name}}}
    (tmp_path / "site.geojson").write_text(json.dumps(site))
    landbridge("spread", "in.tif", "--sites", "site.geojson", "--table", "table.csv")
    assert pd.read_csv(tmp_path / "table.csv").loc[0, "col"] == 0
