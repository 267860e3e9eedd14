"""Esri ASCII, SRTM, .npy, PNG and CSV matrices, as their usual writers save them."""

import numpy as np
import pandas as pd
import pyproj
import pytest
import rasterio
from PIL import Image
from rasterio.transform import Affine

GRID = np.array([[5, 1200, -3], [40, 0, 7]])
GAPPED = np.array([[1.5, np.nan, -3], [40, 0.25, np.nan], [7, 8, 9]])


@pytest.fixture
def read(landbridge, tmp_path):
    """The cells of a file. There must be no warning but the one that is named."""

    def cells(name, *flags, warning=()):
        done = landbridge("settle", name, "--max-diff", 0, "--out", "out.npy", *flags, naming=warning)
        assert warning or done.stderr == ""
        return np.load(tmp_path / "out.npy")

    return cells


@pytest.fixture
def land(landbridge, tmp_path):
    """The row and column of a longitude and latitude."""

    def cell(name, lon, lat, *flags):
        (tmp_path / "site.csv").write_text(f"lon,lat\n{lon},{lat}\n")
        landbridge("spread", name, "--sites", "site.csv", "--table", "table.csv", *flags)
        return tuple(pd.read_csv(tmp_path / "table.csv").loc[0, ["row", "col"]])

    return cell


@pytest.mark.parametrize(
    "text",
    [
        "ncols 3\nnrows 2\nxllcorner 10\nyllcorner 20\ncellsize 2\nNODATA_value 7\n5 1200 -3\n40 0 7\n",
        "NCOLS 3\r\nNROWS 2\r\nXLLCENTER 11\r\nYLLCENTER 21\r\nCELLSIZE 2\r\nNODATA_VALUE 7\r\n5 1200 -3\r\n40 0 7",
        "ncols\t3\nnrows\t2\nxllcenter\t11\nyllcenter\t22\ndx\t2\ndy\t4\nnodata_value\t7\n 5 1200\n-3 40\n0\n7\n\n",
        "ncols 3\nnrows 2\nxllcorner 10,5\nyllcorner 20\ncellsize 0,5\nNODATA_value -9999\n5,5 1200 -3\n40 0 -9999\n",
    ],
)
def test_asc_as_gdal_reads_it(landbridge, tmp_path, text):
    (tmp_path / "in.ASC").write_bytes(text.encode())
    landbridge("settle", "in.ASC", "--max-diff", 0, "--out", "out.tif")
    with rasterio.open(tmp_path / "in.ASC") as original, rasterio.open(tmp_path / "out.tif") as copy:
        assert copy.read(1, masked=True).tolist() == original.read(1, masked=True).tolist()
        assert copy.read_masks(1)[1, 2] == 0
        assert copy.transform == original.transform


@pytest.mark.parametrize("name", ["in.asc", "in.png"])
@pytest.mark.parametrize(
    ("crs", "lon", "lat", "size"),
    [
        (4326, 1.5, 42.5, 0.001),
        (32731, 2, -30, 10),
        (5070, -100, 40, 10),
        (2263, -74, 40.7, 30),
        (3857, 9, 60, 10),
        (3408, 36, 63, 10),
    ],
)
def test_system_beside_the_grid(land, tmp_path, name, crs, lon, lat, size):
    x, y = pyproj.Transformer.from_crs(4326, crs, always_xy=True).transform(lon, lat)
    transform = Affine(size, 0, x - 7.5 * size, 0, -size, y + 2.5 * size)
    with rasterio.open(tmp_path / name, "w", None, 9, 9, 1, f"EPSG:{crs}", transform, "uint8") as file:
        file.write(np.ones((1, 9, 9), "uint8"))
    assert land(name, lon, lat) == (2, 7)


def test_system_with_an_unknown_parameter_is_not_guessed(landbridge, tmp_path):
    (tmp_path / "in.asc").write_text("ncols 1 nrows 1 xllcorner 0 yllcorner 0 cellsize 10000000 1")
    (tmp_path / "in.prj").write_text(pyproj.CRS(32631).to_wkt("WKT1_ESRI").replace("Central_Meridian", "Meridian"))
    (tmp_path / "site.csv").write_text("lon,lat\n2,42\n")
    assert "convert" in landbridge("spread", "in.asc", "--sites", "site.csv", code=2).stderr


def test_png_with_a_world_file_and_a_prj(land, tmp_path):
    Image.new("L", (9, 9)).save(tmp_path / "in.png")
    (tmp_path / "in.pgw").write_text("1\n0\n0\n-1\n10\n50\n")
    (tmp_path / "in.prj").write_text(pyproj.CRS(4326).to_wkt("WKT1_ESRI"))
    assert land("in.png", 16.6, 48.4) == (2, 7)


@pytest.mark.parametrize(("name", "side"), [("N42E001", 3601), ("n00w001", 1201), ("S01E179", 1201), ("S56W180", 1201)])
def test_hgt(landbridge, land, tmp_path, name, side):
    heights = np.add.outer(np.arange(side) * 3, np.arange(side) - 400).astype(">i2")
    heights[12, 25] = -32768
    heights.tofile(tmp_path / f"{name}.hgt")
    window = rasterio.windows.Window(20, 10, 40, 30)
    with rasterio.open(tmp_path / f"{name}.hgt") as original:
        bounds = ",".join(map(str, original.window_bounds(window)))
        landbridge("settle", f"{name}.hgt", "--bounds", bounds, "--max-diff", 0, "--out", "out.tif")
        with rasterio.open(tmp_path / "out.tif") as copy:
            assert copy.read(1, masked=True).tolist() == original.read(1, window=window, masked=True).tolist()
            assert copy.read_masks(1)[2, 5] == 0
            np.testing.assert_allclose(copy.transform[:6], original.window_transform(window)[:6], atol=1e-12)
        assert land("out.tif", *original.xy(13, 27)) == (3, 7)


