"""Masks, zonal columns and slopes from a shell: in strips as in memory, and with names that stay text."""

import json
import shutil

import numpy as np
import pandas as pd
import pyogrio
import pytest
import rasterio

IN_STRIPS = ["--memory", 70, "--threads", 2]


@pytest.mark.parametrize("mask", ["zion.gpkg", "zion-srtm.tif"])
def test_strips_give_the_files_of_a_run_in_memory(landbridge, data, tmp_path, mask):
    heights = data / "zion-srtm.tif"
    job = ["label", data / "nlcd2011.tif", "--mask", data / mask, "--json", "--min-cells", 3]
    job += ["--sum", heights, "--mean", heights, "--classes", data / "nlcd2011.tif"]
    landbridge(*job, *IN_STRIPS, "--class-table", "c.csv", code=2, naming=["--class-table", "whole map"])
    whole = landbridge(*job, "--out", "whole.tif", "--table", "whole.csv")
    strips = landbridge(*job, *IN_STRIPS, "--out", "strips.tif", "--table", "strips.csv")
    assert (strips.stdout, strips.stderr) == (whole.stdout, whole.stderr)
    assert (tmp_path / "strips.csv").read_text() == (tmp_path / "whole.csv").read_text()
    with rasterio.open(tmp_path / "whole.tif") as expected, rasterio.open(tmp_path / "strips.tif") as found:
        assert found.transform == expected.transform
        assert np.array_equal(found.read(1), expected.read(1))


def test_sums_that_do_not_fit_in_memory_come_back_from_their_file(landbridge, data, tmp_path):
    job = ["label", data / "N42E001.hgt", "--max-diff", 10, "--sum", data / "N42E001.hgt", "--table", "t.csv"]
    assert landbridge(*job, *IN_STRIPS).stdout == "594212\n"
    table = pd.read_csv(tmp_path / "t.csv", usecols=["cells", "min", "max", "N42E001_sum"])
    assert (table["N42E001_sum"] / table["cells"]).between(table["min"], table["max"]).all()
    assert table["N42E001_sum"].sum() == 1969219669


@pytest.mark.parametrize("analysis", ["sieve", "label"])
def test_the_limit_on_cells_is_on_what_a_mask_leaves(landbridge, data, analysis):
    job = [analysis, data / "nlcd2011.tif", "--min-cells", 2, "--max-cells", 1_400_000]
    landbridge(*job, code=2, naming="--max-cells")
    landbridge(*job, "--mask", data / "zion.gpkg")
    landbridge(*job[:-1], 1000, "--mask", data / "zion.gpkg", code=2, naming="--max-cells")


def test_written_costs_give_the_same_links(landbridge, data):
    forest = [
        "spread",
        data / "nlcd2011.tif",
        "--select",
        41,
        "--mask",
        data / "zion.gpkg",
        "--within",
        "2km",
        "--json",
    ]
    ground = [
        "--cost-table",
        data / "nlcd-costs.csv",
        "--heights",
        data / "zion-srtm.tif",
        "--slope-table",
        "slope.csv",
    ]
    (landbridge.folder / "slope.csv").write_text("Value;Cost\n0..12,5;1\n12,5..40;2,5\n40..;9\n")
    first = json.loads(landbridge(*forest, *ground, "--cost-out", "costs.tif").stdout)
    assert "zion-srtm.tif" in first.pop("resampled")[0]
    assert json.loads(landbridge(*forest, "--cost", "costs.tif").stdout) == first


def test_a_files_name_stays_text_as_a_heading(landbridge, data, tmp_path):
    name = "=1+'a\",b"
    shutil.copy(data / "lidar-dem.tif", tmp_path / f"{name}.tif")
    job = ["flood", data / "lidar-dem.tif", "--mean", f"{name}.tif"]
    landbridge(*job, "--table", "t.csv", "--polygons", "p.gpkg")
    assert pd.read_csv(tmp_path / "t.csv").columns[-1] == f"'{name}_mean"
    assert f"{name}_mean" in pyogrio.read_dataframe(tmp_path / "p.gpkg").columns
    landbridge(*job, "--polygons", "p.geojson")
    assert f"{name}_mean" in json.loads((tmp_path / "p.geojson").read_text())["features"][0]["properties"]


@pytest.mark.parametrize(
    ("arguments", "naming"),
    [
        (["label", "--sum", "a.tif"], ["--sum", "--table"]),
        (["label", "--max-diff", 1, "--class-table", "c.csv"], ["--class-table", "--max-diff"]),
        (["label", "--edge-depth", "3 leagues"], ["--edge-depth", "3km"]),
        (["label", "--edge-depth", 3], ["--edge-depth", "--class-table"]),
        (["label", "--sum", "a.gpkg", "--table", "t.csv"], ["--sum", "raster"]),
        (["label", "--mask", "a.tif", "--out", "a.tif"], "would be lost"),
        (["flood", "--mean", "a.tif", "--out", "a.tif"], "would be lost"),
        (["spread", "--cell", "0,0", "--heights", "a.tif"], "--slope-table"),
    ],
)
def test_refusals(landbridge, data, tmp_path, arguments, naming):
    shutil.copy(data / "lidar-dem.tif", tmp_path / "a.tif")
    landbridge(*arguments, data / "lidar-dem.tif", code=2, naming=naming)


def test_the_mask_is_named_where_it_is_the_cause(landbridge, data):
    job = ["band", data / "zion-srtm.tif", "--mask", data / "zion.gpkg", "--site", "-113,37.3"]
    for site in ["-113.2,37.15", "-113.239,37.51"]:
        landbridge(*job, "--site", site, code=2, naming="--mask")


def test_slopes_of_classes_are_warned_of(landbridge, data, tmp_path):
    (tmp_path / "slope.csv").write_text("value,cost\n0..90,1\n")
    landbridge("spread", data / "nlcd2011.tif", "--select", 11, "--slope-table", "slope.csv", naming="--heights")
