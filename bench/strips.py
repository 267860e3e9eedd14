"""Measure `label` on a raster that is larger than its limit on memory, beside the same job in memory.

    python bench/strips.py [--side 70912] [--memory 1000] [--cells classes|distinct] [--table]

The land cover is mirrored out. Under `distinct`, every cell is a region, so past 65,536² the labels need 64 bits and a
BigTIFF. GDAL reads all the labels back. It prints a Markdown table, and exits with 1 if they are wrong or the limit is
passed. It needs Linux, and in the folder for temporary files up to 2 bytes a cell, or 150 a region with --table.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import inputs
import numpy as np
import rasterio
from inputs import Array
from measure import COMMAND, figure, print_header, print_row
from rasterio.windows import Window

SMALL_SIDE = 20_480
"""A raster of this side is labelled both ways."""
BAND = 256
# A child's peak counts from its parent's size, so a fresh interpreter starts the command.
WITH_PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(1024 * resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def bands(side: int) -> Iterator[Window]:
    return (Window(0, top, side, min(BAND, side - top)) for top in range(0, side, BAND))


def make(path: Path, side: int, pattern: Array, mode: Literal["symmetric", "wrap"] = "symmetric") -> None:
    rows, cols = (np.pad(np.arange(length), (0, side - length), mode) for length in pattern.shape)
    wide = pattern[:, cols]
    profile = {"crs": "EPSG:5070", "transform": rasterio.Affine(30, 0, -1e6, 0, -30, 3e6), "bigtiff": "yes"}
    packing = {"tiled": True, "compress": "deflate", "zlevel": 1, "num_threads": "all_cpus"}
    with rasterio.open(path, "w", "GTiff", side, side, 1, dtype=pattern.dtype, **profile, **packing) as raster:
        for band in bands(side):
            raster.write(wide[rows[band.toslices()[0]]], 1, window=band)


def timed_with_peak(arguments: list[str]) -> tuple[int, float, float]:
    """The command's answer, the seconds and the peak in MB."""
    start = time.perf_counter()
    count, peak = map(int, subprocess.check_output([sys.executable, "-c", WITH_PEAK, COMMAND, *arguments]).split())
    return count, time.perf_counter() - start, peak / 1e6


def label(source: Path, target: Path, memory: int, has_table: bool) -> tuple[int, float, float]:
    table = ["--table", str(target.with_suffix(".csv"))] if has_table else []
    return timed_with_peak(["label", str(source), "--out", str(target), "--memory", str(memory), *table])


def read_back(path: Path) -> Iterator[Array]:
    with rasterio.open(path, num_threads="all_cpus") as raster:
        for band in bands(raster.height):
            yield raster.read(1, window=band)


def is_plausible(source: Path, target: Path, count: int) -> bool:
    """Neighbours have one label exactly where they have one value, and new labels count up row by row to `count`."""
    greatest, last = 0, None
    for values, labels in zip(read_back(source), read_back(target), strict=True):
        for value, label in zip(values, labels, strict=True):
            beside = np.array_equal(value[1:] == value[:-1], label[1:] == label[:-1])
            above = last is None or np.array_equal(value == last[0], label == last[1])
            if not (beside and above and label[0] <= greatest + 1):
                return False
            greatest, last = max(greatest, int(label.max())), (value, label)
    return greatest == count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--side", type=int, default=70_912)
    parser.add_argument("--memory", type=int, default=1000, help="in MB")
    parser.add_argument("--cells", choices=["classes", "distinct"], default="classes")
    parser.add_argument("--table", action="store_true", help="write the table of regions too")
    arguments = parser.parse_args()
    small = min(SMALL_SIDE, arguments.side)

    print_header("cells", "--memory", "regions", "s", "ns/cell", "peak MB", "written", "MB")
    with tempfile.TemporaryDirectory() as folder, rasterio.Env(GDAL_CACHEMAX=256):
        source, whole, strips = (Path(folder) / name for name in ["in.tif", "whole.tif", "strips.tif"])

        def run(side: int, target: Path, memory: int) -> int:
            count, seconds, peak = label(source, target, memory, arguments.table)
            with target.open("rb") as file, rasterio.open(target) as raster:
                written = f"{raster.dtypes[0]}, {'BigTIFF' if 43 in file.read(4)[2:] else 'TIFF'}"
            figures = [figure(number) for number in [seconds, 1e9 * seconds / side**2, peak]]
            size = figure(target.stat().st_size / 1e6)
            print_row(f"{side:,}²", f"{memory:,}", f"{count:,}", *figures, written, size)
            if peak > memory:
                sys.exit("the limit was passed")
            return count

        def make_source(side: int) -> None:
            if arguments.cells == "classes":
                make(source, side, inputs.land_cover()[0])
            else:
                make(source, side, np.eye(2, dtype=np.uint8), "wrap")

        make_source(small)
        counts = {run(small, whole, 100_000), run(small, strips, arguments.memory)}
        if len(counts) > 1 or not all(map(np.array_equal, read_back(whole), read_back(strips))):
            sys.exit("the answers differ")
        if arguments.side > small:
            make_source(arguments.side)
            if not is_plausible(source, strips, run(arguments.side, strips, arguments.memory)):
                sys.exit("the labels are wrong")


if __name__ == "__main__":
    main()
