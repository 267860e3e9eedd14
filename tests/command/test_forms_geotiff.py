"""A GeoTIFF in any form that GDAL writes is read as GDAL reads it."""

import numpy as np
import pandas as pd
import pyproj
import pytest
import rasterio
from PIL import Image
from rasterio.transform import Affine
from rasterio.windows import Window

pytestmark = pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")

TYPES = ["uint8", "int8", "uint16", "int16", "uint32", "int32", "uint64", "int64", "float32", "float64"]
# No side is a multiple of a block's.
SHAPE = (37, 53)
STRIPS = {"blockysize": 8}
TILES = {"tiled": True, "blockxsize": 16, "blockysize": 32}
NORTH_UP = Affine(30, 0, 400_000, 0, -20, 4_700_000)


def noise(dtype, shape=SHAPE):
    random = np.random.default_rng(1)
    if np.dtype(dtype).kind == "f":
        return random.normal(0, 1000, shape).astype(dtype)
    return random.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, shape, dtype, endpoint=True)


def create(path, values, **options):
    layers = values.reshape(-1, *values.shape[-2:])
    count, height, width = layers.shape
    profile = {"driver": "GTiff", "crs": "EPSG:32631", "transform": NORTH_UP, "dtype": values.dtype} | options
    return rasterio.open(path, "w", count=count, height=height, width=width, **profile), layers


def save(path, values, **options):
    file, layers = create(path, values, **options)
    with file:
        file.write(layers)


@pytest.fixture
def source(tmp_path):
    return tmp_path / "in.tif"


@pytest.fixture
def same_as_gdal(landbridge, source):
    """Compares values, type, validity and place, and returns the cells."""

    def check(layer=None, window=None):
        flags = ["--layer", layer] if layer else []
        with rasterio.open(source) as original:
            if window:
                flags += ["--bounds", ",".join(map(str, original.window_bounds(window)))]
            done = landbridge("settle", source, "--max-diff", 0, "--out", "out.tif", *flags)
            assert done.stderr == ""
            expected = original.read(layer or 1, window=window)
            valid = (original.read_masks(layer or 1, window=window) > 0) & np.isfinite(expected)
            # GDAL would mask in the copy what landbridge had taken for data, so the labels must show it too.
            if not valid.all():
                landbridge("label", source, "--out", "labels.npy", *flags)
                np.testing.assert_array_equal(np.load(source.with_name("labels.npy")) > 0, valid)
            with rasterio.open(source.with_name("out.tif")) as copy:
                found = copy.read(1)
                assert found.dtype == expected.dtype
                np.testing.assert_array_equal((copy.read_masks(1) > 0) & np.isfinite(found), valid)
                np.testing.assert_array_equal(found[valid], expected[valid])
                transform = original.window_transform(window) if window else original.transform
                np.testing.assert_allclose(copy.transform[:6], transform[:6], rtol=1e-12)
                assert copy.crs == original.crs
                index = (layer or 1) - 1
                assert (copy.scales[0], copy.offsets[0]) == (original.scales[index], original.offsets[index])
        return np.ma.masked_array(found, ~valid)

    return check


def encodings(dtype):
    yield from ({"compress": name} for name in ["none", "packbits"])
    if "int64" not in dtype:
        yield from ({"compress": name} for name in ["lerc", "lerc_deflate", "lerc_zstd"])
    for predictor in [1, 2, 3] if "float" in dtype else [1, 2]:
        yield from ({"compress": name, "predictor": predictor} for name in ["lzw", "deflate", "zstd"])


@pytest.mark.parametrize("dtype", TYPES)
def test_every_type_in_every_compression(source, same_as_gdal, dtype):
    # Every compression meets both layouts, in each size of integer and in floats.
    for turn, encoding in enumerate(encodings(dtype), TYPES.index(dtype)):
        layout = [STRIPS, TILES][turn % 2]
        save(source, noise(dtype), **layout, **encoding)
        np.testing.assert_array_equal(same_as_gdal(), noise(dtype), str(encoding))


