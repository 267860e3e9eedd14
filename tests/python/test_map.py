"""Maps of small arrays: what goes in, what comes out, and what is refused."""

import gc
import multiprocessing
import pickle
import pydoc
import warnings

import geopandas
import landbridge as lb
import landbridge.dask
import numpy as np
import pandas as pd
import pyproj
import pytest
import rasterio
import rioxarray
import shapely
import xarray as xr
from rasterio import Affine

PLACE = Affine(30, 0, 500000, 0, -20, 4100000)
COVER = np.array([[41, 11, 11, 41], [41, 11, 0, 11]], "uint8")
COSTS = np.select([COVER == 11, COVER == 41], [10, 2], np.nan)
ENDS = [(500015, 4099990), (500105, 4099990)]


@pytest.fixture
def cover():
    return lb.Map.from_array(COVER, transform=PLACE, crs="EPSG:32612", nodata=0)


@pytest.fixture
def cover_file(tmp_path):
    path = tmp_path / "cover.tif"
    profile = {"crs": "EPSG:32612", "transform": PLACE, "nodata": 0, "dtype": "uint8"}
    with rasterio.open(path, "w", width=4, height=2, count=1, **profile) as raster:
        raster.write(COVER, 1)
    return path


@pytest.fixture
def data_array(cover_file):
    return rioxarray.open_rasterio(cover_file)


def test_a_map_tells_what_it_holds(cover_file):
    cover = lb.open(cover_file)
    np.testing.assert_array_equal(cover.values, COVER, strict=True)
    np.testing.assert_array_equal(cover.valid, COVER != 0, strict=True)
    assert (Affine(*cover.transform), cover.crs, cover.nodata, cover.length_unit) == (PLACE, "EPSG:32612", 0, "m")
    assert cover.transform.to_gdal() == PLACE.to_gdal()


def test_arrays_are_read_only_and_outlive_their_map(cover_file):
    values, labels = lb.open(cover_file).values, lb.open(cover_file).label().labels
    gc.collect()
    assert (values.tolist(), labels.tolist()) == (COVER.tolist(), [[1, 2, 2, 3], [1, 2, 0, 4]])
    with pytest.raises(ValueError, match="read-only"):
        values[0, 0] = 1


def test_tables_are_typed_columns_in_real_units(cover):
    table = pd.DataFrame(cover.label().table)
    assert table["area"].tolist() == [1200, 1800, 600, 600]
    assert (table["cells"].dtype, table["min"].dtype, table["mean"].dtype) == (np.int64, np.int64, np.float64)
    largest = lb.Map.from_array(np.array([[2**64 - 1]], "uint64")).label().table
    assert largest["max"].tolist() == [2**64 - 1]


@pytest.mark.parametrize(
    "costs",
    [
        {"cost_table": {11: 10, 41: 2}},
        {"cost_table": pd.Series({11: 10, 41: 2})},
        {"cost": COSTS},
        {"cost": lb.Map.from_array(COSTS, transform=PLACE, crs=32612)},
    ],
)
def test_costs_in_every_form(cover, costs):
    found = cover.spread(select=[41], **costs)
    assert found.answer == 30 * (6 + 10 + 6)
    assert pickle.loads(pickle.dumps(found)).links["length"].tolist() == [660]


def test_a_cost_raster_is_cut_to_the_same_bounds(cover_file, tmp_path):
    other = tmp_path / "costs.tif"
    other.write_bytes(cover_file.read_bytes())
    top_row = lb.open(cover_file, bounds=(500000, 4099980, 500120, 4100000))
    assert top_row.spread(select=[41], cost=other).answer == 30 * (26 + 11 + 26)


def test_lines_go_into_geopandas(cover):
    found = cover.spread(select=[41], metric="straight")
    for features in (found, found.links):
        links = geopandas.GeoDataFrame.from_features(features, crs=found.links.crs)
        assert links.length.tolist() == links["length"].tolist() == [90]
        assert links.crs == "EPSG:32612"
    band = cover.band(sites=ENDS, one_way=True)
    route = geopandas.GeoDataFrame.from_features(band.route)
    assert list(route.geometry[0].coords) == list(zip(band.route["x"], band.route["y"], strict=True))
    assert (route["low"][0], route["length"][0]) == (11, 90)


