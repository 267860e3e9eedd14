"""Rasters on other grids, held to GDAL's warper, gdaldem and exactextract."""

import pickle
import subprocess

import landbridge as lb
import numpy as np
import pandas as pd
import pytest
import rasterio
import rioxarray
from exactextract import exact_extract
from numpy.testing import assert_allclose, assert_array_equal
from rasterio import Affine

RANDOM = np.random.default_rng(24)
UTM = Affine(30, 0, 500_000, 0, -30, 4_100_000)
SHAPE = (150, 140)
ZONES = RANDOM.integers(1, 4, (15, 14), np.uint8).repeat(10, 0).repeat(10, 1)
#: Each covers the map, and has over one tile of it.
GRIDS = {
    "coarser": (Affine(70, 0, 499_811, 0, -70, 4_100_153), 32612, (75, 70)),
    "finer": (Affine(11, 0, 499_903, 0, -13, 4_100_051), 32612, (360, 400)),
    "south up": (Affine(70, 0, 499_811, 0, 70, 4_095_003), 32612, (75, 70)),
    "degrees": (Affine(1e-3, 0, -111.01, 0, -1e-3, 37.06), 4326, (70, 70)),
    "finer degrees": (Affine(1e-4, 0, -111.01, 0, -1e-4, 37.06), 4326, (700, 700)),
    "next zone": (Affine(50, 0, 1_032_000, 0, -50, 4_118_500), 32611, (150, 150)),
}


def write(path, values, transform=UTM, crs=32612, nodata=None):
    rows, cols = values.shape
    crs = crs and f"EPSG:{crs}"
    with rasterio.open(path, "w", "GTiff", cols, rows, 1, crs, transform, values.dtype, nodata) as raster:
        raster.write(values, 1)
    return path


def second(folder, grid, voids=0.05):
    transform, crs, shape = GRIDS[grid]
    values = np.random.default_rng(1).uniform(1, 100, shape)
    values[np.random.default_rng(2).random(shape) < voids] = -9999
    return write(folder / "layer.tif", values, transform, crs, -9999)


def the_map(values=ZONES):
    return lb.Map.from_array(values, transform=UTM, crs="EPSG:32612")


def read(path):
    with rasterio.open(path) as raster:
        return raster.read(1, masked=True).astype(float).filled(np.nan)


@pytest.fixture
def gdalwarp(installed, tmp_path):
    def warp(source, method):
        onto = ["-t_srs", "EPSG:32612", "-te", 500_000, 4_095_500, 504_200, 4_100_000, "-ts", *SHAPE[::-1]]
        options = ["-q", "-overwrite", "-et", 0, "-ot", "Float64", "-r", method, *onto, source, tmp_path / "warped.tif"]
        subprocess.run([installed("gdalwarp"), *map(str, options)], check=True)
        return read(tmp_path / "warped.tif")

    return warp


@pytest.mark.parametrize("grid", ["coarser", "south up", "degrees", "next zone"])
def test_a_coarser_raster_is_resampled_as_gdalwarp_does(grid, gdalwarp, tmp_path):
    layer = second(tmp_path, grid)
    nearest, expected = the_map().align(layer, holds="costs").values, gdalwarp(layer, "near")
    assert np.isclose(nearest, expected, equal_nan=True).mean() > 0.9995
    bilinear, expected = the_map().align(layer, holds="heights").values, gdalwarp(layer, "bilinear")
    assert np.isclose(bilinear, expected, atol=0.02, equal_nan=True).mean() > 0.9995


@pytest.mark.parametrize("holds", ["costs", "heights"])
def test_a_finer_raster_gives_gdalwarps_average(holds, gdalwarp, tmp_path):
    layer = second(tmp_path, "finer")
    assert_allclose(the_map().align(layer, holds=holds).values, gdalwarp(layer, "average"), rtol=1e-6)


def test_finer_ids_give_the_commonest(gdalwarp, tmp_path):
    ids = np.random.default_rng(3).integers(7, 9, (450, 420), np.int16)
    layer = write(tmp_path / "ids.tif", ids, UTM @ Affine.scale(1 / 3))
    assert_array_equal(the_map().align(layer, holds="sources").values, gdalwarp(layer, "mode"))


def test_the_commonest_of_many_values_and_of_nodata(tmp_path):
    ids = np.arange(1, 201, dtype=np.int32).reshape(10, 20)
    ids[8, 3] = ids[9, 7] = 500
    ids[:2, 10:] = -1
    layer = write(tmp_path / "ids.tif", ids, UTM @ Affine.scale(0.1), nodata=-1)
    assert the_map(np.ones((1, 2))).align(layer, holds="sources").values.tolist() == [[500, 0]]


