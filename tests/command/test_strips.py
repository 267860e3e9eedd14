"""`label` in little memory: by strips or by runs, it gives the files of a whole grid of labels, within its limit."""

import os
import re
import subprocess
import sys
from pathlib import Path

import landbridge as package
import numpy as np
import psutil
import pytest
import rasterio
from limited import TILED, UTM, peak_megabytes, write
from numpy.testing import assert_array_equal

LOW = ["--memory", 44, "--threads", 2]
"""Too little for any of the maps here to be labelled in memory."""


def assert_same_as_in_memory(landbridge, *arguments):
    folder = landbridge.folder
    landbridge("label", *arguments, *LOW, "--explain", code=2, naming=["--explain", "whole map"])
    whole = landbridge("label", *arguments, "--json", "--out", "whole.tif", "--table", "whole.csv")
    strips = landbridge("label", *arguments, *LOW, "--json", "--out", "strips.tif", "--table", "strips.csv")
    assert (strips.stdout, strips.stderr) == (whole.stdout, whole.stderr)
    # With no table, the tiles are painted straight from the runs.
    assert landbridge("label", *arguments, "--json", "--out", "runs.tif").stdout == whole.stdout
    assert (folder / "runs.tif").read_bytes() == (folder / "whole.tif").read_bytes()
    assert (folder / "strips.csv").read_bytes() == (folder / "whole.csv").read_bytes()
    with rasterio.open(folder / "whole.tif") as expected, rasterio.open(folder / "strips.tif") as found:
        assert_array_equal(found.read(1), expected.read(1), strict=True)
        assert (found.transform, found.crs, found.nodata) == (expected.transform, expected.crs, 0)
        return found.read(1)


def test_strips_cross_the_seam_and_measure_on_the_ground(landbridge, tmp_path):
    values = np.random.default_rng(5).integers(0, 3, (300, 400), np.uint8).repeat(4, 0).repeat(4, 1)
    values[:, -1] = values[:, 0]
    cell = 2 * 20_037_508.342789244 / 1600
    transform = rasterio.Affine(cell, 0, -800 * cell, 0, -cell, 600 * cell)
    write(tmp_path / "world.tif", values, crs="EPSG:3857", transform=transform, **TILED)
    labels = assert_same_as_in_memory(landbridge, "world.tif", "--min-area", "9000km2")
    assert_array_equal(labels[:, 0], labels[:, -1])
    assert (labels[550:650] > 0).mean() > 0.99
    assert not labels[:100].all()


@pytest.mark.parametrize(
    "options",
    [[], ["--select", "41..43", "--connectivity", 8, "--min-area", "2ha"], ["--max-diff", 1, "--min-cells", 5]],
)
def test_land_cover(landbridge, data, options):
    labels = assert_same_as_in_memory(landbridge, data / "nlcd2011.tif", *options)
    landbridge("label", data / "nlcd2011.tif", *options, *LOW, "--out", "strips.npy")
    assert_array_equal(np.load(landbridge.folder / "strips.npy"), labels, strict=True)


def test_heights_on_the_globe_within_bounds(landbridge, data):
    options = ["--min-diff", 2, "--max-diff", 9, "--min-area", "3ha", "--bounds", "1.03,42.02,1.99,42.91"]
    assert_same_as_in_memory(landbridge, data / "N42E001.hgt", *options)


@pytest.fixture
def tiles(tmp_path):
    """Two tiles with other nodata values and types, which overlap, and one beyond a gap of many rows."""
    rng = np.random.default_rng(3)
    for name, top, left, kind, nodata in [("a", 0, 0, "u1", 0), ("b", 200, 330, "i2", 1), ("c", 1500, 100, "u1", 2)]:
        transform = UTM["transform"] * rasterio.Affine.translation(left, top)
        values = rng.integers(0, 4, (100, 150)).repeat(3, 0).repeat(4, 1).astype(kind)
        write(tmp_path / f"{name}.tif", values, transform=transform, nodata=nodata, **TILED)
    return ["a.tif", "b.tif", "c.tif"]


def test_a_mosaic_with_a_gap(landbridge, tiles):
    labels = assert_same_as_in_memory(landbridge, *tiles)
    assert (labels[500:1500].max(), labels[1500:].max()) == (0, labels.max())


