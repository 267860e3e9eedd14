"""Routes, links, sites and areas, held to GDAL, PROJ and SciPy."""

import json
from itertools import pairwise

import numpy as np
import pandas as pd
import pyproj
import pytest
import rasterio
from rasterio.transform import rowcol
from scipy import ndimage
from skimage.graph import MCP_Geometric

EARTH = pyproj.Geod(ellps="WGS84")


def read_lines(path, raster):
    """Each feature's properties and its cells, whose centres its points must be."""
    convert = pyproj.Transformer.from_crs(4326, raster.crs, always_xy=True)
    for feature in json.loads(path.read_text(encoding="utf-8"))["features"]:
        x, y = convert.transform(*np.array(feature["geometry"]["coordinates"]).T)
        places = np.array(rowcol(raster.transform, x, y, op=np.positive)).T - 0.5
        cells = places.round().astype(int)
        assert np.abs(places - cells).max() < 0.01
        yield feature["properties"], cells


def assert_walk(cells):
    assert (np.abs(np.diff(cells, axis=0)).max(axis=1) == 1).all()


def test_round_trip_of_andorra(landbridge, data, tmp_path):
    band = ["band", data / "N42E001.hgt", "--sites", data / "andorra-towns.csv"]
    landbridge(*band, "--route", "route.csv", "--out", "corridor.tif")
    landbridge(*band, "--route", "route.geojson")
    route = pd.read_csv(tmp_path / "route.csv")
    cells = route[["row", "col"]].to_numpy()
    towns = pd.read_csv(data / "andorra-towns.csv")
    with rasterio.open(data / "N42E001.hgt") as source:
        heights = source.read(1)
        stops = [source.index(*town) for town in zip(towns.lon, towns.lat, strict=True)]
        np.testing.assert_allclose([route.x, route.y], source.xy(*cells.T))
        [(properties, line)] = read_lines(tmp_path / "route.geojson", source)

    parts = ndimage.label((heights >= 922) & (heights <= 2106), np.ones((3, 3)))[0]
    corridor = parts == parts[stops[0]]
    with rasterio.open(tmp_path / "corridor.tif") as written:
        np.testing.assert_array_equal(written.read(1), corridor)
    assert_walk(cells)
    assert corridor[tuple(cells.T)].all()
    np.testing.assert_array_equal(route.height, heights[tuple(cells.T)])
    np.testing.assert_array_equal(line, cells)
    assert tuple(cells[0]) == tuple(cells[-1]) == stops[0]
    ahead = map(tuple, cells)
    assert all(stop in ahead for stop in stops)
    length = EARTH.line_length(route.x, route.y)
    assert route.distance.iloc[-1] == pytest.approx(length, rel=0.006)
    assert properties["length"] == pytest.approx(length, rel=0.006)


def test_a_leg_is_a_shortest_path(landbridge, data, tmp_path):
    flags = ["--one-way", "--route", "route.csv", "--out", "corridor.npy"]
    sites = ["--cell", "20,20", "--cell", "380,380"]
    landbridge("band", data / "lidar-dem.tif", *sites, *flags)
    cells = pd.read_csv(tmp_path / "route.csv")[["row", "col"]].to_numpy()
    costs = np.where(np.load(tmp_path / "corridor.npy"), 1.0, np.inf)
    shortest = MCP_Geometric(costs).find_costs([(20, 20)])[0][380, 380]
    assert_walk(cells)
    assert cells[[0, -1]].tolist() == [[20, 20], [380, 380]]
    assert np.hypot(*np.diff(cells, axis=0).T).sum() == pytest.approx(shortest)


