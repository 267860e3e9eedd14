"""What lengths on the ground and the seam cost: each job beside itself on the same cells, without them."""

import re
from collections.abc import Callable
from functools import partial

import inputs
import numpy as np
from landbridge import Map
from measure import best_times, figure, print_header, print_row

SIDE = 2048
FOREST = 41
Job = Callable[[Map], object]
# A system, and the left, top, width and height of a raster in it.
Place = tuple[str | None, float, float, float, float]

MERCATOR: Place = ("EPSG:3857", 0, 8e6, 2e6, 2e6)
SINUSOIDAL: Place = ("+proj=sinu +R=6371007.181", -8895604, 5559753, 1111951, 1111951)
# The place, and one that differs only in having no projection or no seam.
PLACES: dict[str, tuple[Place, Place]] = {
    "Web Mercator": (MERCATOR, (None, *MERCATOR[1:])),
    "sinusoidal": (SINUSOIDAL, (None, *SINUSOIDAL[1:])),
    "seam": (("EPSG:4326", -180, 60, 360, 120), ("EPSG:4326", -180, 60, 359, 120)),
}


def on_land_cover(cell_width: float) -> dict[str, Job]:
    costs = inputs.mirrored(inputs.land_cover_costs(), SIDE)
    return {
        "label, with its table": lambda cover: cover.label().table,
        "sieve": lambda cover: cover.sieve(min_cells=11).values,
        "spread, straight": lambda cover: cover.spread(select=[FOREST]).answer,
        "spread, straight, with distances": lambda cover: cover.spread(select=[FOREST]).distance,
        "spread, cost": lambda cover: cover.spread(select=[FOREST], cost=costs).answer,
        "network, cost": lambda cover: cover.network(select=[FOREST], cost=costs, within=50 * cell_width).answer,
    }


def on_heights(_cell_width: float) -> dict[str, Job]:
    sites = inputs.random_sites(np.ones((SIDE, SIDE), bool), 5, seed=0)
    return {
        "band, with its route": lambda heights: heights.band(cells=sites).route,
        "flood, with its table": lambda heights: heights.flood().table,
        "peaks": lambda heights: heights.peaks().table,
    }


def run(job: Job, values: inputs.Array, place: Place) -> object:
    """The map is made each time, since it keeps what it has measured of the ground."""
    crs, left, top, width, height = place
    return job(Map.from_array(values, transform=(width / SIDE, 0, left, 0, -height / SIDE, top), crs=crs))


def report(only: str) -> None:
    print_header("job", "map", "ms", "ms without", "times as long")
    for name, places in PLACES.items():
        metres_a_unit = 111_000 if name == "seam" else 1
        for source, jobs in [(inputs.land_cover()[0], on_land_cover), (inputs.heights(), on_heights)]:
            values = inputs.mirrored(source, SIDE)
            for job_name, job in jobs(metres_a_unit * places[0][3] / SIDE).items():
                if re.search(only, f"{job_name}, {name}"):
                    with_it, without = best_times(*(partial(run, job, values, place) for place in places))
                    print_row(job_name, name, figure(with_it * 1e3), figure(without * 1e3), f"{with_it / without:.2f}×")
