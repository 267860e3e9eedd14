"""Rasters for the runs under a limit on memory, and their peak."""

import subprocess
import sys

import rasterio

TILED = {"tiled": True, "blockxsize": 256, "blockysize": 256, "compress": "deflate"}
UTM = {"crs": "EPSG:32612", "transform": rasterio.Affine(30, 0, 500000, 0, -30, 4100000)}


def write(path, values, **profile):
    rows, cols = values.shape
    with rasterio.open(path, "w", "GTiff", cols, rows, 1, dtype=values.dtype, **(UTM | profile)) as raster:
        raster.write(values, 1)


def peak_megabytes(landbridge, *arguments):
    """A fresh interpreter starts the command, since a child's peak counts from its parent's size."""
    script = "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], check=True)\n"
    script += "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    command = [sys.executable, "-c", script, landbridge.path, *map(str, arguments)]
    answer, peak = subprocess.check_output(command, cwd=landbridge.folder).split()
    return int(answer), int(peak) * 1024 / 1e6
