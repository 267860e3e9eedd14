"""`sieve`, `flood`, `drain` and polygons under a limit on memory: the files of a run in memory, within the limit."""

import json
import sqlite3
import sys

import landbridge as package
import numpy as np
import pytest
import rasterio
from limited import TILED, peak_megabytes, write
from numpy.testing import assert_allclose, assert_array_equal
from watched import with_summary

LOW = ["--memory", 56, "--threads", 2]
IN_STRIPS = " It ran in strips, to save memory."


def assert_same_grid(found, expected, tolerance):
    if found.suffix == ".npy":
        assert_allclose(np.load(found), np.load(expected), rtol=tolerance, strict=True)
        return
    with rasterio.open(found) as one, rasterio.open(expected) as other:
        assert_allclose(one.read(1), other.read(1), rtol=tolerance, strict=True)
        for known in ["transform", "crs", "nodata", "scales", "offsets", "units", "colorinterp"]:
            assert str(getattr(one, known)) == str(getattr(other, known)), known
        if one.colorinterp[0].name == "palette":
            assert one.colormap(1) == other.colormap(1)


def assert_same_as_in_memory(landbridge, arguments, outputs, tolerance=0):
    """Only sums over cells that differ in size may have a tolerance."""

    def run(name, *limit):
        files = [word for option, ending in outputs.items() for word in [f"--{option}", f"{name}-{option}.{ending}"]]
        return with_summary(landbridge, *arguments, *limit, *files, "--json")

    (expected, said_in_memory), (found, said) = run("whole"), run("strips", *LOW)
    assert IN_STRIPS in said
    for line in said.replace(IN_STRIPS, "").replace("strips-", "whole-").splitlines():
        assert line in said_in_memory
    found, expected = json.loads(found), json.loads(expected)
    for one, other in zip(found.pop("levels", []), expected.pop("levels", []), strict=True):
        assert one == pytest.approx(other, rel=tolerance, abs=0)
    assert found == pytest.approx(expected, rel=tolerance, abs=0)
    for option, ending in outputs.items():
        paths = [landbridge.folder / f"{name}-{option}.{ending}" for name in ["strips", "whole"]]
        if ending == "csv":
            assert paths[0].read_bytes() == paths[1].read_bytes()
        else:
            assert_same_grid(*paths, tolerance)
    return found


@pytest.mark.parametrize("options", [["--min-cells", 11], ["--min-area", "3ha", "--connectivity", 8, "--once"]])
def test_sieve(landbridge, data, options):
    found = assert_same_as_in_memory(landbridge, ["sieve", data / "nlcd2011.tif", *options], {"out": "tif"})
    assert found["changed_cells"] > 10_000


@pytest.mark.parametrize("ending", ["tif", "npy"])
@pytest.mark.parametrize("kind", ["u1", "f4"])
def test_masked_cells_get_a_value_that_no_strip_has(landbridge, tmp_path, kind, ending):
    values = np.random.default_rng(1).integers(0, 3, (1500, 1000)).astype(kind)
    values[-20:] = 255
    write(tmp_path / "in.tif", values, **TILED)
    with rasterio.open(tmp_path / "in.tif", "r+") as raster:
        raster.write_mask(np.indices(values.shape)[0] // 10 != 70)
    assert_same_as_in_memory(landbridge, ["sieve", "in.tif", "--min-cells", 4], {"out": ending})


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("N42E001.hgt", []),
        ("N42E001.hgt", ["--drain-voids", "--connectivity", 4]),
        ("N42E001.hgt", ["--site", "1.4913,42.4637", "--level", 1500]),
        ("N43E007.hgt", ["--select", 0, "--level", "2,5"]),
        ("N43E007.hgt", ["--select", "400..", "--falling", "--level", "300,100"]),
    ],
)
def test_flood(landbridge, data, name, options):
    outputs = {"out": "tif", "reached": "npy", "depth": "tif"}
    assert_same_as_in_memory(landbridge, ["flood", data / name, *options], outputs, tolerance=1e-9)


@pytest.mark.parametrize("scale", [0.1, -0.1])
def test_a_flood_keeps_the_scale(landbridge, tmp_path, scale):
    write(tmp_path / "in.tif", np.random.default_rng(2).integers(0, 500, (1300, 1100), "i2"), nodata=7, **TILED)
    with rasterio.open(tmp_path / "in.tif", "r+") as raster:
        raster.scales, raster.offsets = [scale], [100]
    assert_same_as_in_memory(landbridge, ["flood", "in.tif"], {"out": "tif", "depth": "npy"})


@pytest.mark.parametrize(
    ("name", "options"),
    [("N43E007.hgt", []), ("N42E001.hgt", ["--site", "1.4913,42.4637", "--site", "1.52,42.5", "--snap", 5])],
)
def test_drain(landbridge, data, name, options):
    outputs = {"directions": "tif", "accumulation": "tif", "out": "npy"}
    assert assert_same_as_in_memory(landbridge, ["drain", data / name, *options], outputs, 1e-9)["streams"] > 100


