"""Written layers, as GDAL and shapely see them."""

import sqlite3
from contextlib import closing

import numpy as np
import pandas as pd
import pyogrio
import pyproj
import pytest
import rasterio
import shapely
from rasterio.transform import Affine

UTM = Affine(30, 0, 500_000, 0, -30, 4_700_000)


def save(path, values, crs, transform):
    with rasterio.open(path, "w", "GTiff", *values.shape[::-1], 1, crs, transform, "uint8") as file:
        file.write(values.astype("uint8"), 1)


def specks(seed, shape=(24, 24)):
    """Mostly one class, so that there are holes, islands in them and corner contacts."""
    return np.random.default_rng(seed).choice([1, 2, 3], shape, p=[0.65, 0.3, 0.05])


@pytest.fixture
def corner_of_nlcd(data):
    with rasterio.open(data / "nlcd2011.tif") as file:
        left, _, _, top = file.bounds
        return data / "nlcd2011.tif", f"--bounds={left},{top - 9000},{left + 9000},{top}"


@pytest.mark.parametrize("crs", ["EPSG:32631", "EPSG:4326", "+proj=laea +lat_0=42 +lon_0=1 +ellps=GRS80", None])
def test_every_kind_of_layer_passes_the_validator(landbridge, tmp_path, validate, crs):
    save(tmp_path / "map.tif", specks(0), crs, Affine.scale(0.01, -0.01) if crs == "EPSG:4326" else UTM)
    for ends in (["--cell", "0,0"], ["--cell", "0,0", "--cell", "20,9"]):
        landbridge("spread", "map.tif", *ends, "--links", "out.gpkg", "--polygons", "out.gpkg")
        validate(tmp_path / "out.gpkg")
        assert dict(pyogrio.list_layers(tmp_path / "out.gpkg")) == {"links": "LineString", "polygons": "MultiPolygon"}
        links = pyogrio.read_dataframe(tmp_path / "out.gpkg", layer="links")
        assert len(links) == len(ends) // 2 - 1
        if crs is not None:
            assert links.crs.equals(crs, ignore_axis_order=True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["map.tif", "out.gpkg"]


def test_a_real_map_keeps_its_system_and_its_table(landbridge, tmp_path, validate, corner_of_nlcd):
    landbridge("label", *corner_of_nlcd, "--polygons", "out.gpkg", "--table", "out.csv")
    validate(tmp_path / "out.gpkg")
    found = pyogrio.read_dataframe(tmp_path / "out.gpkg")
    with rasterio.open(corner_of_nlcd[0]) as file:
        assert found.crs.equals(pyproj.CRS(file.crs.to_wkt()))
    table = pd.read_csv(tmp_path / "out.csv")
    pd.testing.assert_frame_equal(pd.DataFrame(found.drop(columns="geometry")), table, check_dtype=False)
    assert found.is_valid.all()
    np.testing.assert_allclose(found.geometry.area, table["area"])


def test_the_index_answers_a_box_query_and_follows_edits(landbridge, tmp_path):
    path = tmp_path / "out.gpkg"
    save(tmp_path / "map.tif", specks(1, (200, 200)), "EPSG:32631", UTM)
    landbridge("label", "map.tif", "--polygons", path)
    assert pyogrio.read_info(path)["capabilities"]["fast_spatial_filter"]
    everything = pyogrio.read_dataframe(path, fid_as_index=True)
    box = (501_010, 4_696_010, 502_510, 4_697_510)
    expected = set(everything.index[everything.intersects(shapely.box(*box))])
    assert 50 < len(expected) < len(everything) / 4
    assert set(pyogrio.read_dataframe(path, bbox=box, fid_as_index=True).index) == expected

    added = everything.loc[[min(expected)]].reset_index(drop=True)
    pyogrio.write_dataframe(added, path, layer="polygons", append=True)
    assert len(pyogrio.read_dataframe(path, bbox=box)) == len(expected) + 1
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("SELECT rtreecheck('rtree_polygons_geom')").fetchall() == [("ok",)]


PLACES = {
    "projected": ("EPSG:32631", UTM),
    "south-up": ("EPSG:32631", UTM @ Affine.scale(1, -1)),
    "mirrored axes": ("EPSG:2065", Affine(30, 0, 1_100_000, 0, -30, 700_000)),
    "rotated": ("EPSG:32631", UTM @ Affine.rotation(20)),
    "projected antimeridian": ("EPSG:32760", Affine(1000, 0, 808_000, 0, -1000, 8_100_000)),
    "antimeridian along edges": ("EPSG:4326", Affine(1, 0, 168, 0, -1, 10)),
    "antimeridian through cells": ("EPSG:4326", Affine(1, 0, 168.5, 0, -1, 10)),
    "globe": ("EPSG:4326", Affine(15, 0, -180, 0, -7.5, 90)),
    "globe from Greenwich": ("EPSG:4326", Affine(15, 0, 0, 0, -7.5, 90)),
    "pole in a cell": ("EPSG:3031", Affine(1000, 0, -12_400, 0, -1000, 12_300)),
    "pole at a corner": ("EPSG:3413", Affine(1000, 0, -12_000, 0, -1000, 12_000)),
}


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("seed", [None, 0, 1, 2])
def test_geojson_polygons_are_valid_and_tile_the_map(landbridge, tmp_path, place, seed):
    crs, transform = PLACES[place]
    values = np.ones((24, 24)) if seed is None else specks(seed)
    save(tmp_path / "map.tif", values, crs, transform)
    neighbours = 8 if seed == 2 else 4
    landbridge("label", "map.tif", "--connectivity", neighbours, "--polygons", "out.geojson", "--out", "labels.npy")
    shapes = pyogrio.read_dataframe(tmp_path / "out.geojson").geometry
    assert set(shapely.is_valid_reason(shapes)) == {"Valid Geometry"}
    for polygon in shapely.get_parts(shapes):
        assert polygon.exterior.is_ccw
        assert not any(hole.is_ccw for hole in polygon.interiors)
    whole = shapely.union_all(shapes)
    assert whole.area == pytest.approx(shapely.area(shapes).sum(), rel=1e-9)
    assert not shapely.get_num_interior_rings(shapely.get_parts(whole)).any()

    rows, cols = np.indices(values.shape)
    lon, lat = pyproj.Transformer.from_crs(crs, 4326, always_xy=True).transform(*transform @ (cols + 0.5, rows + 0.5))
    owners = shapes.to_numpy()[np.load(tmp_path / "labels.npy") - 1]
    # Right at a pole, a cell's side is far from straight in longitude and latitude.
    assert shapely.intersects_xy(owners, (lon + 180) % 360 - 180, lat)[abs(lat) < 89.98].all()