def test_sites_from_geopandas_and_shapely(cover):
    points = [shapely.Point(point) for point in ENDS]
    towns = geopandas.GeoDataFrame({"name": ["West", "East"]}, geometry=points, crs=32612)
    for sites in (
        towns,
        towns.to_crs(4326),
        towns.to_crs(3857),
        towns.geometry.values,
        points,
        shapely.MultiPoint(points),
    ):
        assert cover.spread(sites=sites).table["col"].tolist() == [0, 3]
    found = pickle.loads(pickle.dumps(cover.spread(sites=towns.to_crs(4326))))
    assert found.links["to_name"].tolist() == ["East"]


def test_sites_that_cannot_connect_warn_and_have_no_answer():
    with pytest.warns(UserWarning, match="site 1") as caught:
        found = lb.Map.from_array([[1, 0, 2]], nodata=0).band(cells=[(0, 0), (0, 2)])
    assert caught[0].filename == __file__
    assert (found.answer, found.summary["low"], found.corridor.any()) == (None, None, False)


def test_a_notebook_gets_the_picture(cover, tmp_path):
    found = cover.label()
    found.write(picture=tmp_path / "p.png")
    assert found._repr_png_() == (tmp_path / "p.png").read_bytes()
    assert "4 regions" in found.explain().splitlines()[-1]


@pytest.mark.parametrize(
    ("analysis", "keywords", "part"),
    [
        ("label", {}, "labels"),
        ("settle", {"max_diff": 30}, "values"),
        ("spread", {"select": [41], "within": 1}, "owner"),
        ("band", {"sites": ENDS}, "corridor"),
    ],
)
def test_maps_and_results_pickle(analysis, keywords, part):
    cover = lb.Map.from_array(COVER, transform=PLACE, crs="EPSG:32612", valid=COVER != 0)
    found = getattr(cover, analysis)(**keywords)
    for copy in (pickle.loads(pickle.dumps(found)), getattr(pickle.loads(pickle.dumps(cover)), analysis)(**keywords)):
        assert copy.summary == found.summary
        np.testing.assert_array_equal(getattr(copy, part), getattr(found, part), strict=True)


def count_regions(path):
    return lb.open(path).label()


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_worker_forked_after_a_parallel_read_can_read_too(tmp_path):
    path = tmp_path / "large.tif"
    lb.Map.from_array(np.indices((1024, 1024))[0] // 8).label().write(out=path)
    assert count_regions(path).answer == 128
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(count_regions, [path]).get(60).answer == 128


def test_a_data_array_is_placed_by_its_coordinates(data_array):
    assert Affine(*lb.Map.from_xarray(data_array).transform) == PLACE
    # Slicing leaves the recorded transform as it was.
    assert lb.Map.from_xarray(data_array[0, 1:, 2:]).transform == (30, 0, 500060, 0, -20, 4099980)
    assert lb.Map.from_xarray(data_array[0, ::-1, ::2]).transform == (60, 0, 499985, 0, 20, 4099960)
    turned = lb.Map.from_xarray(data_array.transpose("x", "band", "y"))
    assert (turned.values.shape, turned.crs, turned.valid.sum()) == ((2, 4), "EPSG:32612", 7)
    assert int(turned.label().labels.sel(x=500105, y=4099990)) == 3


def test_a_rotated_data_array_keeps_its_rotation(cover_file):
    rotated = PLACE @ Affine.rotation(30)
    with rasterio.open(cover_file, "r+") as raster:
        raster.transform = rotated
    found = lb.Map.from_xarray(rioxarray.open_rasterio(cover_file)[0, :, 1:]).transform
    assert Affine(*found).almost_equals(rotated @ Affine.translation(1, 0))


def test_a_data_array_keeps_its_scale(data_array):
    heights = lb.Map.from_xarray(data_array.assign_attrs(scale_factor=0.1, add_offset=100))
    assert heights.band(sites=ENDS).summary == {"low": 101.1, "high": 104.1, "width": 3, "sites": 2}


def test_longitudes_without_a_system_are_measured_in_metres():
    array = xr.DataArray([[1, 0, 1], [0, 0, 0]], {"lat": np.float32([0, -0.1]), "lon": np.float32([170, 170.1, 170.2])})
    found = lb.Map.from_xarray(array).spread(select=1)
    assert found.answer == pytest.approx(22_264, rel=0.006)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda array: array.isel(x=[0, 1, 3]), "evenly"),
        (lambda array: xr.concat([array, array], "band"), "layer"),
    ],
)
def test_a_data_array_that_is_no_map_is_refused(data_array, change, cause):
    with pytest.raises(ValueError, match=cause):
        lb.Map.from_xarray(change(data_array))


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({}, "select.*sites.*cells"),
        ({"select": 41, "cells": [(0, 0)]}, "select.*sites"),
        ({"select": 41, "snap": 3}, "select.*snap"),
        ({"select": 7}, "select.*no valid"),
        ({"select": 41, "cost_table": {41: 1}}, "value 11"),
        ({"select": 41, "cost_table": {41: 1, 11: -1}}, "zero or more"),
        ({"select": 41, "cost": COVER, "metric": "steps"}, 'metric="cost"'),
        ({"select": 41, "cost": COVER.T}, "lattice"),
        ({"sites": [(0, 0)]}, "outside the map"),
    ],
)
def test_bad_requests_are_refused(cover, keywords, cause):
    with pytest.raises(ValueError, match=cause):
        cover.spread(**keywords)


