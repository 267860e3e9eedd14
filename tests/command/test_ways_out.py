"""Inputs that give no result, or a right one that would mislead: the message has the cause and the way out."""

import numpy as np
import pytest
import rasterio
from rasterio import Affine

ENDS = ["--cell", "0,0", "--cell", "0,2"]


@pytest.fixture
def raster(tmp_path):
    def write(name, values, crs="EPSG:32612", transform=Affine(30, 0, 500000, 0, -30, 4100000), nodata=None):  # noqa: B008
        rows, cols = np.shape(values)
        with rasterio.open(tmp_path / name, "w", "GTiff", cols, rows, 1, crs, transform, "uint8", nodata) as file:
            file.write(np.array(values, "uint8"), 1)
        return name

    return write


@pytest.mark.parametrize(("metric", "far"), [("steps", 1), ("straight", 30), ("cost", 30)])
def test_labels_can_be_fed_to_spread(metric, far, landbridge, raster, tmp_path):
    landbridge("label", raster("cover.tif", [[4, 4, 7]]), "--select", 4, "--out", "labels.tif")
    done = landbridge("spread", "labels.tif", "--select", "1..", "--metric", metric, "--distance", "far.tif")
    assert done.stderr == ""
    with rasterio.open(tmp_path / "far.tif") as written:
        assert written.read(1, masked=True).tolist() == [[0, 0, far]]


@pytest.mark.parametrize(
    ("table", "flags", "code", "words"),
    [
        ("1,\n2,1\n3,1\n4,1", ["--select", 1], 2, ["costs.csv", "blocks", "--select"]),
        ("1,\n2,1\n3,1\n4,1", ["--select", "1,3"], 0, ["warning", "costs.csv", "blocks", "value 1,"]),
        ("1,1\n2,1\n3,1\n4,1", ["--select", 1, "--barrier", "..2"], 2, ["--barrier", "every cell"]),
        ("1,1", ["--select", 1], 2, ["costs.csv", "values 2, 3, 4,"]),
        ("1,1", ["--select", 1, "--barrier", 3], 2, ["costs.csv", "values 2, 4,"]),
    ],
)
def test_a_cost_table_that_does_not_fit_is_named(table, flags, code, words, landbridge, tmp_path):
    (tmp_path / "map.csv").write_text("1,4,3,2\n")
    (tmp_path / "costs.csv").write_text(f"value,cost\n{table}\n")
    landbridge("spread", "map.csv", "--cost-table", "costs.csv", *flags, code=code, naming=words)


def test_a_wrong_system_is_replaced_or_dropped(landbridge, raster, tmp_path):
    wrong = raster("wrong.tif", [[1, 1, 1]], crs="EPSG:4326")
    arguments = ["spread", wrong, *ENDS, "--cost", raster("costs.tif", [[2, 2, 2]], crs="EPSG:4326")]
    assert "--crs" in landbridge(*arguments, code=2).stderr
    assert landbridge(*arguments, "--crs", "none").stdout == "120\n"
    assert landbridge(*arguments, "--crs", "epsg:32612", "--out", "o.tif").stdout == "120\n"
    with rasterio.open(tmp_path / "o.tif") as written:
        assert written.crs.to_epsg() == 32612
    assert "--crs" in landbridge(*arguments, "--crs", "UTM", code=2).stderr
    landbridge("spread", "--crs", "none", stdin="2 1 1 1", code=2, naming=["--crs", "raster"])


@pytest.mark.also_from_pip
def test_the_exit_code_tells_an_answer_from_none_and_from_bad_usage(landbridge, tmp_path):
    (tmp_path / "내 지도.csv").write_text("1,0,2\n")
    band = ["band", "내 지도.csv", *ENDS]
    assert landbridge(*band).stdout == "2\n"
    assert landbridge(*band, "--nodata", 0, code=1, naming="site 2").stdout == ""
    assert landbridge(*band, "--nodata", 1, code=2, naming="site 1").stdout == ""
    assert landbridge(*band, "--colour", code=2, naming=["--colour", "landbridge band"]).stdout == ""


@pytest.mark.parametrize("arguments", ["label dem.img", "band dem.nc", "spread dem.BIL --select 1", "settle dem.xyzzy"])
def test_a_format_that_is_not_read_names_the_way_to_convert_it(arguments, landbridge, tmp_path):
    (tmp_path / arguments.split()[1]).write_bytes(b"\x89\x00\x01binary")
    said = landbridge(*arguments.split(), code=2).stderr
    assert "gdal_translate" in said
    assert "\\u" not in said
