"""Sieving beside rasterio, and polygons from file to file beside GDAL's own command."""

import math
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import inputs
import landbridge
import numpy as np
import pyogrio.raw
import rasterio
import rasterio.features
import shapely
from inputs import Array
from jobs import SIDE, Job
from measure import COMMAND, best_times, figure, print_header, print_row

GDAL_FOLDER = Path(__file__).parents[1] / "target" / "bench-gdal"
MIN_CELLS = 11
POLYGONS_SIDE = 2048
AWKWARD_SIDE = 2048


def land_cover(side: int) -> Array:
    return inputs.mirrored(inputs.land_cover()[0], side)


def checkerboard(side: int) -> Array:
    rows, cols = np.indices((side, side), sparse=True)
    return (1 + (rows + cols) % 2).astype(np.uint8)


def holes(side: int) -> Array:
    """One region with a hole for every fourth cell: a million at 2,048²."""
    classes = np.ones((side, side), np.uint8)
    classes[1:-1:2, 1:-1:2] = 2
    return classes


AWKWARD: dict[str, Callable[[int], Array]] = {"checkerboard": checkerboard, "holes": holes}


def sieve_job(name: str, classes: Array, connectivity: int) -> Job:
    return Job(
        f"sieve, {name}, {len(classes)}², {connectivity} neighbours",
        "rasterio",
        classes,
        lambda threads: landbridge.sieve(classes, MIN_CELLS, once=True, connectivity=connectivity, threads=threads),
        lambda: rasterio.features.sieve(classes, MIN_CELLS, connectivity=connectivity),
        np.array_equal,
    )


def sieve_jobs() -> Iterator[Job]:
    for connectivity in [4, 8]:
        yield sieve_job("land cover", land_cover(SIDE), connectivity)
    for name, make in AWKWARD.items():
        yield sieve_job(name, make(AWKWARD_SIDE), 4)


def install_gdal() -> Path | None:
    """conda-forge's `gdal`, as the one in a Linux distribution can be years old and many times slower."""
    gdal = GDAL_FOLDER / "bin" / "gdal"
    if not gdal.exists():
        if shutil.which("micromamba") is None:
            return None
        install = ["micromamba", "create", "--quiet", "--yes", "--channel", "conda-forge", "libgdal-core>=3.12"]
        subprocess.run([*install, "--prefix", str(GDAL_FOLDER)], check=True)
    return gdal


def write_raster(path: Path, classes: Array) -> Path:
    """With the system and the cells of the land cover."""
    with rasterio.open(inputs.DATA / "nlcd2011.tif") as source:
        place = {"crs": source.crs, "transform": source.transform}
    rows, cols = classes.shape
    with rasterio.open(path, "w", width=cols, height=rows, count=1, dtype=classes.dtype, **place) as raster:
        raster.write(classes, 1)
    return path


def our_polygons(source: Path, target: Path) -> None:
    target.unlink(missing_ok=True)
    subprocess.run([COMMAND, "label", source, "--polygons", target], check=True, capture_output=True)


def gdal_polygons(gdal: Path, source: Path, target: Path) -> None:
    target.unlink(missing_ok=True)
    subprocess.run([gdal, "raster", "polygonize", "--quiet", source, target], check=True, capture_output=True)


def describe_polygons(path: Path, class_field: str, source: Path) -> Array:
    """Each polygon's class, box, area and perimeter in cells, sorted. Exits unless all are in the spatial index."""
    _, _, shapes, (classes,) = pyogrio.raw.read(path, columns=[class_field])
    with closing(sqlite3.connect(path)) as database:
        table, column = database.execute("SELECT table_name, column_name FROM gpkg_geometry_columns").fetchone()
        (indexed,) = database.execute(f'SELECT count(*) FROM "rtree_{table}_{column}"').fetchone()
    if indexed != len(shapes):
        sys.exit(f"{path.name}: the index holds {indexed} of {len(shapes)} polygons")
    with rasterio.open(source) as raster:
        corner, steps = (raster.transform.c, raster.transform.f), (raster.transform.a, raster.transform.e)
    polygons = shapely.transform(shapely.from_wkb(shapes), lambda points: np.rint((points - corner) / steps))
    facts = np.column_stack([classes, shapely.bounds(polygons), shapely.area(polygons), shapely.length(polygons)])
    return facts[np.lexsort(facts.T)]


def compare_polygons(folder: Path, only: str) -> None:
    cases = [("land cover", land_cover, POLYGONS_SIDE), *((name, make, 512) for name, make in AWKWARD.items())]
    grids = {f"polygons, {name}, {side}²": make(side) for name, make, side in cases}
    names = [name for name in grids if re.search(only, name)]
    if not names:
        return
    gdal = install_gdal()
    if gdal is None:
        print("\nPolygons beside GDAL are skipped: micromamba, which installs a current GDAL, is absent.")
        return
    version = subprocess.run([gdal, "--version"], check=True, capture_output=True, text=True).stdout.split()[1]
    print_header("job", "polygons", "ms", f"GDAL {version} ms", "ratio", "MB written", "peer MB written")
    ours, theirs = folder / "ours.gpkg", folder / "theirs.gpkg"
    for name in names:
        source = write_raster(folder / "classes.tif", grids[name])
        our_time, their_time = best_times(
            partial(our_polygons, source, ours), partial(gdal_polygons, gdal, source, theirs)
        )
        found = describe_polygons(ours, "min", source)
        if not np.array_equal(found, describe_polygons(theirs, "DN", source)):
            sys.exit(f"{name}: the answers differ")
        times = [figure(1e3 * our_time), figure(1e3 * their_time), f"{their_time / our_time:.1f}×"]
        print_row(name, f"{len(found):,}", *times, *(figure(path.stat().st_size / 1e6) for path in [ours, theirs]))


def report_scaling(folder: Path, only: str) -> None:
    def sieving(classes: Array) -> Callable[[], object]:
        return partial(landbridge.sieve, classes, MIN_CELLS)

    def tracing(classes: Array) -> Callable[[], object]:
        source = write_raster(folder / f"{len(classes)}.tif", classes)
        return partial(our_polygons, source, folder / "scaled.gpkg")

    cases = [
        ("sieve, land cover", sieving, land_cover, SIDE),
        *((f"sieve, {name}", sieving, make, AWKWARD_SIDE) for name, make in AWKWARD.items()),
        ("polygons, land cover", tracing, land_cover, POLYGONS_SIDE),
        ("polygons, checkerboard", tracing, checkerboard, 324),
        ("polygons, holes", tracing, holes, 648),
    ]
    print_header("job", "cells", "ns/cell", "at 10× the cells", "growth")
    for name, prepare, make, side in (case for case in cases if re.search(only, case[0])):
        grids = [make(side), make(round(side * math.sqrt(10)))]
        seconds = best_times(*map(prepare, grids))
        small, large = (1e9 * time / grid.size for time, grid in zip(seconds, grids, strict=True))
        print_row(name, f"{side}²", figure(small), figure(large), f"{large / small:.2f}×")


def report(only: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        compare_polygons(Path(folder), only)
        report_scaling(Path(folder), only)