def test_a_vrt_with_a_scale(landbridge, tiles, tmp_path):
    def source(name, top, left):
        place = f'<SrcRect xOff="0" yOff="0" xSize="600" ySize="300"/><DstRect xOff="{left}" yOff="{top}" '
        name = f'<SourceFilename relativeToVRT="1">{name}</SourceFilename>'
        return f'<SimpleSource>{name}<SourceBand>1</SourceBand>{place}xSize="600" ySize="300"/></SimpleSource>'

    sources = "".join(map(source, tiles, [0, 200, 1500], [0, 330, 100]))
    band = f'<VRTRasterBand dataType="Int16" band="1"><Scale>-0.5</Scale>{sources}</VRTRasterBand>'
    (tmp_path / "all.vrt").write_text(f'<VRTDataset rasterXSize="930" rasterYSize="1800">{band}</VRTDataset>')
    assert_same_as_in_memory(landbridge, "all.vrt", "--max-diff", 0.5)


@pytest.mark.also_from_pip
@pytest.mark.skipif(sys.platform != "linux", reason="the peak is read in Linux's unit")
@pytest.mark.parametrize(
    ("shape", "options"),
    [((3000, 3000), ["--out", "o.tif"]), ((200, 6000), ["--table", "t.csv"]), ((3000, 3000), ["--min-cells", 2])],
)
def test_the_limit_holds_when_every_cell_is_a_region(landbridge, tmp_path, shape, options):
    write(tmp_path / "in.tif", (np.indices(shape).sum(0) % 2).astype("u1"), **TILED)
    expected = 0 if "--min-cells" in options else shape[0] * shape[1]
    count, peak = peak_megabytes(landbridge, "label", "in.tif", *options, "--memory", 60, "--threads", 2)
    assert (count, peak < 60) == (expected, True), peak
    assert peak_megabytes(landbridge, "label", "in.tif", *options)[1] > 60


@pytest.mark.skipif(sys.platform != "linux", reason="the peak is read in Linux's unit")
@pytest.mark.parametrize("options", [[], ["--out", "o.tif"], ["--out", "o.tif", "--min-cells", 2]])
def test_a_count_or_a_geotiff_needs_no_grid_of_labels(landbridge, tmp_path, options):
    values = (np.indices((50, 50)).sum(0) % 2).astype("u1").repeat(100, 0).repeat(100, 1)
    write(tmp_path / "in.tif", values, **TILED)
    count, peak = peak_megabytes(landbridge, "label", "in.tif", *options, "--threads", 2)
    assert (count, peak < 4 * values.size / 1e6) == (2500, True), peak


@pytest.mark.parametrize("memory", [[], LOW])
def test_a_selection_of_nothing_is_refused_but_one_of_small_regions_is_not(landbridge, data, memory):
    arguments = ["label", data / "nlcd2011.tif", *memory, "--out", "o.tif"]
    landbridge(*arguments, "--select", 7, code=2, naming=["--select", "no valid"])
    assert not (landbridge.folder / "o.tif").exists()
    assert landbridge(*arguments, "--select", 41, "--min-cells", 10**7).stdout == "0\n"


@pytest.mark.parametrize(
    ("option", "named"),
    [
        (["--class-table", "c.csv"], ["--class-table", "whole map"]),
        (["--picture", "p.png"], ["--picture", "whole map"]),
        (["--out", "o.csv"], ["--out", ".csv", "whole map"]),
    ],
)
def test_what_cannot_stream_is_refused_by_name_only_under_a_limit_that_it_may_pass(landbridge, tmp_path, option, named):
    write(tmp_path / "in.tif", np.zeros((1100, 1100), "u1"), **TILED)
    landbridge("label", "in.tif", *option, *LOW, code=2, naming=named)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.tif"]
    assert landbridge("label", "in.tif", *option, "--memory", 2000).stdout == "1\n"


