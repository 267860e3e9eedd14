"""Shapefiles and GeoPackages as people really save them."""

import json
import sqlite3
from contextlib import closing

import geopandas
import numpy as np
import pandas as pd
import pyogrio
import pytest
import rasterio
import shapely
from rasterio.features import rasterize
from rasterio.transform import Affine
from shapely import Point, box

CRS = "EPSG:32631"
TRANSFORM = Affine(10, 0, 500_000, 0, -10, 4_700_200)
NAMES = ["Llívia", "Àger", "Сочи"]


@pytest.fixture(autouse=True)
def ground(tmp_path):
    with rasterio.open(tmp_path / "map.tif", "w", "GTiff", 20, 20, 1, CRS, TRANSFORM, "uint8") as file:
        file.write(np.ones((1, 20, 20), "uint8"))


def on_map(shapes, **fields):
    """Shapes given in metres from the map's south-west corner."""
    return geopandas.GeoDataFrame(fields, geometry=geopandas.GeoSeries(shapes).translate(500_000, 4_700_000), crs=CRS)


def towns(names=NAMES):
    return on_map([Point(15, 195), Point(105, 105), Point(195, 15)], NAME=names)


@pytest.fixture
def sites(landbridge, tmp_path):
    """The names of the sites that a file gives, and the warnings."""

    def run(name, *options):
        done = landbridge("spread", "map.tif", "--sites", name, "--table", "table.csv", *options)
        return list(pd.read_csv(tmp_path / "table.csv")["name"]), done.stderr

    return run


@pytest.mark.parametrize("name", ["towns.shp", "towns.gpkg"])
@pytest.mark.parametrize("crs", [CRS, "EPSG:4326", "EPSG:3035"])
def test_sites_land_on_their_cells(landbridge, sites, tmp_path, name, crs):
    points = towns().to_crs(crs)
    points.set_geometry(points.force_3d(9)).to_file(tmp_path / name)
    assert sites(name, "--out", "found.npy") == (NAMES, "")
    landbridge("spread", "map.tif", "--cell", "0,1", "--cell", "9,10", "--cell", "18,19", "--out", "expected.npy")
    np.testing.assert_array_equal(np.load(tmp_path / "found.npy"), np.load(tmp_path / "expected.npy"))


def test_upper_case_extensions_and_no_index_or_system(sites, tmp_path):
    towns().to_file(tmp_path / "a.shp")
    for part in ["shp", "dbf", "cpg"]:
        (tmp_path / f"a.{part}").rename(tmp_path / f"B.{part.upper()}")
    names, warnings = sites("B.SHP")
    assert names == NAMES
    assert all(name in warnings for name in ["B.SHP", "coordinate system"])


@pytest.mark.parametrize(
    ("encoding", "label", "name"),
    [("cp1251", "ANSI 1251", "Сочи"), ("ISO-8859-2", "88592", "Łódź"), ("cp932", "932\r\n", "東京")],
)
def test_encodings(sites, tmp_path, encoding, label, name):
    towns([name, "b", "c"]).to_file(tmp_path / "a.shp", encoding=encoding)
    (tmp_path / "a.cpg").write_text(label)
    assert sites("a.shp") == ([name, "b", "c"], "")


def test_a_deleted_record_takes_its_shape_with_it(sites, tmp_path):
    towns(["first", "gone", "last"]).to_file(tmp_path / "a.shp")
    table = tmp_path / "a.dbf"
    table.write_bytes(table.read_bytes().replace(b" gone", b"*gone"))
    assert sites("a.shp") == (["first", "last"], "")


@pytest.mark.parametrize("name", ["a.shp", "a.gpkg"])
def test_a_null_shape_is_a_missing_site(landbridge, sites, tmp_path, name):
    on_map([Point(5, 5), None, Point(55, 5)], name=["a", "b", "c"]).to_file(tmp_path / name)
    assert f'{name}, feature 2: site "b"' in landbridge("spread", "map.tif", "--sites", name, code=2).stderr
    assert sites(name, "--skip-invalid")[0] == ["a", "c"]


@pytest.mark.parametrize("name", ["a.shp", "a.gpkg", "a.geojson"])
def test_holes_go_to_their_own_polygons(landbridge, tmp_path, name):
    rings = [box(0, 0, 150, 150) - box(10, 10, 140, 140), box(30, 30, 120, 120) - box(50, 50, 100, 100)]
    cores = on_map([shapely.MultiPolygon(rings), box(170, 170, 190, 200)], core=[7, 3])
    cores.to_file(tmp_path / name)
    landbridge("spread", "map.tif", "--sources", name, "--id", "CORE", "--table", "table.csv")
    burned = rasterize(zip(cores.geometry, cores.core, strict=True), (20, 20), transform=TRANSFORM)
    table = pd.read_csv(tmp_path / "table.csv", index_col="source")
    assert table["cells"].to_dict() == {core: (burned == core).sum() for core in cores.core}


def test_what_cannot_be_read_is_refused_with_the_cause(landbridge, tmp_path):
    def refused(*options, naming):
        landbridge("spread", "map.tif", "--sources", *options, code=2, naming=naming)

    towns().to_file(tmp_path / "a.shp")
    refused("a.shp", "--id", "core", naming=["field", '"core"', '"NAME"'])
    (tmp_path / "a.cpg").write_text("UTF-8")
    (tmp_path / "a.dbf").write_bytes((tmp_path / "a.dbf").read_bytes().replace("í".encode(), b"\xed "))
    refused("a.shp", "--id", "name", naming=["encoding", "a.cpg"])
    (tmp_path / "a.dbf").unlink()
    refused("a.shp", "--id", "name", naming=["a.dbf", "missing"])
    with open(tmp_path / "a.shx", "r+b") as index:
        index.truncate(100 + 8 * 10_000_001)
    refused("a.shp", naming="10000000 features")

    for layer in ["towns", "arcs"]:
        pyogrio.write_dataframe(towns(), tmp_path / "a.gpkg", layer=layer, spatial_index=False)
    refused("a.gpkg", naming=['"towns"', '"arcs"', "a.gpkg:towns"])
    with closing(sqlite3.connect(tmp_path / "a.gpkg")) as database, database:
        empty_circular_string = "4750000100000000 01 08000000 00000000"
        database.execute("UPDATE arcs SET geom = ?", [bytes.fromhex(empty_circular_string)])
    refused("a.gpkg:arcs", naming="CONVERT_TO_LINEAR")
    (tmp_path / "a.gpkg").write_text(json.dumps({"not": "a database"}) * 50)
    refused("a.gpkg", naming=["a.gpkg", "GeoPackage"])
