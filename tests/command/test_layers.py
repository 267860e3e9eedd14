"""Vector layers in and polygons out, against GDAL and shapely on seeded random shapes."""

import json

import geopandas
import numpy as np
import pandas as pd
import pytest
import rasterio
import rasterio.features
import shapely
from rasterio import Affine

CRS = "EPSG:32612"
PLACE = Affine(32, 0, 500000, 0, -16, 4100000)
SHAPE = (14, 17)


@pytest.fixture(params=range(6))
def rng(request):
    return np.random.default_rng(request.param)


@pytest.fixture
def raster(tmp_path):
    def write(name, values, transform=PLACE, crs=CRS, **profile):
        values = np.asarray(values)
        rows, cols = values.shape
        with rasterio.open(
            tmp_path / name, "w", "GTiff", cols, rows, 1, crs, transform, values.dtype, **profile
        ) as out:
            out.write(values, 1)
        return name

    return write


@pytest.fixture
def vector(tmp_path):
    """Writes shapes that are given in (column, row)."""

    def write(name, shapes, crs=CRS, **columns):
        placed = geopandas.GeoSeries(shapes, crs=CRS).affine_transform(PLACE.to_shapely())
        geopandas.GeoDataFrame(columns, geometry=placed).to_crs(crs).to_file(tmp_path / name)
        return name

    return write


@pytest.fixture
def flat(raster):
    return raster("flat.tif", np.ones(SHAPE, "uint8"))


def read(path):
    with rasterio.open(path) as file:
        return file.read(1)


def burned(shapes, values, shape, transform=PLACE):
    return rasterio.features.rasterize(zip(shapes, values, strict=True), shape, transform=transform, dtype="uint32")


def source_cells(landbridge, *arguments):
    landbridge("spread", *arguments, "--out", "owner.tif", "--distance", "far.tif")
    return np.where(read(landbridge.folder / "far.tif") == 0, read(landbridge.folder / "owner.tif"), 0)


@pytest.mark.parametrize("connectivity", [4, 8])
@pytest.mark.parametrize("name", ["out.gpkg", "out.geojson"])
def test_polygons_are_valid_and_rasterise_back_to_the_labels(name, connectivity, rng, landbridge, raster, tmp_path):
    classes = rng.choice(3, (23, 29), p=[0.1, 0.55, 0.35]).astype("uint8")
    # An island in a hole in an island in a hole.
    for ring in range(5):
        classes[ring : 9 - ring, ring : 9 - ring] = 1 + ring % 2
    place = PLACE if rng.random() < 0.5 else Affine(20, 3, 500000, -4, 25, 4100000)
    flags = ["--connectivity", connectivity, "--out", "labels.tif", "--table", "table.csv", "--polygons", name]
    landbridge("label", raster("in.tif", classes, place, nodata=0), *flags)

    polygons = geopandas.read_file(tmp_path / name)
    assert polygons.is_valid.all()
    polygons = polygons.to_crs(CRS)
    labels = burned(polygons.geometry, polygons["region"], classes.shape, place)
    np.testing.assert_array_equal(labels, read(tmp_path / "labels.tif"))
    np.testing.assert_allclose([polygons.area, polygons.length], [polygons["area"], polygons["perimeter"]], rtol=1e-4)
    assert polygons.contains(geopandas.GeoSeries.from_xy(polygons["x"], polygons["y"], crs=CRS)).all()
    table = pd.read_csv(tmp_path / "table.csv")
    pd.testing.assert_frame_equal(pd.DataFrame(polygons.drop(columns="geometry")), table, check_dtype=False)


