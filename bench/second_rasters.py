"""The table of classes beside pylandstats, zonal sums beside exactextract, and resampling beside gdalwarp."""

import re
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import inputs
import landbridge
import numpy as np
import pylandstats
import rasterio
from exactextract import exact_extract
from inputs import Array
from layers import install_gdal
from measure import best_times, figure, peak_bytes, print_header, print_row
from rasterio import Affine

SIDE = 4096
#: A peer that takes longer is timed once.
SLOW_SECONDS = 3
MAP = Affine(30, 0, 300_000, 0, -30, 4_200_000)
SYSTEM = "EPSG:32612"
#: Each covers the map.
GRIDS = {
    "3″ of longitude and latitude": (Affine(1 / 1200, 0, -113.35, 0, -1 / 1200, 38), "EPSG:4326", 1900),
    "12 m in the map's system": (Affine(12, 0, 299_900, 0, -12, 4_200_100), SYSTEM, 10_300),
    "0.5″ of longitude and latitude": (Affine(1 / 7200, 0, -113.35, 0, -1 / 7200, 38), "EPSG:4326", 11_400),
}
COARSE, FINE, FINE_DEGREES = GRIDS


@dataclass
class Job:
    name: str
    peer_name: str
    cells: int
    ours: Callable[[], Any]
    peer: Callable[[], Any]
    agree: Callable[[Any, Any], bool]


def write(path: Path, values: Array, transform: Affine, system: str) -> Path:
    rows, cols = values.shape
    with rasterio.open(path, "w", "GTiff", cols, rows, 1, system, transform, values.dtype, tiled=True) as raster:
        raster.write(values, 1)
    return path


def heights_on(grid: str, folder: Path) -> Path:
    transform, system, side = GRIDS[grid]
    return write(folder / "heights.tif", inputs.mirrored(inputs.heights(), side), transform, system)


def class_jobs() -> Iterator[Job]:
    park = landbridge.open(inputs.DATA / "nlcd2011.tif", mask=inputs.DATA / "zion.gpkg")
    cover = np.where(park.valid, park.values, 0)
    metrics = {
        "area": ("total_area", 1e4),
        "patches": ("number_of_patches", 1),
        "edge": ("total_edge", 1),
        "mesh": ("effective_mesh_size", 1e4),
        "mean_nearest": ("euclidean_nearest_neighbor_mn", 1),
    }
    # Its cores end at nodata too, so they are timed but not compared.
    others = ["proportion_of_landscape", "largest_patch_index", "total_core_area"]
    # pylandstats takes cells for squares in some metrics.
    square = landbridge.Map.from_array(cover, transform=MAP, crs=SYSTEM, nodata=0)

    def peer(wanted: dict[str, tuple[str, float]]) -> Any:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            landscape = pylandstats.Landscape(cover, res=(30, 30), nodata=0)
            return landscape.compute_class_metrics_df(metrics=[name for name, _ in wanted.values()] + others)

    def agree(wanted: dict[str, tuple[str, float]], ours: Any, theirs: Any) -> bool:
        pairs = [(ours[column], theirs[name] * unit) for column, (name, unit) in wanted.items()]
        return all(np.allclose(*pair, equal_nan=True) for pair in pairs)

    def ours() -> Any:
        return square.label(connectivity=8, edge_depth=30).class_table

    quick = {column: metric for column, metric in metrics.items() if column != "mean_nearest"}
    for name, wanted in [("table of classes", metrics), ("the same, if the peer skips ENN", quick)]:
        yield Job(name, "pylandstats", cover.size, ours, partial(peer, wanted), partial(agree, wanted))