@pytest.mark.parametrize("container", [{"bigtiff": "yes"}, {"endianness": "big"}], ids=str)
@pytest.mark.parametrize("dtype", ["int16", "float32", "float64"])
def test_bigtiff_and_big_endian(source, same_as_gdal, dtype, container):
    for encoding in encodings(dtype):
        save(source, noise(dtype), **TILES, **container, **encoding)
        same_as_gdal()


@pytest.mark.parametrize(
    "layout",
    [
        STRIPS,
        TILES,
        {"blockysize": 900},
        {"blockysize": 900, "endianness": "big"},
        {"blockysize": 900, "compress": "lzw"},
    ],
    ids=str,
)
def test_large_file_and_a_window_of_it(source, same_as_gdal, layout):
    save(source, noise("float32", (900, 700)), **layout)
    same_as_gdal()
    same_as_gdal(window=Window(13, 205, 600, 611))


def test_cloud_optimised_with_overviews_and_a_mask(source, same_as_gdal):
    file, layers = create(source, noise("int16", (300, 280)), driver="COG", blocksize=128)
    with file:
        file.write(layers)
        file.write_mask(layers[0] > -20_000)
    with rasterio.open(source) as written:
        assert written.overviews(1)
    assert same_as_gdal().mask.any()


@pytest.mark.parametrize("layout", [STRIPS, TILES | {"compress": "lzw"}], ids=["strips", "tiles"])
@pytest.mark.parametrize("bits", [1, 2, 4, 8, 12])
def test_few_bits_and_colour_tables(source, same_as_gdal, bits, layout):
    values = (noise("uint16") >> (16 - bits)).astype("uint8" if bits <= 8 else "uint16")
    for table in [None, {index: (200, index, 0) for index in range(2 ** min(bits, 8))}]:
        file, layers = create(source, values, nbits=bits, **layout)
        with file:
            if table:
                file.write_colormap(1, table)
            file.write(layers)
        np.testing.assert_array_equal(same_as_gdal(), values)


def test_white_is_zero_keeps_the_stored_values(source, same_as_gdal):
    save(source, noise("uint8"), photometric="miniswhite")
    np.testing.assert_array_equal(same_as_gdal(), noise("uint8"))


@pytest.mark.parametrize("layout", [STRIPS, TILES], ids=["strips", "tiles"])
@pytest.mark.parametrize("interleave", ["pixel", "band"])
def test_layers(landbridge, source, same_as_gdal, interleave, layout):
    for encoding in [
        {},
        {"compress": "lerc"},
        {"compress": "lzw", "predictor": 2},
        {"compress": "zstd", "predictor": 3},
    ]:
        save(source, noise("float32", (3, *SHAPE)), interleave=interleave, **layout, **encoding)
        same_as_gdal(layer=2)
        same_as_gdal(layer=3, window=Window(17, 9, 20, 25))
    assert "--layer" in landbridge("label", source, code=2).stderr


@pytest.mark.parametrize("compress", ["none", "lerc"])
@pytest.mark.parametrize(
    ("dtype", "nodata", "stored"),
    [
        ("float32", np.nan, np.nan),
        ("float32", None, np.nan),
        ("float32", -3.4e38, -3.4e38),
        ("float32", -3.402823e38, np.finfo("float32").min),
        ("float32", -9999.9, -9999.9),
        ("float64", -3.4e38, -3.4e38),
        ("float64", np.finfo("float64").min, np.finfo("float64").min),
        ("int16", -32768, -32768),
        ("uint32", 2**32 - 1, 2**32 - 1),
    ],
)
def test_nodata(source, same_as_gdal, dtype, nodata, stored, compress):
    values = noise(dtype)
    values[::3, ::4] = stored
    save(source, values, nodata=nodata, compress=compress)
    assert same_as_gdal().mask[::3, ::4].all()


@pytest.mark.parametrize("nodata", ["-9999", "256", "-1", "nan", "-3.4e38"])
def test_nodata_that_the_type_cannot_hold_marks_nothing(source, same_as_gdal, nodata):
    Image.fromarray(noise("uint8")).save(source, tiffinfo={42113: nodata})
    assert not same_as_gdal().mask.any()


