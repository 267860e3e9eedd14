"""Layers of the whole world on small maps, and features at the antimeridian and the poles."""

import json

import geopandas
import numpy as np
import pyproj
import pytest
import rasterio
import shapely
from rasterio.transform import Affine, xy
from shapely import LineString, Polygon, box

SIDE = 40

#: A system, the longitude and latitude of the map's middle, and the size of a cell.
MAPS = [
    ("EPSG:5179", 127.5, 37.5, 500),
    ("EPSG:27700", 0, 52.5, 500),
    ("EPSG:2056", 7.5, 46.9, 30),
    ("EPSG:28992", 5.4, 52.5, 1000),
    ("EPSG:5514", 15, 50, 1000),
    ("EPSG:27200", 172.5, -42, 1000),
    ("EPSG:2193", 172.5, -42, 1000),
    ("EPSG:2154", 0, 45, 5000),
    ("EPSG:27572", 0, 45, 1000),
    ("EPSG:3035", 15, 52.5, 100_000),
    ("EPSG:5070", -97.5, 37.5, 100_000),
    ("EPSG:3577", 135, -22.5, 50_000),
    ("EPSG:5880", -52.5, -15, 50_000),
    ("EPSG:3375", 102, 7.5, 1000),
    ("EPSG:6247", -74.1, 7.5, 100),
    ("EPSG:2053", 30, -26, 1000),
    ("EPSG:2263", -74, 40.7, 10_000),
    ("EPSG:32760", 180, -15, 1000),
    ("EPSG:3460", 180, -15, 5000),
    ("EPSG:3338", 180, 52.5, 20_000),
    ("EPSG:3832", 180, 0, 100_000),
    ("EPSG:3031", 0, -90, 100_000),
    ("EPSG:3031", 180, -75, 5000),
    ("EPSG:3413", 10, 89, 50_000),
    ("EPSG:3857", 0, 0, 1_000_000),
    ("ESRI:54009", 0, 0, 400_000),
    ("EPSG:4326", 180, -15, 1),
    ("EPSG:4326", 300, 0, 1),
    ("EPSG:4230", 0, 45, 1),
]


def save_map(path, crs, lon, lat, cell):
    """Returns the longitudes and latitudes of the cells' centres."""
    x, y = pyproj.Transformer.from_crs(4326, crs, always_xy=True).transform(lon, lat)
    transform = Affine(cell, 0, x - cell * SIDE / 2, 0, -cell, y + cell * SIDE / 2)
    with rasterio.open(path, "w", "GTiff", SIDE, SIDE, 1, crs, transform, "uint8") as file:
        file.write(np.ones((1, SIDE, SIDE), "uint8"))
    centres = xy(transform, *np.indices((SIDE, SIDE)).reshape(2, -1))
    return np.reshape(pyproj.Transformer.from_crs(crs, 4326, always_xy=True).transform(*centres), (2, SIDE, SIDE))


@pytest.fixture
def covered(landbridge, tmp_path):
    """The place in the layer, from 1, of the feature that covers each cell of map.tif, or 0."""

    def run(shapes, crs="EPSG:4326"):
        geopandas.GeoSeries(shapes, crs=crs).to_file(tmp_path / "layer.gpkg")
        sources = ["--sources", "layer.gpkg", "--skip-invalid", "--metric", "steps"]
        landbridge("spread", "map.tif", *sources, "--out", "owners.npy", "--distance", "distance.npy")
        return np.where(np.load(tmp_path / "distance.npy") == 0, np.load(tmp_path / "owners.npy"), 0)

    return run


def assert_alike_away_from_borders(found, expected):
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(expected, 1, "edge"), (3, 3))
    inner = (windows == expected[..., None, None]).all(axis=(2, 3))
    assert inner.sum() > SIDE
    np.testing.assert_array_equal(found[inner], expected[inner])
    assert (found == expected).mean() > 0.9


