"""What lengths on the ground and the seam cost: each job beside itself on the same cells, without them."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import inputs
import numpy as np
from landbridge import Map
from measure import best_times, figure, print_header, print_row

SIDE = 2048
FOREST = 41
REACH_IN_CELLS = 50


class Place(NamedTuple):
    crs: str | None
    left: float
    top: float
    width: float
    height: float
    scale: float = 1
    """About how long a unit of the map is in its middle, so that a `network` reaches as many cells in each."""

    def reach(self) -> float:
        return REACH_IN_CELLS * self.scale * self.width / SIDE


Job = Callable[[Map, Place], object]

MERCATOR = Place("EPSG:3857", 0, 8e6, 2e6, 2e6, scale=0.6)
MODIS_TILE = Place("+proj=sinu +R=6371007.181", -8895604, 5559753, 1111951, 1111951)
WORLD = Place("EPSG:4326", -180, 60, 360, 120, scale=60_000)
# Each beside one that differs only in having no projection, or no seam.
PLACES = {
    "Web Mercator": (MERCATOR, MERCATOR._replace(crs=None, scale=1)),
    "sinusoidal": (MODIS_TILE, MODIS_TILE._replace(crs=None)),
    "seam": (WORLD, WORLD._replace(width=359)),
}


def on_land_cover() -> dict[str, Job]:
    costs = inputs.mirrored(inputs.land_cover_costs(), SIDE)
    return {
        "label, with its table": lambda cover, _: cover.label().table,
        "sieve": lambda cover, _: cover.sieve(min_cells=11).values,
        "spread, straight": lambda cover, _: cover.spread(select=[FOREST]).answer,
        "spread, straight, with distances": lambda cover, _: cover.spread(select=[FOREST]).distance,
        "spread, cost": lambda cover, _: cover.spread(select=[FOREST], cost=costs).answer,
        "network, cost": lambda cover, place: cover.network(select=[FOREST], cost=costs, within=place.reach()).answer,
    }


def on_heights() -> dict[str, Job]:
    sites = inputs.random_sites(np.ones((SIDE, SIDE), bool), 5, seed=0)
    return {
        "band": lambda heights, _: heights.band(cells=sites).answer,
        "band, with its route": lambda heights, _: heights.band(cells=sites).route,
        "flood": lambda heights, _: heights.flood().level,
        "peaks": lambda heights, _: heights.peaks().table,
    }


def run(job: Job, values: inputs.Array, place: Place) -> object:
    """The map is made each time, since it keeps what it has measured of the ground."""
    transform = (place.width / SIDE, 0, place.left, 0, -place.height / SIDE, place.top)
    return job(Map.from_array(values, transform=transform, crs=place.crs), place)


def report(only: str) -> None:
    print_header("job", *(f"{name}, {column}" for name in PLACES for column in ["ms", "times as long"]))
    for source, jobs in [(inputs.land_cover()[0], on_land_cover()), (inputs.heights(), on_heights())]:
        values = inputs.mirrored(source, SIDE)
        for name in (name for name in jobs if re.search(only, name)):
            row = []
            for places in PLACES.values():
                with_it, without = best_times(*(partial(run, jobs[name], values, place) for place in places))
                row += [figure(with_it * 1e3), f"{with_it / without:.1f}×"]
            print_row(name, *row)