@pytest.mark.parametrize("internal", [True, False])
@pytest.mark.parametrize("layout", [STRIPS, TILES], ids=["strips", "tiles"])
def test_mask(source, same_as_gdal, layout, internal):
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=internal):
        file, layers = create(source, noise("int16"), **layout)
        with file:
            file.write(layers)
            file.write_mask(layers[0] > 0)
    np.testing.assert_array_equal(same_as_gdal().mask, layers[0] <= 0)
    same_as_gdal(window=Window(17, 9, 20, 25))


def test_alpha(source, same_as_gdal):
    values = noise("uint8", (4, *SHAPE)) // 64
    save(source, values, photometric="rgb", alpha="yes")
    np.testing.assert_array_equal(same_as_gdal(layer=2).mask, values[3] == 0)


@pytest.mark.parametrize("nodata", [None, -9999])
@pytest.mark.parametrize("layout", [STRIPS, TILES, TILES | {"compress": "deflate"}], ids=str)
def test_sparse_blocks(source, same_as_gdal, layout, nodata):
    file, _ = create(source, noise("int16"), sparse_ok=True, nodata=nodata, **layout)
    with file:
        file.write(noise("int16", (5, 5)), 1, window=Window(20, 10, 5, 5))
    assert same_as_gdal().count() == (25 if nodata else SHAPE[0] * SHAPE[1])
    same_as_gdal(window=Window(3, 5, 40, 30))


def test_scale_and_offset_of_each_layer(landbridge, source, same_as_gdal):
    file, layers = create(source, noise("int16", (2, *SHAPE)))
    with file:
        file.write(layers)
        file.scales, file.offsets = (2, 0.01), (0, -273.15)
    same_as_gdal(layer=1)
    landbridge("settle", source, "--layer", 2, "--max-diff", 0, "--out", "real.npy")
    np.testing.assert_array_equal(np.load(source.with_name("real.npy")), layers[1] * 0.01 - 273.15)


PLACES = {
    "north-up": {},
    "south-up": {"transform": Affine(30, 0, 400_000, 0, 20, 4_700_000)},
    "east to west": {"transform": Affine(-30, 0, 400_000, 0, -20, 4_700_000)},
    "rotated": {"transform": NORTH_UP * Affine.rotation(25)},
    "0 to 360": {"crs": "EPSG:4326", "transform": Affine(360 / 53, 0, 0, 0, -2, 40)},
    "US feet": {"crs": "EPSG:2263", "transform": Affine(30, 0, 990_000, 0, -20, 200_000)},
    "feet": {"crs": "EPSG:2992", "transform": Affine(30, 0, 990_000, 0, -20, 900_000)},
    "user-defined in feet": {"crs": "+proj=tmerc +lon_0=9.5 +x_0=100000 +ellps=GRS80 +units=us-ft"},
    "user-defined Albers": {"crs": "+proj=aea +lat_0=23 +lon_0=-96 +lat_1=29 +lat_2=45 +datum=NAD83"},
    "northing first": {"crs": "EPSG:3035", "transform": Affine(30, 0, 4_000_000, 0, -20, 3_000_000)},
    "web Mercator": {"crs": "EPSG:3857"},
    "polar": {"crs": "EPSG:3413", "transform": Affine(30, 0, 100_000, 0, -20, -2_000_000)},
    "MODIS": {"crs": "+proj=sinu +R=6371007.181"},
    "Mollweide": {"crs": "ESRI:54009"},
    "with heights": {"crs": "EPSG:32631+5773"},
    "GeoTIFF 1.1": {"crs": "EPSG:4979", "transform": Affine(0.1, 0, 5, 0, -0.1, 40)},
}


