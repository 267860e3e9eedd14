"""The arrays that the benchmarks run on."""

import csv
import os
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import rasterio
from numpy.typing import NDArray

Array = NDArray[Any]
DATA = Path(os.environ.get("LANDBRIDGE_DATA", Path(__file__).parents[2] / "shared" / "data"))
VOID = -32768


@cache
def land_cover() -> tuple[Array, tuple[float, float]]:
    """The classes, and the height and width of a cell."""
    with rasterio.open(DATA / "nlcd2011.tif") as raster:
        return raster.read(1), raster.res[::-1]


def land_cover_costs() -> Array:
    by_class = np.zeros(256)
    with (DATA / "nlcd-costs.csv").open() as table:
        for row in csv.DictReader(table):
            by_class[int(row["value"])] = float(row["cost"])
    return by_class[land_cover()[0]]


@cache
def pyrenees() -> Array:
    return np.fromfile(DATA / "N42E001.hgt", ">i2").reshape(1201, 1201).astype(np.int16)


def heights() -> Array:
    """The Pyrenees with their voids as deep pits, since cc3d knows no nodata and takes 0 for background."""
    return np.maximum(pyrenees(), 1)


def coast() -> Array:
    """The Côte d'Azur, three quarters of which is flat sea, with its voids as shallow pits."""
    return np.maximum(np.fromfile(DATA / "N43E007.hgt", ">i2").reshape(1201, 1201).astype(np.int16), -100)


def zion() -> Array:
    with rasterio.open(DATA / "zion-srtm.tif") as raster:
        return raster.read(1)


def lidar() -> Array:
    with rasterio.open(DATA / "lidar-dem.tif") as raster:
        return raster.read(1)


def mirrored(array: Array, side: int) -> Array:
    """A square of this side, cut from the array or mirrored out from it."""
    array = array[:side, :side]
    return np.pad(array, [(0, side - length) for length in array.shape], mode="symmetric")


def noise(side: int, density: float) -> Array:
    return np.random.default_rng(1).random((side, side), np.float32) < density


def random_values(side: int, greatest: int) -> Array:
    return np.random.default_rng(1).integers(0, greatest, (side, side), np.int32, endpoint=True)


def random_sites(valid: Array, count: int, seed: int) -> list[tuple[int, int]]:
    chosen = np.random.default_rng(seed).choice(np.flatnonzero(valid), count, replace=False)
    return [divmod(int(index), valid.shape[1]) for index in chosen]


def gates(side: int) -> tuple[Array, int]:
    """Noise beside a wall with a gate in every other row, and the width of band that each gate needs.

    Each needs another band of that width, which no scan can rule out. So `band` from (0, 0) to (0, 4) gets to its
    staircase search.
    """
    width = 500 * side
    heights = random_values(side, 2 * width)
    heights[:, :5] = width
    heights[:, 1] = 500 * np.arange(side)
    heights[:, 3] = heights[:, 1] + width
    heights[1::2, 1:4] = VOID
    return heights, width


def patterns(side: int) -> dict[str, Array]:
    """Masks that are hard for one labelling algorithm or another, each of side² cells."""
    rows, cols = np.indices((side, side), sparse=True)
    ring = np.minimum(np.minimum(rows, cols), np.minimum(side - 1 - rows, side - 1 - cols))
    # Flipping the cell just under each ring's top left corner cuts one ring and joins it to the next.
    spiral = (ring % 2 == 0) ^ ((rows == cols + 1) & (rows < side // 2))
    return {
        "checkerboard": (rows + cols) % 2 == 0,
        "spiral": spiral,
        "comb": (cols % 2 == 0) | (rows == side - 1),
        "one row": noise(side, 0.5).reshape(1, -1),
        "one column": noise(side, 0.5).reshape(-1, 1),
    }
