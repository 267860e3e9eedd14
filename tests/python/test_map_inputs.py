"""DataArrays as xarray and rioxarray leave them, and features as shapely and pandas make them."""

import pickle
import sys

import geopandas
import landbridge as lb
import numpy as np
import pyproj
import pytest
import rasterio
import rioxarray
import shapely
import xarray as xr
from numpy.testing import assert_allclose, assert_array_equal

PLACE = rasterio.Affine(30, 0, 500_000, 0, -30, 4_100_000)
UTM = "+proj=utm +zone=12 +datum=WGS84 +units=m +no_defs"


def real(array):
    map = lb.Map.from_xarray(array)
    return np.where(map.valid, map.values * map.scale + map.offset, np.nan)


def row(values, dtype, **attributes):
    return xr.DataArray(np.array([values], dtype), dims=("y", "x"), attrs=attributes)


def decoded(array):
    return xr.decode_cf(array.to_dataset(name="cells"))["cells"].load()


def save(path, bands, nodata=None, scales=None, offsets=None, **tags):
    count, rows, cols = bands.shape
    with rasterio.open(path, "w", "GTiff", cols, rows, count, "EPSG:32612", PLACE, bands.dtype, nodata) as file:
        file.write(bands)
        file.update_tags(**tags)
        file.scales, file.offsets = scales or [1] * count, offsets or [0] * count
    return path


@pytest.fixture
def packed():
    attributes = {"scale_factor": 0.02, "add_offset": -100.0, "valid_range": np.int16([500, 9000])}
    return row([-1, 499, 500, 4321, 9000, 9001], "int16", _FillValue=np.int16(-1), **attributes)


@pytest.mark.parametrize(
    "form",
    [
        lambda packed: packed,
        decoded,
        lambda packed: decoded(packed).assign_attrs(packed.attrs),
        lambda packed: decoded(packed).assign_attrs(valid_range=[-90.001, 80.001]),
        lambda packed: packed.where(packed != -1).assign_attrs(packed.attrs),
        lambda packed: (packed * 0.02 - 100).assign_attrs(packed.attrs),
    ],
    ids=["stored", "decoded", "attributes copied", "range in real units", "masked", "decoded by hand"],
)
def test_a_packed_array_is_the_same_map_in_every_form(packed, form):
    assert_allclose(real(form(packed)), [[np.nan, np.nan, -90, -13.58, 80, np.nan]], rtol=1e-6)


def test_a_range_of_stored_numbers_is_not_applied_to_real_ones(packed):
    array = decoded(packed).assign_attrs(valid_range=np.int16([0, 9000])).drop_encoding()
    assert_array_equal(real(array), array.values)


def test_means_of_stored_numbers_are_still_scaled():
    array = row(np.arange(40) / 4, "float32", scale_factor=0.01)
    assert_allclose(real(array), array.values * 0.01)


def test_a_range_of_floats_is_applied():
    assert_array_equal(real(row([-9.5, 0.5, 1.5], "float32", valid_range=[-1.0, 1.0])), [[np.nan, 0.5, np.nan]])


@pytest.mark.parametrize(
    "array",
    [
        row([1, 127, -128, -6, -1], "int8", _Unsigned="true", _FillValue=np.int8(-1), valid_range=np.int8([0, -6])),
        row([1, -30000, -1], "int16", _Unsigned="true", _FillValue=np.int16(-1), scale_factor=0.5),
        row([1, 200, 255], "uint8", _Unsigned="false", _FillValue=np.uint8(255)),
    ],
)
def test_unsigned_is_read_as_xarray_reads_it(array):
    assert_array_equal(real(array), decoded(array).values)
    assert_array_equal(real(decoded(array)), decoded(array).values)


@pytest.mark.filterwarnings("ignore:.* differ across bands")
@pytest.mark.parametrize("how", [{}, {"masked": True}, {"mask_and_scale": True}], ids=str)
@pytest.mark.parametrize("tags", [{}, {"_Unsigned": "true"}, {"valid_range": "{-30000,30000}"}], ids=str)
def test_each_band_is_read_as_rioxarray_decodes_it(tmp_path, how, tags):
    path = save(tmp_path / "a.tif", np.int16([[[7, -200, 99], [1, 2, 3]]] * 2), 99, [0.5, 0.1], [0, 100], **tags)
    expected = rioxarray.open_rasterio(path, mask_and_scale=True).load()
    for band in (1, 2):
        assert_allclose(real(rioxarray.open_rasterio(path, **how).load().sel(band=band)), expected[band - 1], rtol=1e-6)


def test_scales_of_an_unknown_band_are_refused():
    with pytest.raises(ValueError, match="`band`"):
        lb.Map.from_xarray(row([1, 2], "int16", scales=(0.5, 0.1)))