@pytest.mark.parametrize(
    ("place", "crs", "cause"),
    [
        (PLACE, "EPSG:32613", "EPSG:32613.*EPSG:32612"),
        (PLACE, "ESRI:102003", r"\+proj=aea .*EPSG:32612"),
    ],
)
def test_costs_with_the_same_numbers_in_another_system_are_told_so(cover, place, crs, cause):
    with pytest.raises(ValueError, match=cause):
        cover.spread(select=41, cost=lb.Map.from_array(COVER, transform=place, crs=crs))


@pytest.mark.parametrize(
    ("place", "axis"), [(Affine(30, 0, 500000, 0, 20, 4099960), 0), (Affine(-30, 0, 500120, 0, -20, 4100000), 1)]
)
def test_costs_whose_cells_run_the_other_way_are_turned(cover, place, axis):
    costs = np.arange(1, 9).reshape(2, 4)
    turned = lb.Map.from_array(np.flip(costs, axis), transform=place, crs="EPSG:32612")
    assert cover.spread(select=41, cost=turned).costs.tolist() == costs.tolist()


@pytest.mark.parametrize(
    ("own", "other"),
    [
        ("ESRI:102003", "OGC:CRS84"),
        ("+proj=utm +zone=12 +ellps=GRS80 +towgs84=0,0,0", "ESRI:102003"),
        # This projection is not converted, so the map must know its own system again.
        ("ESRI:54042", None),
    ],
)
def test_sites_in_systems_with_no_epsg_code(own, other):
    assert lb.Map.from_array(COVER, transform=PLACE, crs=pyproj.CRS(own)).length_unit == "m"
    cover = lb.Map.from_array(COVER, transform=PLACE, crs=rasterio.CRS.from_string(own))
    sites = geopandas.GeoSeries(shapely.points(ENDS), crs=cover.crs)
    for given in (sites, sites.to_crs(other or sites.crs)):
        assert cover.spread(sites=given, metric="steps").summary["longest_link"] == 3


@pytest.mark.parametrize("void", [None, shapely.Point(), shapely.Point(np.nan, np.nan)])
def test_a_site_with_no_geometry_can_be_left_out(cover, void):
    sites = geopandas.GeoSeries([shapely.Point(ENDS[0]), void, shapely.Point(ENDS[1])], crs=cover.crs)
    with pytest.raises(ValueError, match=r"feature 2.*coordinates.*skip_invalid"):
        cover.spread(sites=sites)
    with pytest.warns(UserWarning, match=r"coordinates.*left out"):
        assert cover.spread(sites=sites, skip_invalid=True).summary["longest_link"] == 90


def test_row_names_that_could_be_data_are_named_as_a_cause(cover, tmp_path):
    (tmp_path / "sites.txt").write_text("row col\n7 0 0\n9 0 3\n")
    with pytest.raises(ValueError, match=r"row names.*heading"):
        cover.spread(sites=tmp_path / "sites.txt")


