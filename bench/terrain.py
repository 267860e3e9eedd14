"""Filling depressions beside TopoToolbox, and prominence beside CubicalRipser."""

import math
import re
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import cripser
import inputs
import landbridge
import numpy as np
import topotoolbox
from inputs import Array
from measure import best_times, figure, peak_bytes, print_header, print_row

SIDE = 4096
# The peers take seconds, so they get fewer turns than landbridge.
PEER_TURNS = 2


def our_fill(heights: Array, threads: int | None = None) -> Array:
    return landbridge.flood(heights, drain_voids=True, threads=threads).level


def our_prominences(heights: Array, threads: int | None = None) -> Array:
    return landbridge.peaks(heights, threads=threads).prominence


def peer_fill(heights: Array) -> Callable[[], Array]:
    """The array is given to each peer in the type that it works in, and that is not timed."""
    model = topotoolbox.GridObject()
    model.z = heights.astype(np.float32)
    return lambda: model.fillsinks().z


def peer_prominences(heights: Array) -> Callable[[], Array]:
    depths = -heights.astype(np.float64)

    def prominences() -> Array:
        pairs = cripser.computePH_T(depths, maxdim=0)
        return np.sort(np.minimum(pairs[:, 2], depths.max()) - pairs[:, 1])[::-1]

    return prominences


JOBS: list[tuple[str, str, Callable[..., Array], Callable[[Array], Callable[[], Array]]]] = [
    ("flood", "fillsinks", our_fill, peer_fill),
    ("peaks", "computePH_T", our_prominences, peer_prominences),
]


def timed(call: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = call()
    return time.perf_counter() - start, result


def scratch_bytes(call: Callable[[], Array], heights: Array) -> str:
    """Peak memory for each cell, beyond the input and the array that is returned."""
    return f"{(peak_bytes(call) - call().nbytes) / heights.size:.1f}"


def compare(grids: dict[str, Array], only: str) -> None:
    print_header("job", "peer", "ms", "peer ms", "ratio", "ratio, 1 thread", "B/cell")
    for job, peer_name, ours, make_peer in JOBS:
        for name, source in grids.items():
            if not re.search(only, f"{job}, {name}"):
                continue
            heights = inputs.mirrored(source, SIDE)
            peer = make_peer(heights)
            peer_time, expected = min((timed(peer) for _ in range(PEER_TURNS)), key=lambda turn: turn[0])
            if not np.array_equal(ours(heights), expected):
                sys.exit(f"{job}, {name}: the answers differ")
            both, alone = best_times(partial(ours, heights), partial(ours, heights, 1))
            ratios = (f"{peer_time / seconds:.1f}×" for seconds in (both, alone))
            memory = scratch_bytes(partial(ours, heights), heights)
            print_row(f"{job}, {name}", peer_name, figure(both * 1e3), figure(peer_time * 1e3), *ratios, memory)


def report_scaling(grids: dict[str, Array], only: str) -> None:
    print_header("job", "ns/cell", "at 10× the cells", "growth", "B/cell at 10× the cells")
    for job, _, ours, _ in JOBS:
        for name, source in grids.items():
            if not re.search(only, f"{job}, {name}, scaling"):
                continue
            small, large = (inputs.mirrored(source, round(SIDE * math.sqrt(times))) for times in (1, 10))
            seconds = best_times(partial(ours, small), partial(ours, large))
            before, after = (1e9 * time / grid.size for time, grid in zip(seconds, (small, large), strict=True))
            memory = scratch_bytes(partial(ours, large), large)
            print_row(f"{job}, {name}", figure(before), figure(after), f"{after / before:.2f}×", memory)


def report(only: str) -> None:
    terrain = {"SRTM": inputs.heights(), "lidar": inputs.lidar()}
    others = {
        "Zion": inputs.zion().astype(np.float32),
        "mostly sea": inputs.coast(),
        "noise": np.random.default_rng(1).random((SIDE, SIDE), np.float32),
        "constant": np.ones((SIDE, SIDE), np.int16),
    }
    compare(terrain | others, only)
    report_scaling(terrain, only)