def test_hgt_of_half_seconds(land, tmp_path):
    with (tmp_path / "N42E001.hgt").open("wb") as file:
        file.truncate(7201 * 7201 * 2)
    with rasterio.open(tmp_path / "N42E001.hgt") as original:
        bounds = ",".join(map(str, original.window_bounds(rasterio.windows.Window(7000, 7100, 40, 30))))
        assert land("N42E001.hgt", *original.xy(7103, 7007), "--bounds", bounds) == (3, 7)


@pytest.mark.parametrize("dtype", ["?", "u1", "i1", "<u2", ">i2", ">u4", "<i4", "<u8", ">i8", ">f4", "<f4", ">f8"])
def test_npy(read, tmp_path, dtype):
    values = GRID.astype(dtype)
    for order, version in [("C", (1, 0)), ("F", (2, 0)), ("F", (3, 0))]:
        with (tmp_path / "in.npy").open("wb") as file:
            np.lib.format.write_array(file, np.asarray(values, order=order), version)
        found = read("in.npy")
        assert found.tolist() == values.tolist()
        assert dtype == "?" or found.dtype == values.dtype.newbyteorder("=")


@pytest.mark.parametrize(("mode", "options"), [("1", {}), ("L", {}), ("I;16", {}), ("P", {"bits": 2}), ("P", {})])
def test_png(read, tmp_path, mode, options):
    levels = {"1": 2, "L": 256, "I;16": 65536, "P": 4}[mode]
    values = np.random.default_rng(1).integers(0, levels, (7, 11))
    image = Image.fromarray(values.astype({"1": bool, "I;16": "uint16"}.get(mode, "uint8")))
    if mode == "P":
        image.putpalette(range(100, 112))
    image.save(tmp_path / "in.png", **options)
    np.testing.assert_array_equal(read("in.png"), values)


def test_colour_png(landbridge, read, tmp_path):
    values = np.random.default_rng(1).integers(0, 256, (7, 11, 3), "uint8")
    Image.fromarray(values).save(tmp_path / "in.png")
    assert "--layer" in landbridge("label", "in.png", code=2).stderr
    np.testing.assert_array_equal(read("in.png", "--layer", 3), values[..., 2])


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"index": False},
        {"index": False, "header": False},
        {"index": False, "header": ["a", "b", "c"], "na_rep": "NA"},
        {"index_label": "row", "quoting": 1, "encoding": "utf-8-sig", "lineterminator": "\r\n"},
        {"sep": ";", "decimal": ","},
        {"sep": "\t", "encoding": "utf-16", "index": False},
    ],
    ids=str,
)
def test_matrix_from_pandas(read, tmp_path, options):
    pd.DataFrame(GAPPED).to_csv(tmp_path / "in.csv", **options)
    np.testing.assert_array_equal(read("in.csv"), GAPPED)


@pytest.mark.parametrize(
    "text",
    [
        "Heights\n\n,,\n5, 1200, -3\n\n40, 0, 7\n,,\n",
        ",0,1,2\n0,5,1200,-3\n1,40,0,7\n",
        '"V1" "V2" "V3"\n"1" 5 1200 -3\n"2" 40 0 7\n',
        "V1,V2,V3\n1,5,1200,-3\n2,40,0,7\n",
        '5,"1,200.00",-3\n40,0,7\n',
        "5;1.200,0;-3\n40;0;7\n",
        "5;1\u00a0200;\u22123\n40;0;7\n",
    ],
)
def test_matrix_as_typed(read, tmp_path, text):
    (tmp_path / "in.csv").write_text(text, "utf-8")
    np.testing.assert_array_equal(read("in.csv"), GRID)


@pytest.mark.parametrize("title", ["Heights, 2020", ",Heights,,", "Row,heights", "# rows, columns"])
def test_a_title_costs_no_column(read, tmp_path, title):
    (tmp_path / "in.csv").write_text(f"{title}\n1,9,8,7\n2,6,5,4\n")
    assert read("in.csv").tolist() == [[1, 9, 8, 7], [2, 6, 5, 4]]


def test_matrix_keeps_empty_rows_and_columns_where_empty_means_nodata(read, tmp_path):
    values = np.pad(np.insert(GAPPED, 1, np.nan, axis=0), 1, constant_values=np.nan)
    pd.DataFrame(values).to_csv(tmp_path / "in.csv", index=False, header=False)
    np.testing.assert_array_equal(read("in.csv", warning=["line 1", "as nodata"]), values)


@pytest.mark.parametrize(
    ("text", "shape", "warning"),
    [
        ("1,2\n,\n3,4\n", (2, 2), ["line 2", "skipped"]),
        (",\n1,2\n3,4\n", (2, 2), ["line 1", "skipped"]),
        ("1,2,\n3,4,\n", (2, 2), ["last column", "skipped"]),
        ("0,1,2\n3,4,5\n", (2, 3), "header=False"),
    ],
)
def test_matrix_in_doubt_says_how_it_was_read(read, tmp_path, text, shape, warning):
    (tmp_path / "in.csv").write_text(text)
    assert read("in.csv", warning=warning).shape == shape


@pytest.mark.parametrize("text", ["5;1.200\n40;0\n", "5\t1,200\n40\t0\n"])
def test_matrix_that_may_be_in_thousands_is_refused(landbridge, tmp_path, text):
    (tmp_path / "in.csv").write_text(text)
    landbridge("label", "in.csv", code=2, naming=["in.csv", "fraction", "thousands"])
