"""The jobs that landbridge and a peer both do, and how their answers are compared."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import inputs
import landbridge
import numpy as np
import peers
from inputs import Array

SIDE = 4096


@dataclass
class Job:
    name: str
    peer_name: str
    grid: Array
    ours: Callable[[int | None], Any]
    """Takes the number of threads."""
    peer: Callable[[], Any]
    agree: Callable[[Any, Any], bool]
    has_floor: bool = False


def same_regions(ours: Array, theirs: Array) -> bool:
    """Whether the labels differ only in their numbering."""
    renumbered = np.zeros(int(theirs.max()) + 1, ours.dtype)
    renumbered[theirs] = ours
    return renumbered[0] == 0 and ours.max() == theirs.max() and np.array_equal(renumbered[theirs], ours)


def same_lengths(ours: Array, theirs: Array) -> bool:
    return ours.shape == theirs.shape and np.allclose(ours, theirs, rtol=1e-9, atol=0)


def label(name: str, peer_name: str, grid: Array, peer: Callable[[], Array], **options: Any) -> Job:
    def ours(threads: int | None) -> Array:
        return landbridge.label(grid, threads=threads, **options).labels

    return Job(f"label, {name}", peer_name, grid, ours, peer, same_regions, has_floor=True)


def label_mask(name: str, mask: Array, connectivity: int) -> Job:
    name = f"{name}, {connectivity} neighbours"
    return label(name, "OpenCV", mask, lambda: peers.label_mask(mask, connectivity), connectivity=connectivity)


def settle(name: str, grid: Array, least: int, most: int) -> Job:
    return Job(
        f"settle, {name}, {least} to {most}",
        "OpenCV + bincount",
        grid,
        lambda threads: landbridge.settle(grid, least, most, threads=threads),
        lambda: peers.settle(grid, least, most),
        lambda ours, theirs: ours.rounds == theirs[0] and np.array_equal(ours.values, theirs[1]),
    )


def band(name: str, grid: Array, draws: list[list[tuple[int, int]]]) -> Job:
    return Job(
        f"band, {name}",
        "OpenCV bisection",
        grid,
        lambda threads: [landbridge.band(grid, sites, nodata=inputs.VOID, threads=threads).width for sites in draws],
        lambda: [peers.band_width(grid, sites) for sites in draws],
        lambda ours, theirs: ours == theirs,
    )


def spread(name: str, peer_name: str, mask: Array, peer: Callable[[], Array], **options: Any) -> Job:
    def ours(threads: int | None) -> Array:
        # The peers pass between any two cells on a diagonal.
        return landbridge.spread(mask, squeeze=True, threads=threads, **options).lengths

    return Job(f"spread, {name}", peer_name, mask, ours, peer, same_lengths)


def distances(name: str, mask: Array) -> Job:
    def ours(threads: int | None) -> Array:
        return landbridge.spread(mask, metric="straight", threads=threads).distance

    return Job(f"distances, {name}", "OpenCV", mask, ours, lambda: peers.distances(mask), same_distances)


def same_distances(ours: Array, theirs: Array) -> bool:
    """OpenCV's are float32."""
    return np.allclose(ours, theirs, rtol=1e-6, atol=0)


def route(name: str, grid: Array, sites: list[tuple[int, int]]) -> Job:
    """A result keeps its route, so our time includes finding the band. The peer is given the corridor."""
    costs = np.where(landbridge.band(grid, sites, nodata=inputs.VOID).corridor, 1.0, np.inf)
    return Job(
        f"band's route, {name}",
        "scikit-image",
        grid,
        lambda threads: landbridge.band(grid, sites, nodata=inputs.VOID, threads=threads).route,
        lambda: peers.round_trip_length(costs, sites),
        lambda ours, theirs: math.isclose(np.hypot(*np.diff(ours, axis=0).T).sum(), theirs, rel_tol=1e-9),
    )


