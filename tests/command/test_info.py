"""`info` tells what rasterio and pyogrio tell, in the command and in Python."""

import json

import landbridge as package
import numpy as np
import pyogrio
import pytest
import rasterio


def test_land_cover(landbridge, data):
    path = data / "nlcd2011.tif"
    info = json.loads(landbridge("info", path, "--json").stdout)
    with rasterio.open(path) as file:
        values, counts = np.unique(file.read(1), return_counts=True)
        assert (info["rows"], info["cols"], info["type"], info["nodata"]) == (*file.shape, "uint8", file.nodata)
        assert info["bounds"] == pytest.approx(list(file.bounds))
        assert info["cell_size"] == pytest.approx(file.res)
        assert [entry["area"] for entry in info["classes"]] == pytest.approx(counts * np.prod(file.res))
    assert [(entry["value"], entry["cells"]) for entry in info["classes"]] == list(zip(values, counts, strict=True))
    assert package.info(path) == package.open(path).info() == info


def test_heights_and_their_header_alone(landbridge, data):
    path = data / "N42E001.hgt"
    info = json.loads(landbridge("info", path, "--json").stdout)
    assert (info["invalid_cells"], info["classes"], info["crs"]) == (7652, None, "EPSG:4326")
    assert info["cell_metres"] == pytest.approx([68.4, 92.6], abs=0.2)
    done = landbridge("info", path, "--json", "--max-cells", 100)
    assert "not read" in done.stderr
    assert json.loads(done.stdout) == {**info, "invalid_cells": None, "min": None, "max": None}


def test_layers_need_no_flag_and_wide_integers_stay_apart(landbridge, tmp_path):
    np.save(tmp_path / "a.npy", np.array([[[2**60, 2**60 + 1]], [[5, 5]]]))
    first = json.loads(landbridge("info", "a.npy", "--json").stdout)
    assert (first["layers"], first["min"], first["max"], len(first["classes"])) == (2, 2**60, 2**60 + 1, 2)
    assert "range     5 to 5" in landbridge("info", "a.npy", "--layer", 2).stdout


def test_vector_files(landbridge, data):
    paths = [data / "zion.gpkg", data / "linkage-mapper" / "lm_cores.shp"]
    for path, line in zip(paths, landbridge("info", *paths, "--json").stdout.splitlines(), strict=True):
        [layer] = json.loads(line)["layers"]
        expected = pyogrio.read_info(path)
        assert (layer["geometry"], layer["features"]) == ("polygon", expected["features"])
        # A GeoPackage's key can be an ID too, so it is listed.
        assert [field["name"] for field in layer["fields"] if field["name"] != "fid"] == list(expected["fields"])
        assert package.info(path) == json.loads(line)


def test_vector_fields_cannot_steer_the_terminal(landbridge, tmp_path):
    name = "a\x1b[2J\x9b\u202eb"
    feature = {"type": "Feature", "properties": {name: 1}, "geometry": {"type": "Point", "coordinates": [1, 2]}}
    (tmp_path / "a.geojson").write_text(json.dumps(feature))
    words, text = (landbridge("info", "a.geojson", *flags).stdout for flags in ([], ["--json"]))
    assert not set("\x1b\x9b\u202e") & set(words + text)
    assert json.loads(text)["layers"][0]["fields"][0]["name"] == name