def test_bad_files_are_refused_and_nothing_is_lost(cover_file, tmp_path):
    with pytest.raises(FileNotFoundError, match=r"absent\.tif"):
        lb.open(tmp_path / "absent.tif")
    with pytest.raises(ValueError, match="GDAL's order"):
        lb.Map.from_array(COVER, transform=PLACE.to_gdal())
    found = lb.open(cover_file).label()
    with pytest.raises(ValueError, match="an input"):
        found.write(out=cover_file)
    with pytest.raises(ValueError, match=r" \.csv"):
        found.write(out=tmp_path / "labels.tif", table=tmp_path / "table.xlsx")
    assert list(tmp_path.iterdir()) == [cover_file]


@pytest.mark.parametrize(
    "call", [lb.label, lb.settle, lb.spread, lb.band, lb.open, lb.dask.label, lb.Map.spread, lb.Map.from_array]
)
def test_help_opens_with_the_purpose(call):
    before_the_purpose = pydoc.render_doc(call, renderer=pydoc.plaintext).partition(call.__doc__.splitlines()[0])[0]
    assert "numpy" not in before_the_purpose
    assert len(before_the_purpose) < 520


def test_the_file_behind_a_data_array_is_not_overwritten(data_array, cover_file):
    with pytest.raises(ValueError, match="an input"):
        lb.Map.from_xarray(data_array).label().write(out=cover_file)


@pytest.mark.parametrize(
    ("change", "doubt"),
    [
        (lambda array: array.assign_coords(spatial_ref=0), "no coordinate system"),
        (lambda array: array.drop_vars(["x", "y"]), "slicing"),
    ],
)
def test_a_data_array_that_has_lost_its_place_draws_a_warning(data_array, change, doubt):
    with pytest.warns(UserWarning, match=doubt):
        lb.Map.from_xarray(change(data_array))


def test_kilometres_are_not_taken_for_metres(data_array):
    with pytest.raises(ValueError, match="kilometres"):
        lb.Map.from_xarray(data_array.assign_coords(x=(data_array.x / 1000).assign_attrs(units="km")))


@pytest.mark.parametrize("names", [{"x": "easting", "y": "northing"}, {"x": "across"}, {"y": "down"}])
def test_one_known_axis_tells_the_other(data_array, names):
    assert Affine(*lb.Map.from_xarray(data_array.rename(names).T).transform) == PLACE


def test_every_void_of_the_cf_conventions_is_invalid():
    attributes = {"_FillValue": 1, "missing_value": np.array([2, 3]), "valid_range": [0, 5]}
    array = xr.DataArray([[-1, 0, 1, 2, 3, 5, 6]], dims=("y", "x"), attrs=attributes)
    assert lb.Map.from_xarray(array).valid.tolist() == [[False, True, False, False, False, True, False]]
    assert lb.Map.from_xarray(array, nodata=None).valid.all()


def test_settled_values_keep_their_fill_value_and_scale(data_array):
    settled = lb.Map.from_xarray(data_array.assign_attrs(scale_factor=0.1)).settle(max_diff=1).values
    again = lb.Map.from_xarray(settled)
    assert (again.scale, again.valid.sum()) == (0.1, 7)


def test_nodata_and_the_system_can_be_replaced_or_dropped(cover_file):
    assert lb.open(cover_file, nodata=None).valid.all()
    assert lb.open(cover_file, nodata=11).valid.sum() == 4
    assert lb.open(cover_file, crs=None).crs is None
    assert lb.open(cover_file, crs="EPSG:2263").length_unit == "US ft"


def test_sources_and_roads_in_every_form(cover):
    boxes = [shapely.box(x - 5, y - 5, x + 5, y + 5) for x, y in ENDS]
    reserves = geopandas.GeoDataFrame({"code": [7, 3]}, geometry=boxes, crs=32612)
    assert cover.spread(sources=reserves.to_crs(4326), id="code").owner[0].tolist() == [7, 7, 3, 3]
    assert cover.spread(sources=np.array([[7, 0, 0, 3], [0, 0, 0, 0]])).table["source"].tolist() == [3, 7]
    road = shapely.LineString([(500045, 4100000), (500045, 4099000)])
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        found = cover.spread(sources=boxes, burn=road, burn_cost=5, cost_table={(11, 41): 1})
    assert found.answer == 30 * (3 + 3 + 1)