@pytest.mark.parametrize("pixel_is", ["Area", "Point"])
@pytest.mark.parametrize("place", PLACES)
def test_where_sites_land(landbridge, source, same_as_gdal, place, pixel_is):
    file, layers = create(source, noise("uint8"), **PLACES[place])
    with file:
        file.write(layers)
        file.update_tags(AREA_OR_POINT=pixel_is)
    same_as_gdal()
    # Each site is near a corner of its cell, so that a shift of half a cell shows.
    rows, cols = np.array([[0.1, 36.9, 20.1, 7.9], [0.1, 52.9, 40.9, 3.1]])
    with rasterio.open(source) as written:
        x, y = written.transform * (cols, rows)
        centres = np.transpose(written.xy(rows // 1, cols // 1))
        lon, lat = pyproj.Transformer.from_crs(written.crs, 4326, always_xy=True).transform(x, y)
    for columns in [{"x": x, "y": y}, {"lon": (lon + 180) % 360 - 180, "lat": lat}]:
        pd.DataFrame(columns).to_csv(source.with_name("sites.csv"), index=False)
        warnings = landbridge("spread", source, "--sites", "sites.csv", "--table", "table.csv").stderr.splitlines()
        assert all(place == "web Mercator" and "distorts" in warning for warning in warnings)
        table = pd.read_csv(source.with_name("table.csv"))
        np.testing.assert_array_equal([table.row, table.col], [rows // 1, cols // 1])
        np.testing.assert_allclose(table[["x", "y"]], centres, rtol=1e-12)


def test_lengths_are_in_the_feet_of_the_map(landbridge, source):
    save(source, noise("uint8"), **PLACES["US feet"])
    assert landbridge("spread", source, "--cell", "0,0", "--cell", "6,3", "--metric", "straight").stdout == "150\n"


def test_plain_tiff(landbridge, source, same_as_gdal):
    Image.fromarray(noise("uint16")).save(source)
    same_as_gdal()
    landbridge("spread", source, "--site", "7,2", "--table", "table.csv")
    assert pd.read_csv(source.with_name("table.csv"))[["row", "col"]].values.tolist() == [[2, 7]]


@pytest.mark.parametrize(
    ("dtype", "options"),
    [
        ("uint8", {"compress": "lzma"}),
        ("uint8", {"compress": "ccittfax4", "nbits": 1}),
        ("complex64", {}),
        ("float32", {"nbits": 16}),
        ("uint32", {"nbits": 24}),
    ],
    ids=str,
)
def test_what_cannot_be_read_says_how_to_convert_it(landbridge, source, dtype, options):
    save(source, np.ones(SHAPE, dtype), **options)
    assert "gdal_translate" in landbridge("label", source, code=2).stderr


@pytest.mark.parametrize("place", ["north-up", "rotated", "0 to 360"])
def test_everything_in_aux_xml(source, same_as_gdal, place):
    file, layers = create(source, noise("uint8", (2, *SHAPE)), profile="baseline", nodata=7, **PLACES[place])
    with file:
        file.write(layers)
        file.scales, file.offsets = (1, 0.5), (0, 100)
    assert "GeoTransform" in source.with_name("in.tif.aux.xml").read_text()
    assert same_as_gdal(layer=2).mask.any()


def test_aux_xml_overrides_the_tags_which_override_a_world_file(source, same_as_gdal):
    save(source, noise("uint8"), nodata=7)
    source.with_suffix(".tfw").write_text("1\n0\n0\n-1\n5\n5\n")
    same_as_gdal()
    transform = "<GeoTransform>5, 2, 0, 9, 0, -2</GeoTransform>"
    band = '<PAMRasterBand band="1"><NoDataValue>9.0E+00</NoDataValue></PAMRasterBand>'
    source.with_name("in.tif.aux.xml").write_text(f"<PAMDataset>{transform}{band}</PAMDataset>")
    np.testing.assert_array_equal(same_as_gdal().mask, noise("uint8") == 9)


@pytest.mark.parametrize("suffix", [".tfw", ".TFW", ".tifw", ".wld"])
def test_world_file(landbridge, source, same_as_gdal, suffix):
    Image.fromarray(noise("uint8")).save(source)
    source.with_suffix(suffix).write_text("30\r\n2\r\n3\r\n-20\r\n400015\r\n4699990\r\n")
    same_as_gdal()
    source.with_suffix(suffix).write_text("30\n0\n0\n")
    said = landbridge("label", source, code=2, naming=["transform", "six"]).stderr
    assert f"in{suffix}".lower() in said.lower()