def zonal_jobs(folder: Path, is_wanted: Callable[[str], object]) -> Iterator[Job]:
    cover = landbridge.Map.from_array(inputs.mirrored(inputs.land_cover()[0], SIDE // 2), transform=MAP, crs=SYSTEM)
    regions = cover.sieve(min_area="1ha").to_map()
    outlines = regions.label().polygons.to_geopandas()[["geometry"]]
    for grid in ["the map's own grid", COARSE, FINE]:
        name = f"sums in {len(outlines):,} regions, from {grid}"
        if not is_wanted(name):
            continue
        if grid in GRIDS:
            layer, shapes = heights_on(grid, folder), outlines.to_crs(GRIDS[grid][1])
        else:
            layer, shapes = (
                write(folder / "own.tif", inputs.mirrored(inputs.heights(), SIDE // 2), MAP, SYSTEM),
                outlines,
            )

        def ours(layer: Path = layer) -> Array:
            return regions.label(sum=layer).table[f"{layer.stem}_sum"]

        def peer(layer: Path = layer, shapes: Any = shapes) -> Any:
            return exact_extract(str(layer), shapes, "sum", strategy="raster-sequential", output="pandas")["sum"]

        yield Job(name, "exactextract", regions.values.size, ours, peer, partial(np.allclose, rtol=1e-3))


def warp_jobs(folder: Path, is_wanted: Callable[[str], object]) -> Iterator[Job]:
    gdal = install_gdal()
    if gdal is None:
        print("Resampling is skipped: micromamba, which installs a current GDAL, is absent.", file=sys.stderr)
        return
    the_map = landbridge.Map.from_array(np.zeros((SIDE, SIDE), np.uint8), transform=MAP, crs=SYSTEM)
    extent = [MAP.c, MAP.f - 30 * SIDE, MAP.c + 30 * SIDE, MAP.f]
    cases = [("costs", "near", COARSE), ("heights", "bilinear", COARSE), ("heights", "average", FINE)]
    for holds, method, grid in [*cases, ("heights", "average", FINE_DEGREES), ("sources", "mode", FINE)]:
        name = f"{method}, from {grid}"
        if not is_wanted(name):
            continue
        if holds == "sources":
            layer = write(
                folder / "cover.tif", inputs.mirrored(inputs.land_cover()[0], GRIDS[grid][2]), *GRIDS[grid][:2]
            )
        else:
            layer = heights_on(grid, folder)
        options = ["-q", "-overwrite", "-multi", "-wo", "NUM_THREADS=ALL_CPUS", "-wm", 2000, "-r", method]
        options += [
            "-t_srs",
            SYSTEM,
            "-te",
            *extent,
            "-ts",
            SIDE,
            SIDE,
            "-ot",
            "Float32" if holds == "heights" else "Int16",
        ]
        command = [str(part) for part in [gdal.with_name("gdalwarp"), *options, layer]]

        def agree(ours: Any, _: Any, command: list[str] = command, holds: str = holds) -> bool:
            subprocess.run([*command, "-et", "0", folder / "warped.tif"], check=True)
            with rasterio.open(folder / "warped.tif") as raster:
                gaps = np.abs(ours.values - raster.read(1).astype(float))
            # gdalwarp takes a turned cell for the box between two of its corners, and breaks ties in its own way.
            return bool(np.mean(gaps) < 1 if holds == "heights" else np.mean(gaps == 0) > 0.97)

        # It writes to memory, as landbridge does.
        peer = partial(subprocess.run, [*command, "-of", "MEM", "warped"], check=True)
        yield Job(name, "gdalwarp", SIDE * SIDE, partial(the_map.align, layer, holds=holds), peer, agree)


def report(only: str) -> None:
    print_header("job", "peer", "ms", "peer ms", "ratio", "B/cell")
    is_wanted = partial(re.search, only)
    with tempfile.TemporaryDirectory() as name:
        for jobs in [class_jobs(), zonal_jobs(Path(name), is_wanted), warp_jobs(Path(name), is_wanted)]:
            for job in (job for job in jobs if is_wanted(job.name)):
                start = time.perf_counter()
                expected = job.peer()
                peer = time.perf_counter() - start
                if not job.agree(job.ours(), expected):
                    sys.exit(f"{job.name}: the answers differ")
                ours, peer = best_times(job.ours, job.peer) if peer < SLOW_SECONDS else [*best_times(job.ours), peer]
                times = [figure(ours * 1e3), figure(peer * 1e3), f"{peer / ours:.1f}×"]
                print_row(job.name, job.peer_name, *times, f"{peak_bytes(job.ours) / job.cells:.1f}")