@pytest.mark.parametrize("grid", GRIDS)
def test_zonal_columns_are_exactextracts(grid, tmp_path):
    layer = second(tmp_path, grid)
    found = the_map().label(sum=layer, mean=layer).polygons.to_geopandas()
    outlines = found.segmentize(30).to_crs(GRIDS[grid][1]).to_frame("geometry")
    if grid == "south up":
        with rasterio.open(layer) as raster:
            upright = raster.transform @ Affine(1, 0, 0, 0, -1, raster.height)
            layer = write(tmp_path / "upright.tif", raster.read(1)[::-1], upright, nodata=-9999)
    expected = exact_extract(str(layer), outlines, ["sum", "mean"], output="pandas")
    assert_allclose(found["layer_sum"], expected["sum"], rtol=1e-5)
    assert_allclose(found["layer_mean"], expected["mean"], rtol=1e-4)


@pytest.mark.parametrize("grid", GRIDS)
def test_classes_share_out_each_area(grid, tmp_path):
    transform, crs, shape = GRIDS[grid]
    cover = write(tmp_path / "cover.tif", RANDOM.choice(np.int16([-1, 0, 41]), shape), transform, crs)
    water = write(tmp_path / "water.tif", (read(cover) == 41).astype(np.uint8), transform, crs)
    table = the_map().label(classes=cover, mean=water).table.to_pandas()
    assert list(table.columns[-3:]) == ["cover_-1", "cover_0", "cover_41"]
    assert_allclose(table.iloc[:, -3:].sum(axis=1), table["area"])
    assert_allclose(table["cover_41"], table["water_mean"] * table["area"])


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize(
    ("transform", "crs"),
    [
        (Affine(2, 0, 0, 0, -2, 90), 4326),
        (Affine(2, 0, -1, 0, -2, 90), 4326),
        (Affine(5_000, 0, 400_000, 0, -5_000, 7_000_000), 32660),
    ],
)
def test_nothing_is_lost_at_the_seam_of_a_world_raster(transform, crs, tmp_path):
    world = write(tmp_path / "world.tif", np.ones((720, 1440), np.uint8), Affine(0.25, 0, -180, 0, -0.25, 90), 4326)
    zones = lb.Map.from_array(np.tile(np.arange(180) // 7, (90, 1)), transform=transform, crs=f"EPSG:{crs}")
    table = zones.label(density=world, classes=world).table
    assert_allclose(table["world_1"], table["area"], rtol=1e-6)
    assert_allclose(table["world_sum"], table["area"] / 1e6, rtol=0.02)
    assert (zones.align(world, holds="heights").values == 1).all()


def test_scale_and_offset_count(tmp_path):
    stored = RANDOM.integers(0, 3, GRIDS["coarser"][2], np.int16)
    real = write(tmp_path / "real.tif", stored * -0.5 + 10, GRIDS["coarser"][0])
    with rasterio.open(write(tmp_path / "packed.tif", stored, GRIDS["coarser"][0]), "r+") as raster:
        raster.scales, raster.offsets = [-0.5], [10]
    both = [real, tmp_path / "packed.tif"]
    table = the_map().label(sum=both, mean=both, classes=both).table
    for ending in ["sum", "mean", "9", "9.5", "10"]:
        assert_allclose(table[f"packed_{ending}"], table[f"real_{ending}"])


def test_people_in_dense_patches(data):
    people = data / "afripop2020.tif"
    table = lb.open(people).label(select="300..", connectivity=8, density=people).table
    assert_allclose(table["afripop2020_sum"], table["mean"] * table["area"] / 1e6)


def test_every_table_of_areas_has_the_columns():
    heights, ones = the_map(RANDOM.integers(0, 9, SHAPE)), np.ones(SHAPE)
    results = [
        heights.label(select=[1], sum=ones),
        heights.sieve(min_cells=4, sum=ones),
        heights.spread(select=[1], sum=ones),
        heights.spread(cells=[(0, 0), (9, 9), (0, 0)], sum=ones),
        heights.network(select=[1], within=60, sum=ones),
        heights.flood(sum=ones),
        heights.flood(level=[-1, 2, 5], from_rim=True, sum=ones),
    ]
    for result in results:
        assert_array_equal(result.table["layer_sum"], result.table["cells"])
        assert_array_equal(result.polygons.to_geopandas().area, result.polygons["layer_sum"] * 900)


def test_a_source_weighs_its_sum(tmp_path):
    layer = second(tmp_path, "degrees")
    table = the_map().network(select=[1], within="0.5km", weight=layer, sum=layer).table
    assert_array_equal(table["weight"], table["layer_sum"])
    with pytest.raises(ValueError, match=r"patch 1.*weight"):
        the_map().network(select=[1], weight=-np.ones(SHAPE))


def test_slopes_are_gdaldems(data, installed, tmp_path):
    lidar = data / "lidar-dem.tif"
    subprocess.run([installed("gdaldem"), "slope", "-q", lidar, tmp_path / "slope.tif"], check=True)
    tenths = {(tenth / 10, (tenth + 1) / 10): 1000 + tenth for tenth in range(900)}
    costs = lb.open(lidar).spread(cells=[(0, 0)], slope_table=tenths).costs
    assert np.isfinite(costs).all()
    assert_allclose((costs[1:-1, 1:-1] - 1000) / 10 + 0.05, read(tmp_path / "slope.tif")[1:-1, 1:-1], atol=0.055)


def test_a_shared_end_takes_the_higher_range_and_a_void_blocks():
    heights = np.array([[0, 30, 60, np.nan, 5, 5]])
    factors = pd.DataFrame({"Value": ["0..45", "45..90"], "Cost": [2, 3]})
    found = the_map(np.ones((1, 6))).spread(cells=[(0, 0)], cost_table={1: 10}, heights=heights, slope_table=factors)
    assert_array_equal(found.costs, [[30, 30, 30, np.nan, 20, 20]])
    with pytest.raises(ValueError, match="45°"):
        the_map(heights).spread(cells=[(0, 0)], slope_table={(0, 40): 1, (50, 90): 2})


def test_heights_in_metres_on_a_map_in_feet(tmp_path):
    ramp = write(
        tmp_path / "ramp.tif", np.tile(np.arange(200) * 50.0, (200, 1)), Affine(50, 0, 545e3, 0, -50, 4185e3), 32610
    )
    in_feet = lb.Map.from_array(np.ones((9, 9)), transform=(100, 0, 6_005_000, 0, -100, 2_105_000), crs="EPSG:2227")
    assert (in_feet.spread(cells=[(0, 0)], heights=ramp, slope_table={(44.9, 45.1): 7}).costs == 7).all()


def test_forest_links_over_cover_and_slope(data):
    cover, heights = lb.open(data / "nlcd2011.tif", mask=data / "zion.gpkg"), data / "zion-srtm.tif"
    ground = {"cost_table": pd.read_csv(data / "nlcd-costs.csv"), "slope_table": {(0, 20): 1, (20, 90): 4}}
    forest = {"select": 41, "min_area": "5ha", "within": "3km"}
    found = cover.network(**forest, **ground, heights=heights)
    assert ["zion-srtm.tif" in remark and "bilinear" in remark for remark in found.summary["resampled"]] == [True]
    links = found.links.to_geopandas()
    assert_allclose(links.length, links["ground_length"])
    assert_array_equal(cover.network(**forest, cost=found.to_map("costs")).links["length"], links["length"])
    lazy = rioxarray.open_rasterio(heights)
    assert_allclose(cover.network(**forest, **ground, heights=lazy).links["length"], links["length"])
    assert_array_equal(pickle.loads(pickle.dumps(found)).costs, found.costs)


def test_on_the_lattice_nothing_is_resampled(tmp_path):
    costs = RANDOM.integers(1, 9, (160, 160), np.uint8)
    larger = write(tmp_path / "costs.tif", costs, UTM @ Affine.translation(-3, -5), crs=None)
    found = the_map().spread(cells=[(0, 0)], cost=larger)
    assert "resampled" not in found.summary
    assert_array_equal(found.costs, costs[5:155, 3:143])


@pytest.mark.parametrize("keyword", ["cost", "sum"])
def test_what_a_raster_leaves_uncovered_is_told(keyword, tmp_path):
    part = write(tmp_path / "part.tif", np.ones((150, 35)))
    with pytest.warns(UserWarning, match=r"part\.tif.* 75%"):
        the_map().spread(cells=[(0, 0)], **{keyword: part})


@pytest.mark.parametrize("keyword", ["mask", "cost", "sum", "sources"])
@pytest.mark.parametrize(
    ("transform", "crs", "cause"),
    [
        (Affine(30, 0, 700_020, 0, -30, 4_100_000), 32612, "misses"),
        (Affine(30, 0, 700_020, 0, -30, 4_100_000), 32631, "misses"),
        (Affine(45, 0, 700_020, 0, -45, 4_100_000), None, "no coordinate system"),
    ],
)
def test_a_raster_that_cannot_be_placed_is_refused_with_both_extents(keyword, transform, crs, cause, tmp_path):
    far = write(tmp_path / "far.tif", np.ones((9, 9)), transform, crs)
    with pytest.raises(ValueError, match=rf"far\.tif.*{cause}.*700020.*500000 to 504200"):
        the_map().spread(**({} if keyword == "sources" else {"select": [1]}), **{keyword: far})


def test_columns_must_differ_and_be_few():
    ones = np.ones(SHAPE)
    assert list(the_map().label(sum={"a.b": ones, "c": ones}).table)[-2:] == ["a.b_sum", "c_sum"]
    with pytest.raises(ValueError, match="layer_sum"):
        the_map().label(sum=ones, density=ones)
    with pytest.raises(ValueError, match="1000 columns"):
        the_map().label(classes=RANDOM.random(SHAPE))


@pytest.mark.parametrize("voids", [0, 0.05, 0.9])
def test_a_finer_raster_that_lies_askew_gives_the_mean_of_its_shares(voids, tmp_path):
    layer = second(tmp_path, "finer degrees", voids)
    cells = the_map(np.arange(SHAPE[0] * SHAPE[1]).reshape(SHAPE))
    expected = cells.label(mean=layer).table["layer_mean"].reshape(SHAPE)
    assert np.isclose(cells.align(layer, holds="heights").values, expected, rtol=1e-6, equal_nan=True).all()


@pytest.mark.parametrize("wall", [0.0, 1000.0, 1e30])
def test_the_mean_of_equal_costs_is_exact(wall, tmp_path):
    transform, crs, shape = GRIDS["finer degrees"]
    costs = np.full(shape, 0.1)
    costs[:, 150:160] = wall
    found = the_map().align(write(tmp_path / "costs.tif", costs, transform, crs), holds="costs").values
    assert (found[:, 30:] == 0.1).all()
    assert (found == wall).any(axis=1).all()


def degrees(values, west, north):
    return lb.Map.from_array(values, transform=(1, 0, west, 0, -1, north), crs="EPSG:4326")


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize(("west", "cols", "own_west"), [(0, 360, -180), (170, 20, -180), (-10, 20, 0), (-100, 20, 0)])
def test_longitudes_wrap_on_one_lattice_too(west, cols, own_west):
    world = degrees(np.tile(np.arange(own_west, own_west + 360) % 360 + 1, (180, 1)), own_west, 90)
    zones, expected = degrees(np.ones((10, cols)), west, 50), np.tile(np.arange(west, west + cols) % 360 + 1, (10, 1))
    assert_array_equal(zones.align(world, holds="costs").values, expected)
    table = zones.label(mask=world, sum={"world": world}).table
    assert_allclose([table["cells"].sum(), table["world_sum"].sum()], [expected.size, expected.sum()])


def test_a_mask_across_the_maps_seam():
    assert degrees(np.ones((180, 360)), 0, 90).label(mask=degrees(np.ones((10, 20)), -10, 50)).table["cells"] == [200]


@pytest.mark.filterwarnings("ignore:.*uncovered")
@pytest.mark.parametrize("size", [1, 10])
def test_the_far_side_of_a_projection_holds_no_copy(size):
    shape = (180 // size, 360 // size)
    cells = np.arange(shape[0] * shape[1]).reshape(shape)
    world = lb.Map.from_array(cells, transform=(size, 0, -180, 0, -size, 90), crs="EPSG:4326")
    inland = lb.Map.from_array(np.ones(SHAPE), transform=UTM @ Affine.translation(-999, -999), crs="EPSG:32612")
    assert_allclose(world.label(sum={"ones": inland}).table["ones_sum"].sum(), ZONES.size)


@pytest.mark.parametrize(
    ("transform", "shape", "crs"),
    [
        ((1e5, 0, -10.5e5, 0, -1e5, 10.5e5), (21, 21), "EPSG:3413"),
        ((2e5, 0, -1e6, 0, -2e5, 1e6), (10, 10), "EPSG:3031"),
    ],
)
def test_the_cell_at_a_pole_is_covered(transform, shape, crs):
    world = lb.Map.from_array(np.ones((720, 1440)), transform=(0.25, 0, -180, 0, -0.25, 90), crs="EPSG:4326")
    cells = lb.Map.from_array(np.arange(shape[0] * shape[1]).reshape(shape), transform=transform, crs=crs)
    table = cells.label(mask=world, classes={"world": world}).table
    assert len(table["area"]) == cells.values.size
    assert_allclose(table["world_1"], table["area"], rtol=1e-3)


@pytest.mark.filterwarnings("ignore:.*uncovered")
def test_totals_are_kept_at_the_edge_of_a_world_projection():
    band = degrees(np.ones((120, 360)), -180, 60)
    mollweide = lb.Map.from_array(np.ones((92, 182)), transform=(2e5, 0, -182e5, 0, -2e5, 92e5), crs="ESRI:54009")
    assert_allclose(mollweide.label(sum={"ones": band}).table["ones_sum"], 43_200, rtol=1e-3)