@pytest.mark.parametrize("metric", ["steps", "straight", "cost"])
def test_links_follow_their_real_paths(landbridge, data, tmp_path, metric):
    flags = {
        "steps": ["--metric", "steps", "--barrier", "11,21..24"],
        "straight": ["--metric", "straight"],
        "cost": ["--cost-table", data / "nlcd-costs.csv", "--squeeze"],
    }[metric]
    spread = ["spread", data / "nlcd2011.tif", "--select", 41, *flags]
    landbridge(*spread, "--links", "links.geojson", code=int(metric == "steps"))
    with rasterio.open(data / "nlcd2011.tif") as source:
        cover, size = source.read(1), source.res[::-1]
        links = list(read_lines(tmp_path / "links.geojson", source))
    costs = dict(pd.read_csv(data / "nlcd-costs.csv").to_numpy())
    neighbours = None if metric == "steps" else np.ones((3, 3))
    patches, count = ndimage.label(cover == 41, neighbours)

    groups = np.arange(count + 1)
    for merges, (link, cells) in enumerate(links, 1):
        ends = [[link[f"{end}_row"], link[f"{end}_col"]] for end in ("from", "to")]
        assert cells[[0, -1]].tolist() == ends
        assert [patches[tuple(end)] for end in ends] == [link["from"], link["to"]]
        moves, crossed = np.diff(cells, axis=0), cover[tuple(cells.T)]
        if metric == "steps":
            assert (np.abs(moves).sum(axis=1) == 1).all()
            assert not np.isin(crossed, [11, 21, 22, 23, 24]).any()
            length = len(moves)
        elif metric == "cost":
            assert_walk(cells)
            paid = np.array([costs[value] for value in crossed])
            length = (paid[1:] + paid[:-1]) / 2 @ np.hypot(*(moves * size).T)
        else:
            length = np.hypot(*(cells[-1] - cells[0]) * size)
        assert link["length"] == pytest.approx(length)
        assert groups[link["from"]] != groups[link["to"]]
        groups[groups == groups[link["to"]]] = groups[link["from"]]
        assert link["groups_left"] == count - merges
        assert link["largest_group"] == np.bincount(groups).max()
    assert len(links) == count - (5 if metric == "steps" else 1)


def test_straight_links_are_metres_on_the_earth(landbridge, data, tmp_path):
    sites = ["--sites", data / "africa-airports.csv", "--skip-invalid"]
    flags = ["--metric", "straight", "--links", "links.csv"]
    landbridge("spread", data / "afripop2020.tif", *sites, *flags)
    links = pd.read_csv(tmp_path / "links.csv")
    assert len(links) > 400
    geodesic = EARTH.inv(links.from_x, links.from_y, links.to_x, links.to_y)[2]
    np.testing.assert_allclose(links.length, geodesic, rtol=0.006)


@pytest.mark.parametrize("sites", ["sites.csv", "sites.geojson"])
@pytest.mark.parametrize("name", ["nlcd2011.tif", "lidar-dem.tif"])
def test_lon_lat_sites_on_a_projected_raster(landbridge, data, tmp_path, name, sites):
    cells = np.array([[3, 390], [200, 7], [399, 250]])
    with rasterio.open(data / name) as source:
        convert = pyproj.Transformer.from_crs(source.crs, 4326, always_xy=True)
        points = np.column_stack(convert.transform(*source.xy(*cells.T)))
    pd.DataFrame(points, columns=["lon", "lat"]).to_csv(tmp_path / "sites.csv")
    shapes = [{"type": "Point", "coordinates": point} for point in points.tolist()]
    features = [{"type": "Feature", "geometry": shape} for shape in shapes]
    collection = {"type": "FeatureCollection", "features": features}
    (tmp_path / "sites.geojson").write_text(json.dumps(collection))
    landbridge("spread", data / name, "--sites", sites, "--table", "table.csv")
    table = pd.read_csv(tmp_path / "table.csv")
    np.testing.assert_array_equal(table[["row", "col"]], cells)


@pytest.mark.parametrize("command", ["label", "spread"])
@pytest.mark.parametrize(("name", "low"), [("afripop2020.tif", 300), ("N42E001.hgt", 2500)])
def test_true_areas(landbridge, data, tmp_path, command, name, low):
    flags = ["--select", f"{low}..", "--connectivity", 8, "--table", "table.csv"]
    metric = ["--metric", "straight"] if command == "spread" else []
    landbridge(command, data / name, *flags, *metric)
    with rasterio.open(data / name) as source:
        selected = (source.read(1, masked=True) >= low).filled(False)
        edges = source.bounds.top - source.res[1] * np.arange(source.height + 1)
        lons = [0, source.res[0], source.res[0], 0]
    areas = [EARTH.polygon_area_perimeter(lons, [south, south, north, north])[0] for north, south in pairwise(edges)]
    labels = ndimage.label(selected, np.ones((3, 3)))[0]
    rows = np.nonzero(selected)[0]
    table = pd.read_csv(tmp_path / "table.csv")
    np.testing.assert_array_equal(table.cells, np.bincount(labels[selected])[1:])
    expected = np.bincount(labels[selected], np.array(areas)[rows])[1:]
    np.testing.assert_allclose(table.area, expected, rtol=1e-5)