@pytest.mark.parametrize("step", [None, 0.5])
def test_a_polygon_covers_the_cells_that_gdal_burns(step, rng, landbridge, flat, vector, tmp_path):
    """At half steps, sides run through the centres of cells."""

    def blob():
        points = rng.uniform(-2, 16, 2) + rng.uniform(-5, 5, (6, 2))
        return shapely.MultiPoint(points if step is None else np.round(points / step) * step).convex_hull

    def box():
        left, top = rng.integers(0, 20, 2) / 2
        return shapely.box(left, top, left + 7, top + 6) - shapely.box(left + 2, top + 2, left + 4, top + 3.5)

    shapes = [box(), blob() - blob(), shapely.MultiPolygon([blob(), shapely.box(30, 30, 31, 31)]), blob(), box()]
    features = geopandas.read_file(tmp_path / vector("areas.gpkg", [shape for shape in shapes if not shape.is_empty]))
    features = features[[burned([shape], [1], SHAPE).any() for shape in features.geometry]]
    features.to_file(tmp_path / "burning.gpkg")
    covered = [burned([shape], [1], SHAPE) for shape in features.geometry]
    sizes = [(cells.sum(), np.float32(area)) for cells, area in zip(covered, features.area, strict=True)]
    largest_first = sorted(range(len(features)), key=sizes.__getitem__)[::-1]
    expected = burned(features.geometry.iloc[largest_first], np.add(largest_first, 1), SHAPE)
    np.testing.assert_array_equal(
        source_cells(landbridge, flat, "--sources", "burning.gpkg", "--skip-invalid"), expected
    )


@pytest.mark.parametrize("metric", ["steps", "cost"])
def test_no_path_crosses_a_burned_line(metric, rng, landbridge, flat, vector):
    # Whole numbers put the road through the corners of cells.
    columns = rng.integers(3, 14, 5) if rng.random() < 0.5 else rng.uniform(3, 14, 5)
    road = shapely.LineString(zip(columns, [-1, 3, 7, 10, 15], strict=True))
    ends = ["--cell", "7,0", "--cell", "7,16", "--connectivity", 8, "--metric", metric]
    done = landbridge("spread", flat, *ends, "--burn", vector("road.geojson", [road], "EPSG:4326"), code=1)
    assert "2 groups" in done.stderr


def test_a_road_with_a_cost_is_paid_for_and_splits_its_patch(landbridge, raster, vector):
    forest = raster("forest.tif", np.ones((3, 5), "uint8"))
    road = vector("road.shp", [shapely.LineString([(2.5, -1), (2.5, 4)])])
    found = json.loads(landbridge("spread", forest, "--select", 1, "--burn", road, "--burn-cost", 9, "--json").stdout)
    assert (found["sources"], found["longest_link"]) == (2, 2 * 32 * (1 + 9) / 2)


@pytest.mark.parametrize("name", ["cores.shp", "cores.gpkg", "cores.geojson"])
@pytest.mark.parametrize(
    ("ids", "numbers", "names"),
    [
        ([30, 7, 30, 2**40], [7, 30, 2**40], [None] * 3),
        ([30.0, 7.0, 30.0, 9.0], [7, 30, 9], [None] * 3),
        (
            ["b'); DROP TABLE links; --", "007", "b'); DROP TABLE links; --", "숲"],
            [2, 1, 3],
            ["b'); DROP", "007", "숲"],
        ),
        ([5, 0.5, 5, -1], [2, 1, 3], ["5", "0.5", "-1"]),
    ],
)
def test_sources_keep_their_ids(name, ids, numbers, names, landbridge, flat, vector, tmp_path):
    """The first and third features are one source. The second touches the first."""
    boxes = [shapely.box(0, 0, 2, 2), shapely.box(2, 0, 3, 2), shapely.box(8, 8, 9, 9), shapely.box(14, 0, 15, 3)]
    sources = ["--sources", vector(name, boxes, code=ids), "--id", "code"]
    cells = source_cells(landbridge, flat, *sources, "--polygons", "out.gpkg", "--links", "out.gpkg")
    touching, split, last = numbers
    assert [cells[0, 0], cells[0, 2], cells[8, 8], cells[0, 14]] == [split, touching, split, last]

    polygons = geopandas.read_file(tmp_path / "out.gpkg", layer="polygons")
    assert dict(zip(polygons["source"], polygons["cells"], strict=True)) == {touching: 2, split: 5, last: 3}
    assert [name[:9] if isinstance(name, str) else None for name in polygons["name"]] == names
    links = geopandas.read_file(tmp_path / "out.gpkg", layer="links")
    assert sorted(links.iloc[0][["from", "to"]]) == sorted([touching, split])
    np.testing.assert_allclose(links.length, links["ground_length"])


