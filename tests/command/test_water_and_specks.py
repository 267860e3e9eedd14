"""What `flood`, `peaks` and `sieve` do by default with voids, levels, specks and the seam."""

import json

import geopandas
import pandas as pd
import pytest
import rasterio

pytestmark = pytest.mark.usefixtures("faults")


@pytest.fixture
def write(tmp_path):
    def write(rows, side=10, top=0):
        """Writes in.asc, in which -99 is nodata."""
        header = f"ncols {len(rows[0])}\nnrows {len(rows)}\nxllcorner 0\nyllcorner {top - side * len(rows)}\n"
        cells = "".join(" ".join(map(str, row)) + "\n" for row in rows)
        (tmp_path / "in.asc").write_text(f"{header}cellsize {side}\nnodata_value -99\n{cells}")

    return write


def read(path):
    with rasterio.open(path) as raster:
        return raster.read(1, masked=True)


@pytest.fixture
def summary(landbridge):
    return lambda line: json.loads(landbridge(*line.split(), "--json").stdout)


def test_a_void_does_not_drain_a_hollow(summary, tmp_path):
    assert summary("flood void.tif --out o.tif")["raised_cells"] == 24
    assert read(tmp_path / "o.tif")[3].tolist() == [10, 10, 10, None, 10, 10, 10]
    assert summary("flood void.tif --drain-voids")["raised_cells"] == 0


def test_a_void_does_not_dam_a_valley_and_lakes_spill_through_it(summary, write, tmp_path):
    write([[9] * 7, [9, 1, -99, 2, -99, 5, 3], [9] * 7])
    summary("flood in.asc --out o.tif --table t.csv")
    assert read(tmp_path / "o.tif")[1].tolist() == [9, 5, None, 5, None, 5, 3]
    assert pd.read_csv(tmp_path / "t.csv")["outlet_x"].tolist() == [55, 55]


def test_nodata_that_reaches_the_border_is_an_outlet(summary, write):
    write([[9] * 5, [9, 1, 4, -99, -99], [9] * 5])
    assert summary("flood in.asc")["raised_volume"] == 300


def test_from_starts_a_void_is_a_wall(summary, write):
    write([[9] * 5, [0, 1, -99, 1, 9], [9] * 5])
    assert summary("flood in.asc --cell 1,0 --level 2")["levels"][0]["cells"] == 2
    assert summary("flood in.asc --from-rim --level 2")["levels"][0]["cells"] == 3


def test_a_level_needs_one_kind_of_start(landbridge):
    refusal = landbridge("flood", "polder.tif", "--level", 2, code=2).stderr
    assert all(flag in refusal for flag in ("--select", "--sites", "--sources", "--from-rim"))
    assert "--from-rim" in landbridge("flood", "polder.tif", "--from-rim", "--cell", "0,0", code=2).stderr


@pytest.mark.parametrize(
    ("start", "levels", "added"),
    [("--cell 0,0", [0, 6], [5400, 8100]), ("--cell 0,2 --falling", [6, 0], [0, 8100])],
)
@pytest.mark.parametrize("given", ["0,6", "6,0", "6,0,6"])
def test_levels_are_taken_in_order(summary, start, levels, added, given):
    found = summary(f"flood polder.tif {start} --level {given}")["levels"]
    assert [(level["level"], level["added_area"]) for level in found] == list(zip(levels, added, strict=True))


@pytest.mark.parametrize(("dtype", "scale"), [("int16", 1), ("int16", -0.5), ("float32", 1), ("float64", 1)])
def test_a_falling_sea_covers_the_cells_at_its_level(summary, tmp_path, dtype, scale):
    with rasterio.open(tmp_path / "polder.tif") as polder:
        profile, heights = polder.profile | {"dtype": dtype}, polder.read()
    with rasterio.open(tmp_path / "scaled.tif", "w", **profile) as out:
        out.write((heights / scale).astype(dtype))
        out.scales = [scale]
    assert summary("flood scaled.tif --cell 0,2 --falling --level 0 --depth d.tif")["levels"][0]["cells"] == 9
    assert read(tmp_path / "d.tif")[0].tolist() == [None, None, 5, 1, 1]
    summary("flood scaled.tif --cell 0,2 --falling --curve c.csv")
    curve = pd.read_csv(tmp_path / "c.csv")[["level", "cells", "volume"]]
    assert curve.values.tolist() == [[5, 0, 0], [1, 3, 10800], [0, 9, 18900]]


def test_a_flooded_polygon_has_its_own_area(summary, tmp_path):
    summary("flood shore.tif --cell 0,0 --level 0,1 --polygons f.gpkg --table t.csv")
    polygons, table = geopandas.read_file(tmp_path / "f.gpkg"), pd.read_csv(tmp_path / "t.csv")
    columns = ["level", "cells", "area", "total_cells", "total_area"]
    assert table[columns].values.tolist() == [[0, 3, 2700, 3, 2700], [1, 1, 900, 4, 3600]]
    assert polygons.drop(columns="geometry").values.tolist() == table.values.tolist()
    assert polygons.geometry.area.tolist() == [2700, 900]


def test_no_speck_survives_the_sieve(summary, tmp_path):
    assert summary("sieve specks.tif --min-cells 4 --out o.csv") == {"changed_cells": 5, "regions": 1, "specks_left": 0}
    assert (tmp_path / "o.csv").read_text() == "1,1,1,1,1,1,1,1,1\n"
    assert summary("sieve specks.tif --min-cells 4 --once") == {"changed_cells": 1, "regions": 3, "specks_left": 2}


def test_a_speck_among_voids_is_counted(summary, write):
    write([[1, 1, 2, -99, 3]])
    assert summary("sieve in.asc --min-cells 2") == {"changed_cells": 1, "regions": 2, "specks_left": 1}


def test_a_mountain_on_the_seam_is_one_certain_peak(summary, write):
    assert summary("peaks world.tif")["peaks"] == 1
    write([[0] * 6, [5, 1, 9, 0, 0, 6], [0] * 6], side=60, top=90)
    assert summary("peaks in.asc --crs EPSG:4326") == {"peaks": 2, "certain": 1}


def test_water_crosses_the_seam_and_does_not_run_off_there(summary, write):
    write([[9] * 6, [1, 9, 9, 9, -99, 2], [9] * 6], side=60, top=90)
    found = summary("flood in.asc --crs EPSG:4326")
    assert (found["depressions"], found["raised_cells"]) == (1, 2)
    assert summary("flood in.asc --crs EPSG:4326 --cell 1,0 --level 2")["levels"][0]["cells"] == 2


def test_a_speck_joins_its_largest_neighbour_across_the_seam(summary, write, tmp_path):
    write([[7, 1, 1, 2, 2, 2]], side=60, top=90)
    summary("sieve in.asc --crs EPSG:4326 --min-cells 2 --out o.csv")
    assert (tmp_path / "o.csv").read_text() == "2,1,1,2,2,2\n"
