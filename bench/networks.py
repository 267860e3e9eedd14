"""A network's links beside scikit-image, its importance beside SciPy, and both on many patches."""

import math
import re
import sys
import time
from functools import partial

import inputs
import landbridge
import numpy as np
from inputs import Array
from measure import best_times, figure, peak_bytes, print_header, print_row
from scipy import ndimage, sparse
from scipy.sparse.csgraph import dijkstra
from skimage.graph import MCP_Geometric

FOREST = 41
WITHIN = 2000
DISPERSAL = 1000
# SciPy's time for these, evenly spaced, stands for that of all the sources.
SAMPLE = 8
# The sides of mirrored squares that hold about 20,000 and 100,000 patches.
LARGE_SIDES = {"20,000": 3800, "100,000": 8400}


def our_network(forest: Array, costs: Array, threads: int | None = None) -> landbridge.Network:
    cell_size = inputs.land_cover()[1]
    # The peer passes between any two cells on a diagonal.
    return landbridge.network(
        forest, cost=costs, squeeze=True, within=WITHIN, dispersal=DISPERSAL, cell_size=cell_size, threads=threads
    )


def skimage_links(forest: Array, costs: Array) -> dict[tuple[int, int], float]:
    """One search from each patch, in the least window that holds all it can reach."""
    cell_size = inputs.land_cover()[1]
    patches, _ = ndimage.label(forest, np.ones((3, 3)))
    margin = math.ceil(WITHIN / (costs.min() * min(cell_size)))
    links = {}
    for patch, box in enumerate(ndimage.find_objects(patches), 1):
        window = tuple(slice(max(side.start - margin, 0), side.stop + margin) for side in box)
        near = patches[window]
        totals, _ = MCP_Geometric(costs[window], sampling=cell_size).find_costs(np.argwhere(near == patch))
        reached = (near > patch) & (totals <= WITHIN)
        others = np.unique(near[reached])
        if others.size:
            lengths = ndimage.minimum(totals[reached], near[reached], others)
            links.update({(patch, other): length for other, length in zip(others.tolist(), lengths, strict=True)})
    return links


def our_dpc(found: landbridge.Network, threads: int | None = None) -> Array:
    return landbridge.importance(
        found.weights, found.links - 1, found.lengths, dispersal=DISPERSAL, threads=threads
    ).dpc


def scipy_sum(weights: Array, graph: sparse.csr_array, without: int = -1) -> float:
    kept = np.flatnonzero(np.arange(len(weights)) != without)
    lengths = dijkstra(graph[kept][:, kept], directed=False)
    return float(weights[kept] @ np.exp2(-lengths / DISPERSAL) @ weights[kept])


def print_comparison(job: str, peer: str, peer_time: float, ours: float, alone: float) -> None:
    print_row(job, peer, figure(ours), figure(peer_time), f"{peer_time / ours:,.0f}×", f"{peer_time / alone:,.0f}×")


def compare(forest: Array, costs: Array) -> None:
    print_header("job", "peer", "s", "peer s", "ratio", "ratio, 1 thread")
    found = our_network(forest, costs)
    start = time.perf_counter()
    links = skimage_links(forest, costs)
    peer_time = time.perf_counter() - start
    if list(map(list, links)) != found.links.tolist() or not np.allclose(list(links.values()), found.lengths):
        sys.exit("links: the answers differ")
    times = best_times(*(partial(our_network, forest, costs, threads) for threads in [None, 1]))
    print_comparison(f"{len(links):,} links", "MCP_Geometric", peer_time, *times)

    graph = sparse.csr_array((found.lengths, tuple(found.links.T.astype(np.int32) - 1)), (found.sources,) * 2)
    sample = np.linspace(0, found.sources - 1, SAMPLE, dtype=int)
    total = scipy_sum(found.weights, graph)
    start = time.perf_counter()
    left = np.array([scipy_sum(found.weights, graph, source) for source in sample])
    peer_time = (time.perf_counter() - start) / SAMPLE * found.sources
    if not np.allclose(100 * (1 - left / total), our_dpc(found)[sample], rtol=0, atol=1e-7):
        sys.exit("dPC: the answers differ")
    times = best_times(*(partial(our_dpc, found, threads) for threads in [None, 1]))
    print_comparison(f"dPC of {found.sources:,} sources", f"SciPy, from {SAMPLE} of them", peer_time, *times)


def report_scaling(forest: Array, costs: Array) -> None:
    """The map repeated ten times, mirrored, so that it has the same kind of patches."""
    padding = [(0, forest.shape[0]), (0, 4 * forest.shape[1])]
    larger = [np.pad(grid, padding, mode="symmetric") for grid in [forest, costs]]
    small, large = best_times(partial(our_network, forest, costs), partial(our_network, *larger))
    print_header("job", "ns/cell", "at 10× the cells", "growth")
    print_row(
        "links", figure(1e9 * small / forest.size), figure(1e8 * large / forest.size), f"{large / small / 10:.2f}×"
    )


def report_large(side: int, forest: Array, costs: Array) -> None:
    forest, costs = inputs.mirrored(forest, side), inputs.mirrored(costs.astype(np.uint8), side)
    row: list[str] = []

    def run() -> None:
        start = time.perf_counter()
        found = our_network(forest, costs)
        row.extend([f"{found.sources:,}", f"{len(found.links):,}", figure(time.perf_counter() - start)])
        for part in ["dpc", "diic"]:
            start = time.perf_counter()
            getattr(found.importance(), part)
            row.append(figure(time.perf_counter() - start))

    peak = peak_bytes(run)
    print_row(f"{side}²", *row, figure(peak / 1e6))


def report(only: str) -> None:
    forest, costs = inputs.land_cover()[0] == FOREST, inputs.land_cover_costs()
    if re.search(only, "network beside peers"):
        compare(forest, costs)
    if re.search(only, "network scaling"):
        report_scaling(forest, costs)
    print_header("cells", "patches", "links", "links, s", "dPC, s", "dIIC, s", "peak MB")
    for patches, side in LARGE_SIDES.items():
        if re.search(only, f"network of {patches} patches"):
            report_large(side, forest, costs)