def test_a_raster_of_ids_has_plain_ground_between_its_sources(landbridge, raster):
    ids = raster("ids.tif", np.array([[3, 3, 8, 0, 99, 0, 3]], "uint8"), nodata=99)
    ground = raster("ground.tif", np.ones((1, 7), "uint8"))
    assert source_cells(landbridge, ground, "--sources", ids).tolist() == [[3, 3, 8, 0, 0, 0, 3]]
    assert "source 3 and source 8" in landbridge("spread", ground, "--sources", ids, "--explain").stdout


def test_lost_sources_are_told(landbridge, flat, vector):
    boxes = [shapely.box(0, 0, 3, 3), shapely.box(2, 2, 5, 5), shapely.box(50, 50, 55, 55)]
    arguments = ["spread", flat, "--sources", vector("cores.shp", boxes, code=[4, 5, 6]), "--id", "code"]
    landbridge(*arguments, code=2, naming=["source 6", "off the map"])
    done = landbridge(*arguments, "--skip-invalid", "--json")
    assert json.loads(done.stdout)["sources"] == 2
    assert "source 6" in done.stderr


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--sources cores.shp --id cod", "code"),
        ("--sources flat.tif --id code", ["--id", "raster"]),
        ("--sources gaps.gpkg --id code", "feature 2"),
        ("--select 1 --burn far.shp", ["far.shp", "touch"]),
        ("--select 1 --burn cores.shp --burn-cost 2 --metric steps", "--metric cost"),
        ("--sources cores.shp --min-area 1ha", "--select"),
        ("--select 1 --min-area 1acre", "5ha"),
        ("--select 1 --min-area 1ha --crs none", "map units"),
        ("--sources gaps.gpkg:gaps --links gaps.gpkg:gaps", ["gaps.gpkg", "input"]),
        ("--select 1 --links o.geojson --polygons o.geojson", "two outputs"),
        ("--select 1 --polygons o.shp", ["o.shp", ".gpkg", ".geojson"]),
    ],
)
def test_refusals(flags, cause, landbridge, flat, vector, tmp_path):
    vector("cores.shp", [shapely.box(0, 0, 3, 3)], code=[4])
    vector("gaps.gpkg", [shapely.box(0, 0, 3, 3)] * 2, code=["a", None])
    vector("far.shp", [shapely.LineString([(-9, -9), (-5, 30)])])
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    landbridge("spread", flat, *flags.split(), code=2, naming=cause)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_layer_with_no_system_is_in_the_rasters(landbridge, flat, vector, tmp_path):
    vector("cores.shp", [shapely.box(0, 0, 3, 3)])
    (tmp_path / "cores.prj").unlink()
    assert "warning: cores.shp" in landbridge("spread", flat, "--sources", "cores.shp").stderr


def test_a_cost_table_takes_ranges(landbridge, tmp_path):
    (tmp_path / "map.csv").write_text("1,2.5,300,1\n")
    (tmp_path / "costs.csv").write_text("value,cost\n..1,2\n1.5..20,4\n10..21,4\n100..,6\n")
    arguments = ["spread", "map.csv", "--select", 1, "--cost-table", "costs.csv"]
    assert landbridge(*arguments).stdout == f"{3 + 5 + 4}\n"
    (tmp_path / "costs.csv").write_text("value,cost\n0..10,1\n10..,2\n")
    landbridge(*arguments, code=2, naming=["line 3", "value 10", "line 2"])