def test_the_table_of_catchments(landbridge, data, tmp_path):
    with rasterio.open(data / "zion-srtm.tif") as raster:
        write(tmp_path / "in.tif", np.pad(raster.read(1), (0, 700), "symmetric"), **TILED)
    assert assert_same_as_in_memory(landbridge, ["drain", "in.tif"], {"table": "csv", "out": "tif"})["catchments"] > 9


@pytest.mark.parametrize("ending", ["gpkg", "geojson"])
def test_polygons(landbridge, data, ending):
    job = [
        "label",
        data / "nlcd2011.tif",
        "--select",
        "41,43,71",
        "--connectivity",
        8,
        "--mean",
        data / "zion-srtm.tif",
    ]
    landbridge(*job, "--polygons", f"whole.{ending}", "--table", "whole.csv")
    files = ["--polygons", f"strips.{ending}", "--table", "strips.csv"]
    assert IN_STRIPS in with_summary(landbridge, *job, *files, "--memory", 90)[1]
    for own in [ending, "csv"]:
        assert (landbridge.folder / f"strips.{own}").read_bytes() == (landbridge.folder / f"whole.{own}").read_bytes()


def test_the_index_of_many_polygons_is_whole(landbridge, tmp_path):
    write(tmp_path / "in.tif", (np.indices((330, 400)).sum(0) % 2).astype("u1"), **TILED)
    landbridge("label", "in.tif", "--polygons", "p.gpkg", *LOW)
    database = sqlite3.connect(tmp_path / "p.gpkg")
    assert database.execute("SELECT rtreecheck('rtree_polygons_geom')").fetchone() == ("ok",)
    in_a_column = "SELECT id FROM rtree_polygons_geom WHERE minx < 500015 ORDER BY id"
    assert_array_equal(np.ravel(database.execute(in_a_column).fetchall()), np.arange(330) * 400 + 1)
    database.close()


@pytest.mark.skipif(sys.platform != "linux", reason="the peak is read in Linux's unit")
@pytest.mark.parametrize(
    "job",
    [
        ["sieve", "--min-cells", 3, "--out", "o.tif"],
        ["flood", "--out", "o.tif", "--depth", "d.tif"],
        ["drain", "--accumulation", "a.tif", "--out", "o.tif"],
    ],
    ids=lambda job: job[0],
)
def test_the_limit_holds_on_noise(landbridge, tmp_path, job):
    write(
        tmp_path / "in.tif",
        np.random.default_rng(3).integers(0, 9 if job[0] == "sieve" else 9000, (2500, 2400)).astype("f4"),
        **TILED,
    )
    answer, peak = peak_megabytes(landbridge, job[0], "in.tif", *job[1:], "--memory", 80, "--threads", 2)
    in_memory, its_peak = peak_megabytes(landbridge, job[0], "in.tif", *job[1:])
    assert (answer, peak < 80 < its_peak) == (in_memory, True), (peak, its_peak)


def test_a_flat_that_does_not_fit_is_named(landbridge, tmp_path):
    write(tmp_path / "in.tif", np.random.default_rng(3).integers(0, 5, (2000, 2000), "u1"), **TILED)
    landbridge("drain", "in.tif", "--out", "o.tif", *LOW, code=2, naming=["flat", "--memory"])
    assert not (tmp_path / "o.tif").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="the peak is read in Linux's unit")
def test_the_limit_holds_with_a_million_polygons(landbridge, data):
    count, peak = peak_megabytes(landbridge, "label", data / "N42E001.hgt", "--polygons", "p.gpkg", *LOW)
    assert (count > 10**6, peak < LOW[1]) == (True, True), peak


def test_a_selection_of_no_sea_is_named(landbridge, data):
    landbridge("flood", data / "N42E001.hgt", "--select", "9000..", *LOW, code=2, naming=["--select", "--nodata"])


@pytest.mark.parametrize(
    ("job", "named"),
    [
        (["sieve", "--min-cells", 3, "--table", "t.csv"], "--table"),
        (["flood", "--min-depth", 2], "--min-depth"),
        (["flood", "--out", "o.asc"], ".asc"),
        (["flood", "--cell", "5,5", "--snap", 2], "--snap"),
        (["drain", "--keep-depth", 2], "--keep-depth"),
        (["drain", "--streams", "s.gpkg"], "--streams"),
    ],
)
def test_what_needs_the_whole_map_is_named(landbridge, data, job, named):
    landbridge(job[0], data / "N42E001.hgt", *job[1:], *LOW, code=2, naming=[named, "whole map"])
    assert not list(landbridge.folder.iterdir())


@pytest.mark.parametrize(("name", "options"), [("sieve", {"min_cells": 5}), ("flood", {}), ("drain", {})])
def test_python_writes_what_the_command_does(landbridge, data, tmp_path, name, options):
    flags = [word for option, value in options.items() for word in ["--" + option.replace("_", "-"), value]]
    expected = landbridge(name, data / "N42E001.hgt", *flags, "--out", "c.npy")
    on_files = getattr(package, f"{name}_file")
    assert on_files(data / "N42E001.hgt", out=tmp_path / "p.npy", memory=56, **options) == int(expected.stdout)
    assert (tmp_path / "p.npy").read_bytes() == (tmp_path / "c.npy").read_bytes()