@pytest.mark.parametrize("start", [-180, 0])
@pytest.mark.parametrize("place", MAPS, ids=str)
def test_every_cell_gets_its_own_country(covered, tmp_path, place, start):
    lon, lat = save_map(tmp_path / "map.tif", *place)
    width, height = (60, 45) if place[3] >= 400_000 else (15, 7.5)
    columns, rows = range(360 // width), range(int(180 / height))
    corners = [(start + column * width, row * height - 90) for row in rows for column in columns]
    found = covered([box(west, south, west + width, south + height) for west, south in corners])
    expected = (lat + 90) // height * len(columns) + (lon - start) % 360 // width + 1
    assert_alike_away_from_borders(found, expected)


@pytest.mark.parametrize("crs", ["EPSG:3857", "EPSG:6933"])
@pytest.mark.parametrize("place", [MAPS[0], MAPS[5], MAPS[17], MAPS[26]], ids=str)
def test_a_projected_world_with_long_sides(covered, tmp_path, place, crs):
    _, lat = save_map(tmp_path / "map.tif", *place)
    halves = geopandas.GeoSeries([box(-180, -80, 180, place[2]), box(-180, place[2], 180, 80)], crs=4326).to_crs(crs)
    assert_alike_away_from_borders(covered(list(halves), crs), 1 + (lat > place[2]))


def test_a_line_on_the_far_side_blocks_nothing(landbridge, faults):
    cells = ["--cell", "5,0", "--cell", "5,10"]
    done = landbridge("spread", "home.tif", "--cost", "home.tif", *cells, "--burn", "far-side.geojson")
    assert float(done.stdout) == 300


def test_a_site_on_the_far_side_is_off_the_map(landbridge, tmp_path):
    save_map(tmp_path / "map.tif", "EPSG:5179", 127.5, 37.5, 50_000)
    far = [(lon, lat) for lon in np.arange(-60, -45, 0.5) for lat in np.arange(-89, 89, 0.5)]
    far += [(lon, lat) for lon in np.arange(-180, 100, 2) for lat in np.arange(-88, 89, 2)]
    (tmp_path / "sites.csv").write_text("lon,lat\n127.5,37.5\n" + "".join(f"{lon},{lat}\n" for lon, lat in far))
    done = landbridge("spread", "map.tif", "--sites", "sites.csv", "--skip-invalid", "--json")
    assert json.loads(done.stdout)["sources"] == 1


@pytest.mark.parametrize("place", MAPS[:11], ids=str)
def test_of_all_the_meridians_and_parallels_only_the_near_ones_are_drawn(covered, tmp_path, place):
    lon, lat = save_map(tmp_path / "map.tif", *place)
    meridians = [LineString([(place[1] + turn, -90), (place[1] + turn, 90)]) for turn in (0, 90, 180, 270)]
    parallels = [LineString([(-180, side * place[2]), (180, side * place[2])]) for side in (1, -1)]
    for lines, side in [(meridians, lon > place[1]), (parallels, lat > place[2])]:
        drawn = covered([shapely.MultiLineString(lines)]) > 0
        windows = np.lib.stride_tricks.sliding_window_view(np.pad(side, 1, "edge"), (3, 3))
        is_beside = (windows != side[..., None, None]).any(axis=(2, 3))
        assert drawn.sum() >= SIDE
        assert is_beside[drawn].mean() > 0.97


@pytest.mark.parametrize("place", [("EPSG:3460", 180, -15, 20_000), ("EPSG:4326", 180, -15, 0.2)], ids=str)
@pytest.mark.parametrize("form", ["cut", "past 180", "jumping", "jumping in detail"])
def test_an_island_on_the_antimeridian(covered, tmp_path, place, form):
    lon, lat = save_map(tmp_path / "map.tif", *place)
    island = box(177.5, -18, 183, -12) - box(179, -16, 181.5, -14)

    def wrapped(shape):
        return shapely.transform(shape, lambda points: points - np.where(points[:, :1] > 180, [360, 0], 0))

    shape = {
        "cut": (island & box(0, -90, 180, 90)) | shapely.affinity.translate(island & box(180, -90, 360, 90), -360),
        "past 180": island,
        "jumping": wrapped(island),
        "jumping in detail": wrapped(island.segmentize(0.3)),
    }[form]
    assert_alike_away_from_borders(covered([shape]), shapely.contains_xy(island, lon % 360, lat))


def test_an_outline_that_jumps_does_not_go_round_the_world(covered, tmp_path):
    save_map(tmp_path / "map.tif", "EPSG:5880", -52.5, -15, 1000)
    island = Polygon([(178, -18), (179.5, -18), (-179.5, -18), (-178, -15), (-179.5, -12), (179.5, -12)])
    assert set(covered([shapely.Point(-52.5, -15), island]).flat) == {0, 1}


def test_a_box_around_most_of_the_world_holds_the_map(covered, tmp_path):
    for place in [MAPS[0], MAPS[6]]:
        save_map(tmp_path / "map.tif", *place)
        assert covered([box(-179, -80, 179, 80)]).all()


def test_a_ring_around_the_pole(covered, tmp_path):
    _, lat = save_map(tmp_path / "map.tif", "EPSG:3031", 0, -90, 100_000)
    ring = Polygon([(lon, -80) for lon in range(-175, 180, 10)])
    assert_alike_away_from_borders(covered([ring]), lat < -80)
    cap = shapely.Point(0, 0).buffer(1_090_000)
    assert_alike_away_from_borders(covered([cap], "EPSG:3976"), lat < -80)
