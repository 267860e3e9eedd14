"""`peaks`, and the passes and climbs of `band`, on the Pyrenees."""

import json

import geopandas
import numpy as np
import pandas as pd
import pytest

COLUMNS = "peak,row,col,x,y,height,prominence,saddle_row,saddle_col,saddle_x,saddle_y,saddle_height,parent,certain"


def test_the_peaks_of_the_pyrenees(landbridge, data, tmp_path):
    tile = data / "N42E001.hgt"
    assert landbridge("peaks", tile).stdout == "7877\n"
    assert (
        json.loads(landbridge("peaks", tile, "--min-prominence", 100, "--table", "t.csv", "--json").stdout)["peaks"]
        == 442
    )
    table = pd.read_csv(tmp_path / "t.csv")
    assert ",".join(table) == COLUMNS
    assert table[["prominence", "row", "col"]][:3].values.tolist() == [
        [2751, 400, 478],
        [1421, 857, 763],
        [1259, 552, 14],
    ]
    assert table["parent"].isna().tolist() == [True] + [False] * 441
    np.testing.assert_array_equal((table["height"] - table["saddle_height"])[1:], table["prominence"][1:])

    # The saddle is the pass of the best ridge between a peak and its parent.
    peak = table.iloc[1]
    ends = [f"--cell={end['row']:.0f},{end['col']:.0f}" for end in (peak, table.iloc[int(peak["parent"]) - 1])]
    found = json.loads(landbridge("band", tile, *ends, "--goal", "highest", "--json").stdout)["pass"]
    assert [found[key] for key in ("row", "col", "height")] == [
        peak[f"saddle_{key}"] for key in ("row", "col", "height")
    ]


@pytest.mark.parametrize("name", ["p.gpkg", "p.geojson"])
def test_the_table_as_points(landbridge, data, tmp_path, name):
    landbridge("peaks", data / "N42E001.hgt", "--min-prominence", 500, "--table", name)
    points = geopandas.read_file(tmp_path / name)
    assert ",".join(points.columns[:-1]) == COLUMNS
    np.testing.assert_allclose(points.get_coordinates(), points[["x", "y"]], atol=1e-6)


def test_pits_and_what_is_certain(landbridge, tmp_path):
    (tmp_path / "in.csv").write_text("9,9,9,9,9\n0,7,2,8,3\n9,9,9,9,9\n")
    assert landbridge("peaks", "in.csv", "--pits", "--table", "t.csv").stdout == "3\n"
    assert (tmp_path / "t.csv").read_text().split()[1:] == [
        "1,1,0,0,1,0,9,,,,,,,0",
        "2,1,2,2,1,2,5,1,1,1,1,7,1,1",
        "3,1,4,4,1,3,5,1,3,3,1,8,1,0",
    ]


def test_a_route_that_spares_its_climbs(landbridge, data, tmp_path):
    tiles = [data / "N41E001.hgt.zip", data / "N42E001.hgt"]
    band = ["band", *tiles, "--site", "1.8262,41.7282", "--site", "1.8386,42.7203", "--goal", "lowest", "--one-way"]
    shortest = json.loads(landbridge(*band, "--climb", 0, "--json").stdout)
    gentle = json.loads(landbridge(*band, "--climb", 10, "--json", "--route", "r.csv").stdout)
    assert (shortest["pass"]["height"], gentle["width"]) == (1920, shortest["width"])
    assert gentle["ascent"] < 3500 < 10_000 < shortest["ascent"]
    route = pd.read_csv(tmp_path / "r.csv")
    assert route["ascent"].iloc[-1] == route["height"].diff().clip(lower=0).sum() == gentle["ascent"]
    assert gentle["ascent"] - gentle["descent"] == route["height"].iloc[-1] - route["height"].iloc[0]
    landbridge(*band, "--climb", 1e308, code=2, naming=["--climb", " 0"])
    landbridge(*band, "--climb", -1, code=2, naming=["--climb", "-1"])
