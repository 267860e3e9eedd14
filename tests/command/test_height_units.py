"""Heights in a stated unit are converted wherever they meet lengths."""

import json
import pickle

import landbridge as lb
import numpy as np
import pyproj
import pytest
import rasterio
import rasterio.shutil
import xarray as xr

FOOT, US_FOOT = 0.3048, 1200 / 3937
PIT = [[100, 100, 100], [100, 90, 100], [100, 100, 100]]
PLACE = rasterio.Affine(30, 0, 500000, 0, -30, 4100000)
# On California's zone 3, whose unit is the US survey foot.
PLACE_IN_FEET = rasterio.Affine(30, 0, 6500000, 0, -30, 2000000)


def write(path, crs="EPSG:32612", unit=None, *, values=PIT, place=PLACE, driver="GTiff"):
    values = np.array(values, "int16")
    with rasterio.open(path, "w", driver, *values.shape[::-1], 1, crs, place, "int16") as out:
        out.write(values, 1)
        if unit:
            out.units = [unit]


@pytest.fixture
def volume(landbridge):
    return lambda *words: json.loads(landbridge("flood", *words, "--json").stdout)["raised_volume"]


@pytest.mark.usefixtures("faults")
def test_every_volume_is_in_cubic_metres_and_depths_stay_in_feet(volume, tmp_path):
    assert volume("feet.tif", "--table", "t.csv", "--curve", "c.csv") == pytest.approx(9000 * US_FOOT)
    table, curve = (np.genfromtxt(tmp_path / name, delimiter=",", names=True) for name in ("t.csv", "c.csv"))
    assert [table["volume"], curve["volume"], table["depth"]] == pytest.approx([9000 * US_FOOT, 9000 * US_FOOT, 10])


@pytest.mark.parametrize(
    ("crs", "unit", "factor"),
    [
        ("EPSG:32612", "ft", FOOT),
        ("EPSG:32612", "US survey foot", US_FOOT),
        ("EPSG:32612", "cm", 0.01),
        ("EPSG:32612", "kelvin", 1),
        ("EPSG:26912+8228", None, FOOT),
        ("EPSG:2227", None, 1),
        ("EPSG:2227", "Meters", 1 / US_FOOT),
        ("EPSG:2227+5703", None, 1 / US_FOOT),
        ("EPSG:8716", None, 1),
    ],
)
def test_a_geotiff_and_a_vrt_state_the_unit(volume, tmp_path, crs, unit, factor):
    write(tmp_path / "in.tif", crs, unit, place=PLACE_IN_FEET if crs[5:9] in ("2227", "8716") else PLACE)
    rasterio.shutil.copy(tmp_path / "in.tif", tmp_path / "in.vrt", driver="VRT")
    assert [volume("in.tif"), volume("in.vrt")] == pytest.approx([9000 * factor] * 2)


@pytest.mark.parametrize("version", ["WKT1_GDAL", "WKT1_ESRI", "WKT2_2019"])
def test_a_prj_file_states_it(volume, tmp_path, version):
    write(tmp_path / "in.asc", driver="AAIGrid")
    (tmp_path / "in.prj").write_text(pyproj.CRS("EPSG:26912+6360").to_wkt(version))
    assert volume("in.asc") == pytest.approx(9000 * US_FOOT)


def test_a_sidecar_states_it(volume, tmp_path):
    write(tmp_path / "in.asc", unit="feet", driver="AAIGrid")
    assert volume("in.asc") == pytest.approx(9000 * FOOT)


@pytest.mark.parametrize(("crs", "factor"), [("EPSG:26912", US_FOOT), ("EPSG:26912+5703", 1), ("none", 1)])
@pytest.mark.usefixtures("faults")
def test_a_given_system_replaces_the_unit_only_with_its_own(volume, crs, factor):
    assert volume("feet.tif", "--crs", crs) == pytest.approx(9000 * factor)


def test_the_filled_model_keeps_the_unit(volume, tmp_path):
    write(tmp_path / "in.tif", unit="ft")
    volume("in.tif", "--out", "o.tif")
    with rasterio.open(tmp_path / "o.tif") as filled:
        assert filled.units == ("foot",)


def test_tiles_must_agree(landbridge, volume, tmp_path):
    write(tmp_path / "west.tif", unit="ft")
    for name, unit in ("feet.tif", "feet"), ("metres.tif", "m"):
        write(tmp_path / name, unit=unit, place=rasterio.Affine(30, 0, 500090, 0, -30, 4100000))
    assert volume("west.tif", "feet.tif") == pytest.approx(18000 * FOOT)
    landbridge("flood", "west.tif", "metres.tif", code=2, naming=["metres.tif", "heights", "units"])


@pytest.mark.parametrize(("unit", "ascent"), [("m", 0), ("ft", 20)])
def test_a_climb_in_feet_costs_less_than_one_in_metres(landbridge, tmp_path, unit, ascent):
    # The way round the hill is 25 m longer, and the way over it goes 40 up and down.
    write(tmp_path / "in.tif", unit=unit, values=[[0, 20, 0], [0, 0, 0], [20, 20, 20]])
    sites = ["--cell", "0,0", "--cell", "0,2", "--cell", "2,2", "--one-way"]
    found = json.loads(landbridge("band", "in.tif", *sites, "--climb", 1, "--json").stdout)
    assert found["ascent"] == ascent + 20


def test_python_keeps_the_unit(tmp_path):
    write(tmp_path / "in.tif", unit="ft")
    coords = {"y": [4100060, 4100030, 4100000], "x": [500000, 500030, 500060]}
    maps = [
        lb.open(tmp_path / "in.tif"),
        lb.Map.from_array(PIT, transform=PLACE, crs="EPSG:26912+8228"),
        lb.Map.from_xarray(xr.DataArray(PIT, coords, attrs={"units": "feet"}), crs="EPSG:32612"),
    ]
    for heights in maps + [pickle.loads(pickle.dumps(heights)) for heights in maps]:
        assert heights.flood().summary["raised_volume"] == pytest.approx(9000 * FOOT)