@pytest.mark.also_from_pip
@pytest.mark.skipif(sys.platform != "linux", reason="the peak is read in Linux's unit")
@pytest.mark.parametrize(
    ("name", "shape", "options"),
    [
        ("in.tif", (700, 700), ["--connectivity", 8, "--polygons", "p.gpkg", "--edge-depth", 0]),
        ("in.tif", (2, 1_000_000), ["--out", "o.csv"]),
        ("in.csv", (1500, 1000), []),
    ],
    ids=["holes", "wide", "text"],
)
def test_a_job_in_memory_keeps_within_the_figure_that_it_asks_for(landbridge, tmp_path, name, shape, options):
    checkerboard = (np.indices(shape).sum(0) % 2).astype("u1")
    write(tmp_path / "in.tif", checkerboard)
    np.savetxt(tmp_path / "in.csv", checkerboard, "%d", ",")
    job, limit = ["label", name, *options, "--threads", 2, "--memory"], 1
    # Text is refused twice: by its length, and then by its cells.
    for _ in range(2):
        command = [landbridge.path, *map(str, [*job, limit])]
        if asked := re.search(rb"takes (\d+) MB", subprocess.run(command, cwd=tmp_path, capture_output=True).stderr):
            limit = int(asked[1])
    assert peak_megabytes(landbridge, *job, limit)[1] < limit


def test_a_zip_cannot_stream(landbridge, data):
    landbridge("label", data / "N41E001.hgt.zip", *LOW, code=2, naming=["N41E001.hgt.zip", "strips"])


def test_a_limit_that_is_too_low_gives_one_that_is_enough(landbridge, tmp_path):
    write(tmp_path / "in.tif", np.zeros((2000, 2000), "u1"), compress="deflate", blockysize=2000)
    message = landbridge("label", "in.tif", "--memory", 1, code=2).stderr
    assert "TILED=YES" in message
    assert landbridge("label", "in.tif", "--memory", re.search(r"--memory of (\d+) MB", message)[1]).stdout == "1\n"


def test_failures_in_strips_leave_no_file(landbridge, data, tmp_path, monkeypatch):
    job = ["label", data / "nlcd2011.tif", *LOW, "--out", "o.tif"]
    landbridge(*job, "--select", 99, code=2, naming=["--select", "no valid"])
    monkeypatch.setenv("TMP" if os.name == "nt" else "TMPDIR", str(tmp_path / "absent"))
    landbridge(*job, code=2, naming=["absent", "temporary"])
    assert list(tmp_path.iterdir()) == []


def sparse(path, side, kind):
    with rasterio.open(path, "w", "GTiff", side, side, 1, dtype=kind, sparse_ok=True, bigtiff="yes", **UTM, **TILED):
        pass


def test_only_label_has_the_higher_limit_on_cells(landbridge, tmp_path):
    sparse(tmp_path / "large.tif", 70_000, "uint8")
    assert " 4000000000 cells" in landbridge("peaks", "large.tif", code=2).stderr
    landbridge("sieve", "large.tif", "--min-cells", 2, code=2, naming="4294966271")
    landbridge("label", "large.tif", "--picture", "p.png", code=2, naming=["--picture", "whole map"])
    sparse(tmp_path / "huge.tif", 320_000, "uint8")
    assert " 100000000000 cells" in landbridge("label", "huge.tif", code=2).stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' swap files grow")
@pytest.mark.parametrize(
    ("arguments", "least"),
    [
        (["flood", "--table", "t.csv"], "72,000 MB"),
        (["spread", "--select", 1, "--metric", "cost"], "104,400 MB"),
        (["label", "--report", "r.html"], "43,200 MB"),
    ],
)
def test_what_certainly_cannot_fit_is_refused_with_its_figure(landbridge, tmp_path, arguments, least):
    if psutil.virtual_memory().total + psutil.swap_memory().total >= int(re.sub(r"\D", "", least)) * 1e6:
        pytest.skip("this machine has room for it")
    sparse(tmp_path / "in.tif", 60_000, "float64")
    landbridge(arguments[0], "in.tif", *arguments[1:], code=2, naming=least)


@pytest.mark.parametrize("memory", [None, 44])
def test_python_writes_what_the_command_does(landbridge, data, tmp_path, memory):
    source = data / "nlcd2011.tif"
    expected = landbridge("label", source, "--select", 41, "--min-area", "1ha", "--out", "c.npy", "--table", "c.csv")
    files = {"out": tmp_path / "p.npy", "table": tmp_path / "p.csv"}
    count = package.label_file(source, select=[41], min_area="1ha", memory=memory, threads=2, **files)
    assert count == int(expected.stdout)
    for file in files.values():
        assert file.read_bytes() == Path(file).with_stem("c").read_bytes()
    with pytest.raises(ValueError, match=r"`memory`.*\d+ MB"):
        package.label_file(source, memory=1)