def headline() -> Iterator[Job]:
    classes, cell_size = inputs.land_cover()
    cover, heights = inputs.mirrored(classes, SIDE), inputs.mirrored(inputs.heights(), SIDE)
    for connectivity in [4, 8]:
        yield label_mask("class 42", cover == 42, connectivity)
        yield label_mask("50% noise", inputs.noise(SIDE, 0.5), connectivity)
    yield label("equal classes", "cc3d", cover, lambda: peers.label_values(cover))
    yield label("heights, 0 to 10", "cc3d", heights, lambda: peers.label_values(heights, 10), max_diff=10)
    yield label(
        "heights, 5 to 20",
        "OpenCV, doubled",
        heights,
        lambda: peers.label_differences(heights, 5, 20),
        min_diff=5,
        max_diff=20,
    )

    yield settle("random", inputs.random_values(512, 100).astype(np.int16), 2, 20)
    yield settle("heights", inputs.mirrored(heights, 512), 5, 20)

    terrain = inputs.pyrenees()
    for count in [2, 20]:
        draws = [inputs.random_sites(terrain != inputs.VOID, count, seed) for seed in range(10)]
        yield band(f"Pyrenees, {count} sites", terrain, draws)
    yield route("Pyrenees, 10 sites", terrain, inputs.random_sites(terrain != inputs.VOID, 10, seed=0))
    rough = inputs.random_values(512, 1_000_000)
    draws = [inputs.random_sites(np.ones_like(rough), 2, seed) for seed in range(10)]
    rough[tuple(np.reshape(draws, (-1, 2)).T)] = np.median(rough)
    yield band("noise, 2 sites", rough, draws)

    forest, cost = classes == 41, inputs.land_cover_costs()
    yield spread("steps", "SciPy chamfer", forest, lambda: peers.spread_steps(forest))
    yield spread(
        "straight",
        "SciPy Delaunay",
        forest,
        lambda: peers.spread_straight(forest, cell_size),
        metric="straight",
        cell_size=cell_size,
    )
    for name, mask in {"class 41": cover == 41, "1,700 sites": inputs.noise(SIDE, 1e-4)}.items():
        yield distances(name, mask)
    yield spread(
        "cost",
        "SciPy Dijkstra",
        forest,
        lambda: peers.spread_cost(forest, cost, cell_size),
        cost=cost,
        cell_size=cell_size,
    )


def awkward() -> Iterator[Job]:
    """Inputs on which an algorithm might fall off a cliff."""
    masks = {f"{percent}% noise": inputs.noise(SIDE, percent / 100) for percent in range(0, 101, 10)}
    for name, mask in (masks | inputs.patterns(SIDE)).items():
        yield label_mask(name, mask, 4)
        yield label_mask(name, mask, 8)
    for name, mask in inputs.patterns(1024).items():
        if name in {"spiral", "comb"}:
            # The way along the pattern is the only one within the narrowest band.
            grid = (inputs.random_values(1024, 999) + 2000 * ~mask).astype(np.int16)
            yield band(name, grid, [inputs.random_sites(mask, 2, seed=1)])
    yield band("plateau", np.full((1024, 1024), 7, np.int16), [[(0, 0), (1023, 1023)]])
    forest = inputs.land_cover()[0] == 41
    cost = 10 ** np.random.default_rng(1).uniform(-4, 5, forest.shape)
    yield spread(
        "costs from 1e-4 to 1e5",
        "SciPy Dijkstra",
        forest,
        lambda: peers.spread_cost(forest, cost, (1, 1)),
        cost=cost,
    )
    checkerboard = inputs.patterns(1024)["checkerboard"]
    yield spread("steps, checkerboard", "SciPy chamfer", checkerboard, lambda: peers.spread_steps(checkerboard))
    yield settle("heights", inputs.mirrored(inputs.heights(), 512), 0, 10)
    yield settle("random", inputs.random_values(512, 100).astype(np.int16), 0, 10)
    floats = inputs.mirrored(inputs.heights(), 512).astype(np.float32)
    yield settle("float heights", floats, 5, 20)
    yield settle("float heights", floats, 0, 10)
