"""Measure `sieve`, `flood`, `drain` and polygons under a limit on memory, beside the same jobs in memory.

    python bench/spilled.py [--side 14200] [--memory 200] [--only REGEX]

The land cover and the heights are mirrored out. It prints a Markdown table, and exits with 1 if the files differ or the
limit is passed. It needs Linux, and 6 GB in the folder for temporary files.
"""

import argparse
import filecmp
import re
import sys
import tempfile
from pathlib import Path

import inputs
import numpy as np
import rasterio
from measure import figure, print_header, print_row
from strips import make, read_back, timed_with_peak

JOBS = {
    "sieve": ("sieve cover.tif --min-cells 11", {"out": "tif"}),
    "flood": ("flood heights.tif", {"out": "tif"}),
    "drain": ("drain heights.tif", {"directions": "tif", "accumulation": "tif", "out": "tif"}),
    "polygons": ("label cover.tif --select 41..43", {"polygons": "gpkg"}),
}
UNLIMITED = 1_000_000


def are_same(one: Path, other: Path) -> bool:
    """GeoTIFFs may differ in the height of their tiles."""
    if filecmp.cmp(one, other, shallow=False):
        return True
    pairs = zip(read_back(one), read_back(other), strict=True)
    return one.suffix == ".tif" and all(np.array_equal(*pair, equal_nan=True) for pair in pairs)


def compare(name: str, folder: Path, memory: int) -> None:
    command, outputs = JOBS[name]
    analysis, source, *options = command.split()
    files = {
        limit: [folder / f"{limit}-{option}.{end}" for option, end in outputs.items()] for limit in [UNLIMITED, memory]
    }
    runs = []
    for limit, paths in files.items():
        wanted = [word for option, path in zip(outputs, paths, strict=True) for word in [f"--{option}", str(path)]]
        runs.append(timed_with_peak([analysis, str(folder / source), *options, *wanted, "--memory", str(limit)]))
    (answer, whole_seconds, whole_peak), (found, seconds, peak) = runs
    print_row(name, *map(figure, [whole_seconds, whole_peak, seconds, peak]), f"{seconds / whole_seconds:.1f}×")
    if found != answer or not all(map(are_same, *files.values())):
        sys.exit("the answers differ")
    if peak > memory:
        sys.exit("the limit was passed")
    for path in files[UNLIMITED] + files[memory]:
        path.unlink()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--side", type=int, default=14_200)
    parser.add_argument("--memory", type=int, default=200, help="in MB")
    parser.add_argument("--only", default="", metavar="REGEX", help="run only the jobs whose names match")
    arguments = parser.parse_args()
    print_header("job", "in memory, s", "peak MB", "in strips, s", "peak MB", "times")
    with tempfile.TemporaryDirectory() as folder, rasterio.Env(GDAL_CACHEMAX=256):
        make(Path(folder) / "cover.tif", arguments.side, inputs.land_cover()[0])
        make(Path(folder) / "heights.tif", arguments.side, inputs.heights())
        for name in (name for name in JOBS if re.search(arguments.only, name)):
            compare(name, Path(folder), arguments.memory)


if __name__ == "__main__":
    main()