@pytest.fixture
def placed():
    return xr.DataArray([[1, 0, 1], [0, 0, 0]], {"y": [4_099_985, 4_099_955], "x": [500_015, 500_045, 500_075]})


@pytest.mark.parametrize(
    "form",
    [
        lambda array: array.rio.write_crs(32612),
        lambda array: array.rio.write_crs(32612, grid_mapping_name="crs"),
        lambda array: array.rio.write_crs(32612, grid_mapping_name="utm").drop_encoding(),
        lambda array: array.assign_coords(utm=((), 0, pyproj.CRS(32612).to_cf())).assign_attrs(grid_mapping="utm: x y"),
        lambda array: array.assign_attrs(crs="+init=epsg:32612"),
    ],
)
def test_grids_come_back_in_the_maps_system(placed, form):
    map = lb.Map.from_xarray(form(placed))
    assert map.crs == "EPSG:32612"
    for grid in (pickle.loads(pickle.dumps(map.label())).labels, map.flood().depth, map.sieve(min_cells=2).values):
        assert grid.rio.crs == "EPSG:32612"
        assert lb.Map.from_xarray(grid).crs == "EPSG:32612"


@pytest.mark.parametrize("crs", ["EPSG:32613", None])
def test_a_system_that_was_replaced_does_not_come_back(placed, crs):
    array = placed.rio.write_crs(32612)
    assert lb.Map.from_xarray(array, crs=crs).label().labels.rio.crs == crs
    assert "12N" in array.spatial_ref.attrs["crs_wkt"]


def test_a_grid_mapping_without_wkt_places_sites(placed):
    mapping = {key: value for key, value in pyproj.CRS(32612).to_cf().items() if key != "crs_wkt"}
    map = lb.Map.from_xarray(placed.assign_coords(crs=((), 0, mapping)).assign_attrs(grid_mapping="crs"))
    sites = geopandas.GeoSeries.from_xy([500_015, 500_075], [4_099_985] * 2, crs=32612).to_crs(4326)
    assert map.spread(sites=sites, metric="straight").answer == 60


@pytest.fixture
def plain():
    return lb.Map.from_array(np.ones((9, 9)), transform=PLACE, crs=32612)


def square(first, last):
    return shapely.box(*PLACE @ (first, last), *PLACE @ (last, first))


@pytest.mark.parametrize(
    "form",
    [
        lambda ring: ring,
        lambda ring: [None, ring],
        lambda ring: np.array([ring, None]),
        lambda ring: shapely.GeometryCollection([ring]),
        lambda ring: geopandas.GeoDataFrame({"width": [np.inf, -np.inf]}, geometry=[ring, None], crs=32612),
    ],
)
def test_a_ring_is_a_fence(plain, form):
    fence = form(square(2.5, 6.5).exterior)
    assert plain.spread(cells=[(0, 0), (4, 4), (8, 8)], burn=fence, metric="cost").summary["groups"] == 2


def test_none_is_a_feature_with_no_shape(plain):
    shapes = [None, square(0, 2), None, square(5, 8)]
    with pytest.warns(UserWarning, match="source 1"):
        found = plain.spread(sources=shapes, skip_invalid=True)
    assert found.table["cells"].tolist() == [4, 9]


@pytest.mark.parametrize("crs", [UTM, "+init=epsg:32612", {"init": "epsg:32612"}, {"proj": "utm", "zone": 12}], ids=str)
def test_proj_strings_are_read(crs):
    map = lb.Map.from_array(np.ones((9, 9)), transform=PLACE, crs=crs)
    cores = geopandas.GeoSeries([square(0, 2), square(5, 8)], crs=32612)
    assert map.spread(sources=cores.to_crs(4326)).table["cells"].tolist() == [4, 9]


@pytest.mark.filterwarnings("ignore::FutureWarning")
@pytest.mark.parametrize("crs", ["+init=epsg:4326", "+proj=longlat +datum=WGS84", "+proj=laea +lat_0=37 +lon_0=-111"])
def test_features_in_a_proj_string_are_converted(plain, crs):
    cores = geopandas.GeoSeries([square(0, 2), square(5, 8)], crs=32612).to_crs(crs)
    named = {"type": "name", "properties": {"name": crs}}
    for given in (cores, cores.__geo_interface__ | {"crs": crs}, cores.__geo_interface__ | {"crs": named}):
        assert plain.spread(sources=given).table["cells"].tolist() == [4, 9]


def test_without_pyproj_only_a_proj_string_is_refused(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyproj", None)
    assert lb.Map.from_array([[1]], transform=PLACE, crs="+init=EPSG:32612").crs == "EPSG:32612"
    with pytest.raises(ValueError, match="needs pyproj"):
        lb.Map.from_array([[1]], transform=PLACE, crs=UTM)