@pytest.mark.parametrize(("area", "regions"), [("1024", 2), ("0.1024ha", 2), ("0.001025 km2", 1)])
def test_an_area_counts_when_it_is_just_reached(area, regions, landbridge, raster):
    cover = raster("cover.tif", np.array([[1, 0, 1, 1, 0, 1, 1, 1]], "uint8"))
    assert landbridge("label", cover, "--select", 1, "--min-area", area).stdout == f"{regions}\n"
    found = json.loads(landbridge("spread", cover, "--select", 1, "--min-area", area, "--json").stdout)
    assert found["sources"] == regions


def test_hectares_are_true_on_a_map_in_feet(landbridge, raster):
    # Cells of 100 US feet have 929 m², so a hectare takes 11 of them.
    cover = raster(
        "feet.tif", np.repeat([[1, 2]], [10, 11], 1).astype("uint8"), Affine(100, 0, 1e6, 0, -100, 2e5), 2263
    )
    assert landbridge("sieve", cover, "--min-area", "1ha").stdout == "10\n"


def test_a_sieved_raster_keeps_its_type_colours_and_voids(rng, landbridge, raster, tmp_path):
    classes = rng.choice([0, 11, 41, 42], (20, 20), p=[0.1, 0.2, 0.5, 0.2]).astype("uint16")
    with rasterio.open(tmp_path / raster("cover.tif", classes, nodata=0), "r+") as file:
        file.write_colormap(1, {11: (1, 2, 3), 41: (4, 5, 6), 42: (7, 8, 9)})
    changed = landbridge(
        "sieve", "cover.tif", "--min-cells", 4, "--once", "--out", "o.tif", "--polygons", "o.gpkg"
    ).stdout
    expected = rasterio.features.sieve(classes, 4, mask=classes != 0)
    assert int(changed) == (expected != classes).sum()
    with rasterio.open(tmp_path / "o.tif") as written:
        np.testing.assert_array_equal(written.read(1), expected, strict=True)
        assert (written.nodata, written.colormap(1)[41]) == (0, (4, 5, 6, 255))
    polygons = geopandas.read_file(tmp_path / "o.gpkg")
    np.testing.assert_array_equal(burned(polygons.geometry, polygons["class"], classes.shape), expected)


def test_a_geopackage_does_not_depend_on_the_threads(landbridge, raster, tmp_path):
    board = raster("board.tif", (np.indices((150, 150)).sum(axis=0) % 2).astype("uint8"))
    for threads in [1, 2]:
        landbridge("label", board, "--polygons", f"{threads}.gpkg", "--threads", threads)
    assert (tmp_path / "1.gpkg").read_bytes() == (tmp_path / "2.gpkg").read_bytes()
    assert len(geopandas.read_file(tmp_path / "2.gpkg")) == 150 * 150


@pytest.mark.parametrize(
    ("flags", "warning"),
    [
        ("--sources cores.shp --id half", "ID 0.5"),
        ("--sources cores.shp --id zero", None),
        ("--sources cores.shp --burn through.shp --burn-cost 9", None),
        ("--sources cores.shp --burn thin.shp --burn-cost 9", None),
        ("--sources edge.shp", ["feature 2", "part"]),
        ("--sources cores.shp --burn wide.shp --burn-cost 9", None),
    ],
)
def test_layers_that_would_mislead(flags, warning, landbridge, flat, vector):
    vector("cores.shp", [shapely.box(0, 0, 3, 3), shapely.box(14, 11, 17, 14)], zero=[0, 1], half=[0.5, 1])
    vector("edge.shp", [shapely.box(0, 0, 3, 3), shapely.box(14, 11, 17, 16)])
    vector("through.shp", [shapely.LineString([(1.5, 0), (1.5, 6)])])
    vector("thin.shp", [shapely.LineString([(5, 0), (12, 14)]).buffer(0.3)])
    vector("wide.shp", [shapely.box(6, -3, 9, 20)])
    told = landbridge("spread", flat, *flags.split(), naming=warning or []).stderr
    assert warning or told == ""
