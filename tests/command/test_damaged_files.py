"""Files that lie or are damaged get an answer or a message that names them, within a cap on memory and CPU time."""

import io
import os
import random
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest
import rasterio
from PIL import Image
from rasterio.transform import Affine

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")

# Raise it for a longer search.
COPIES = int(os.environ.get("DAMAGED_COPIES", 24))
VALUES = np.random.default_rng(1).integers(0, 200, (20, 24))
# Its square is within the limit on cells, and far past the cap on memory.
SIDE = 60_000
# 2 GB, and enough seconds of CPU for anything but a hang.
CAPPED = ["sh", "-c", 'ulimit -v 2097152 && ulimit -t 10 && exec "$@"', "sh"]


@pytest.fixture
def run(landbridge, tmp_path):
    """Runs a command on a file, and returns the message if the file is refused."""

    def capped(name, content, *command):
        (tmp_path / name).write_bytes(content)
        arguments = [*CAPPED, landbridge.path, *(command or ["label"]), name]
        done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, check=False)
        message = done.stderr.decode()
        assert done.returncode in (0, 2), message
        assert "panicked" not in message
        if done.returncode == 0:
            return ""
        assert done.stdout == b""
        assert f"error: {name}" in message
        assert "memory" not in message
        return message

    return capped


def tiff(dtype="int16", values=VALUES, mask=False, **options):
    place = {"crs": "EPSG:32631", "transform": Affine(30, 0, 400_000, 0, -30, 4_700_000)}
    with rasterio.MemoryFile() as memory:
        with memory.open("GTiff", *values.shape[::-1], 1, dtype=dtype, nodata=0, **place, **options) as file:
            file.write(values.astype(dtype), 1)
            if mask:
                file.write_mask(values > 50)
        return memory.read()


def with_tags(content, values):
    """Gives tags of a little-endian TIFF's first image other values."""
    content = bytearray(content)
    (start,) = struct.unpack_from("<I", content, 4)
    for at in range(start + 2, start + 2 + 12 * content[start], 12):
        (code,) = struct.unpack_from("<H", content, at)
        if code in values:
            struct.pack_into("<HII", content, at + 2, 4, 1, values[code])
    return content


def png(dtype="uint8", mode=None):
    file = io.BytesIO()
    Image.fromarray(VALUES.astype(dtype)).convert(mode).save(file, "png")
    return file.getvalue()


def with_checksums(content):
    """Mends the checksums of a PNG, so that damage reaches the decoder."""
    content, at = bytearray(content), 8
    while (end := at + 8 + int.from_bytes(content[at : at + 4], "big")) + 4 <= len(content):
        struct.pack_into(">I", content, end, zlib.crc32(content[at + 4 : end]))
        at = end + 4
    return content


def npy(order="C"):
    file = io.BytesIO()
    np.save(file, np.asarray(VALUES, "i2", order))
    return file.getvalue()


@pytest.mark.parametrize("compress", ["none", "packbits", "lzw", "deflate", "zstd", "lerc", "lerc_zstd", "jpeg"])
def test_tiff_that_promises_more_than_it_holds(run, compress):
    width, height, strip_rows, tile_width, tile_height = 256, 257, 278, 322, 323
    strips, tiles = tiff("uint8", compress=compress), tiff("uint8", compress=compress, tiled=True)
    for content, tags in [
        (strips, [width, height]),
        (strips, [width, height, strip_rows]),
        (tiles, [width, height]),
        (tiles, [tile_width, tile_height]),
        (tiles, [width, height, tile_width, tile_height]),
    ]:
        assert "damaged" in run("a.tif", with_tags(content, dict.fromkeys(tags, SIDE)))
    assert "limit" in run("a.tif", with_tags(strips, {width: 2**32 - 1, height: 2**32 - 1}))


def test_blocks_that_inflate_past_their_size(run):
    content = tiff("uint8", np.zeros((4000, 4000)) + 1, compress="deflate", blockysize=4000)
    assert "damaged" in run("a.tif", with_tags(content, {256: 200, 257: 200, 278: 200}))


@pytest.mark.parametrize(("side", "cause"), [(SIDE, "cut short|too few"), (2**31 - 1, "limit|too few")])
def test_other_headers_that_promise_more(run, side, cause):
    shape = f"({side}, {side}), }}".encode()
    for name, content, command in [
        ("a.png", with_checksums(png()[:16] + struct.pack(">II", side, side) + png()[24:]), "label"),
        ("a.npy", npy().replace(b"(20, 24), }".ljust(len(shape)), shape), "label"),
        ("a.asc", f"ncols {side} nrows {side} xllcorner 0 yllcorner 0 cellsize 1 1 2".encode(), "label"),
        ("a.txt", f"{side} 1 2\n1 2".encode(), "settle"),
        ("a.txt", f"{side} {side * side}\n1 2".encode(), "spread"),
        ("a.txt", f"{side}\nPK".encode(), "band"),
    ]:
        message = run(name, content, command)
        assert any(words in message for words in cause.split("|")), message
    assert "cut short" in run("N00E000.hgt", bytes(1000))


def test_limits_on_sites_and_nesting(run, tmp_path):
    (tmp_path / "map.csv").write_text("1,2\n3,4\n")
    command, too_many = ["band", "map.csv", "--sites"], 10_000_001
    assert "10000000 sites" in run("a.csv", b"x,y\n" + b"0,0\n" * too_many, *command)
    points = b'{"type":"MultiPoint","coordinates":[' + b"[0,0]," * (too_many - 1) + b"[0,0]]}"
    assert "10000000 sites" in run("a.json", points, *command)
    assert "100 levels" in run("a.json", b'{"features":' + b"[" * 1_000_000, *command)


TILES = {"tiled": True, "blockxsize": 16, "blockysize": 16}
FIXTURES = {
    "plain.tif": tiff,
    "lzw.tif": lambda: tiff(compress="lzw", predictor=2, blockysize=8, endianness="big"),
    "deflate.tif": lambda: tiff("float32", compress="deflate", predictor=3, bigtiff="yes", **TILES),
    "zstd.tif": lambda: tiff(compress="zstd", mask=True, **TILES),
    "packbits.tif": lambda: tiff("uint8", VALUES % 16, compress="packbits", nbits=4),
    "lerc.tif": lambda: tiff("float32", compress="lerc"),
    "jpeg.tif": lambda: tiff("uint8", compress="jpeg"),
    "grey.png": lambda: png("uint16"),
    "palette.png": lambda: png(mode="P"),
    "rows.npy": npy,
    "columns.npy": lambda: npy("F"),
}


@pytest.mark.parametrize("name", FIXTURES)
def test_cut_and_flipped_copies(run, name):
    whole, chance = FIXTURES[name](), random.Random(name)
    assert run(name, whole) == ""
    # The last bytes of a PNG only mark its end.
    for end in chance.sample(range(len(whole) - 20), min(COPIES // 4, len(whole) - 20)):
        assert run(name, whole[:end]), f"cut at {end}"
    for _ in range(COPIES):
        content = bytearray(whole)
        for _ in range(chance.randint(1, 3)):
            # Headers come first, and are where damage does most.
            at = chance.randrange(min(len(whole), chance.choice([200, len(whole)])))
            content[at] = chance.choice([0, 255, content[at] ^ 1 << chance.randrange(8), chance.randrange(256)])
        run(name, with_checksums(content) if name.endswith(".png") else content)
