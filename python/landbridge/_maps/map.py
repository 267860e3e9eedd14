"""A raster with its place on the Earth, and one method for each analysis."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from landbridge import _arguments, _native
from landbridge._arguments import Selection
from landbridge._frame import Frame, is_data_array
from landbridge._help import plain_signature
from landbridge._maps import inputs
from landbridge._maps.arrays import map_of_data_array, parts_of
from landbridge._maps.inputs import PathLike
from landbridge._maps.overlays import Overlays
from landbridge._maps.results import (
    MapBand,
    MapFlood,
    MapLabels,
    MapNetwork,
    MapPeaks,
    MapSettled,
    MapSieved,
    MapSpread,
)
from landbridge._maps.run import Run
from landbridge._transform import Transform
from landbridge._warnings import warn


class Map:
    """A raster with its place on the Earth. Its methods answer in real units, exactly as the command does.

    Make one with `landbridge.open`, `Map.from_xarray` or `Map.from_array`. A method's keywords are its command's flags.

    >>> cover = Map.from_array([[41, 11, 11, 41]], transform=(30, 0, 500000, 0, -30, 4100000), crs="EPSG:32612")
    >>> cover.spread(select=[41], metric="straight")
    <MapSpread: 2 sources become one. The longest link is 90 m, and all links add up to 90 m.>
    """

    def __init__(self, native: _native.Map, frame: Frame, files: list[Path]) -> None:
        if not isinstance(native, _native.Map):
            raise TypeError("make a Map with landbridge.open, Map.from_xarray or Map.from_array")
        self._native = native
        self._frame = frame
        self._files = files

    @classmethod
    @plain_signature
    def from_array(
        cls,
        values: ArrayLike,
        *,
        transform: Sequence[float] | None = None,
        crs: Any = ...,
        nodata: float | None = None,
        valid: ArrayLike | None = None,
    ) -> "Map":
        """Make a map of a copy of a 2-D array.

        `transform` is an `Affine`, or its six numbers. `crs` is "EPSG:N", WKT, or a CRS of pyproj or rasterio.
        With `crs=None`, lengths are in the unit of the transform even if that looks like degrees.
        A cell is invalid if it is NaN, infinite, masked, equal to `nodata` or False in `valid`.
        """
        return cls(_native.Map(parts_of("values", values, transform, crs, nodata, valid)), Frame(), [])

    @classmethod
    @plain_signature
    def from_xarray(cls, data_array: Any, *, nodata: Any = ..., crs: Any = ...) -> "Map":
        """Make a map of a DataArray, with the transform, system, fill value and scale that rioxarray records.

        The cells are copied, and the grids of its results are DataArrays with the same coordinates.
        `nodata` and `crs` replace what is recorded, and None means that there is none.
        """
        if not is_data_array(data_array):
            raise TypeError(f"from_xarray takes a DataArray, not {type(data_array).__name__}")
        native, frame = map_of_data_array(str(data_array.name or "array"), data_array, nodata, crs)
        return cls(native, frame, inputs.files(data_array))

    @property
    def values(self) -> NDArray[Any]:
        """The cells as they are stored, read-only. A real value is `values * scale + offset`."""
        return self._native.values()

    @cached_property
    def valid(self) -> NDArray[np.bool_]:
        """True where a cell is data."""
        return self._native.valid()

    @property
    def nodata(self) -> float | None:
        """The stored value that marks a cell as invalid."""
        return self._native.nodata()

    @property
    def scale(self) -> float:
        """The real size of one stored step."""
        return (self._native.scaling() or (1.0, 0.0))[0]

    @property
    def offset(self) -> float:
        """The real value of a stored zero."""
        return (self._native.scaling() or (1.0, 0.0))[1]

    @property
    def transform(self) -> Transform | None:
        """Where the cells lie, in rasterio's order, or None with no georeferencing."""
        terms = self._native.transform()
        return None if terms is None else Transform.from_gdal(terms)

    @property
    def crs(self) -> str | None:
        """The coordinate system as "EPSG:N" or as WKT, or None."""
        return self._native.crs()

    @property
    def length_unit(self) -> str:
        """The unit of lengths, such as "m". On longitude and latitude it is metres."""
        return self._native.length_unit()

    def __repr__(self) -> str:
        rows, cols = self.values.shape
        return f"<Map {self._native.name()}: {rows} × {cols} {self.values.dtype}, lengths in {self.length_unit}>"

    def info(self) -> dict[str, Any]:
        """Describe the map as `landbridge.info` describes a file. A map is one layer."""
        described: dict[str, Any] = json.loads(self._native.info())
        return described

    @plain_signature
    def label(
        self,
        *,
        min_diff: float = 0,
        max_diff: float = 0,
        select: Selection | str | None = None,
        min_cells: int = 1,
        min_area: float | str | None = None,
        connectivity: int = 4,
        threads: int | None = None,
    ) -> MapLabels:
        """Find the regions of equal, similar or selected values, with their areas.

        Parameters
        ----------
        min_diff, max_diff
            Neighbours join when `min_diff <= |a - b| <= max_diff`. By default, equal values join.
        select
            Instead of differences: values and inclusive ranges, such as `[11, (21, 24)]` or `"11,21..24"`.
            All selected neighbours join, and every other cell gets 0.
        min_cells, min_area
            Smaller regions get 0. An area is in map units squared, or a text such as "5ha" or "2km2".
        connectivity
            4 for neighbours that share a side, 8 for a corner too.
        threads
            The most threads to use; by default one for each core. The result does not depend on it.
        """
        options = inputs.label_options(min_diff, max_diff, select, min_cells, min_area, connectivity)
        return MapLabels(self._run(_native.label_map, options, threads))

    @plain_signature
    def sieve(
        self,
        *,
        min_cells: int | None = None,
        min_area: float | str | None = None,
        once: bool = False,
        connectivity: int = 4,
        threads: int | None = None,
    ) -> MapSieved:
        """Remove the specks from a map of classes: each region that is too small joins its largest neighbour.

        Parameters
        ----------
        min_cells, min_area
            One of these is the size that a region needs. An area is in map units squared, or a text such as "1ha".
        once
            Stop after one pass, as GDAL does. By default the sieve repeats until nothing changes.
        connectivity, threads
            As in `label`.
        """
        if (min_cells is None) == (min_area is None):
            raise ValueError("sieve needs either min_cells or min_area")
        options = {
            "size": inputs.size(min_cells or 0, min_area),
            "once": bool(once),
            "connectivity": _arguments.connectivity(connectivity),
        }
        return MapSieved(self._run(_native.sieve_map, options, threads))

    @plain_signature
    def settle(
        self,
        *,
        min_diff: float = 0,
        max_diff: float,
        rounding: Literal["floor", "none"] | None = None,
        max_rounds: int | None = None,
        connectivity: int = 4,
        threads: int | None = None,
    ) -> MapSettled:
        """Give every region its mean, round after round, until one changes no cell.

        Parameters
        ----------
        rounding
            "floor", the default for integers, rounds means down. "none", the default for floats, keeps them.
        max_rounds
            Stop after this many rounds, with a warning; by default 1,000,000.
        min_diff, max_diff, connectivity, threads
            As in `label`.
        """
        options = {
            "differences": _arguments.differences(min_diff, max_diff),
            "rounding": _arguments.rounding(rounding),
            "max_rounds": _arguments.max_rounds(max_rounds),
            "connectivity": _arguments.connectivity(connectivity),
        }
        return MapSettled(self._run(_native.settle_map, options, threads))

    @plain_signature
    def spread(
        self,
        *,
        select: Selection | str | None = None,
        sites: Any = None,
        cells: ArrayLike | None = None,
        sources: Any = None,
        id: str | None = None,
        barrier: Selection | str | None = None,
        metric: Literal["steps", "straight", "cost"] | None = None,
        cost: Any = None,
        cost_table: PathLike | Mapping[Any, float | None] | None = None,
        burn: Any = None,
        burn_cost: float | None = None,
        squeeze: bool = False,
        no_squeeze: bool = False,
        min_cells: int = 1,
        min_area: float | str | None = None,
        within: float | None = None,
        show_owners: bool = False,
        snap: int = 0,
        skip_invalid: bool = False,
        connectivity: int | None = None,
        threads: int | None = None,
    ) -> MapSpread:
        """Link patches or sites by shortest or least-cost paths, in the order in which they would grow together.

        Parameters
        ----------
        select
            The sources are the patches of these values, as in `label`.
        sites, cells, snap, skip_invalid
            Or the sources are sites, as in `band`.
        sources, id
            Or they are features, from a vector file or anything with `__geo_interface__`, or the values other than 0
            of an aligned raster. Features with the same value of the field `id` are one source, and keep that ID.
            With `skip_invalid`, a source that has no valid cell is left out with a warning.
        barrier
            Cells of these values block.
        metric
            "steps" counts moves, "straight" is the straight line, and "cost" is the least-cost path.
            By default it is "cost" if there are costs, a barrier or a burn, and otherwise "straight". On a map with no
            georeferencing it is "steps", unless there are costs.
        cost
            A resistance raster aligned with the map: a path, a Map, a DataArray or an array. Its invalid cells block,
            and the map's own do not.
        cost_table
            The cost of each value of the map: a dict, or the path of a CSV with the columns value,cost. None blocks.
            A key may be a range, such as (21, 24) or "21..24".
        burn, burn_cost
            Features, such as a road, whose cells block or, with `burn_cost`, cost that much. They are no habitat.
            A cost also opens nodata and barriers, as a bridge does.
        squeeze, no_squeeze
            By default a thin wall of blocked or dear cells stops a diagonal move. `squeeze` lets every such move pass,
            and `no_squeeze` stops all between two blocked cells, even along a thin channel.
        min_cells, min_area
            Smaller patches are not sources.
        within
            Count the groups that links up to this length form, and give those in `owner` and `table`.
        show_owners
            In pictures and pages, colour each cell by its nearest source.
        connectivity
            4 or 8, for patches and moves alike; by default 4 under "steps" and otherwise 8.
        """
        overlays = Overlays(self._native, threads)
        options = {
            "sources": overlays.sources(select, sites, cells, snap, sources, id, skip_invalid),
            "size": inputs.size(min_cells, min_area),
            "ground": overlays.ground(barrier, cost, cost_table, burn, burn_cost, squeeze, no_squeeze),
            "metric": None if metric is None else _arguments.metric(metric),
            "within": None if within is None else _arguments.length("within", within),
            "connectivity": None if connectivity is None else _arguments.connectivity(connectivity),
            "show_owners": bool(show_owners),
        }
        return MapSpread(self._run(_native.spread_map, options, threads, sites, sources, cost, cost_table, burn))

    @plain_signature
    def network(
        self,
        *,
        select: Selection | str | None = None,
        sites: Any = None,
        cells: ArrayLike | None = None,
        sources: Any = None,
        id: str | None = None,
        barrier: Selection | str | None = None,
        metric: Literal["steps", "straight", "cost"] | None = None,
        cost: Any = None,
        cost_table: PathLike | Mapping[Any, float | None] | None = None,
        burn: Any = None,
        burn_cost: float | None = None,
        squeeze: bool = False,
        no_squeeze: bool = False,
        min_cells: int = 1,
        min_area: float | str | None = None,
        within: float | None = None,
        neighbours: bool = False,
        dispersal: float | None = None,
        probability: float | None = None,
        weight: str | None = None,
        landscape_area: float | str | None = None,
        importance: bool = False,
        corridor_width: float | None = None,
        snap: int = 0,
        skip_invalid: bool = False,
        connectivity: int | None = None,
        threads: int | None = None,
    ) -> MapNetwork:
        """Link every pair of sources that are near enough, and find which sources and links matter most.

        The sources and the ground are given as in `spread`.

        Parameters
        ----------
        metric
            As in `spread`, but never "steps" by default.
        within
            The longest link; by default that whose probability is 1%, or a tenth of `probability` if that is less.
            Without `dispersal` there is no limit.
        neighbours
            Link only the sources whose territories, the cells that are nearest to each, are neighbours.
        dispersal, probability
            A move of the length `dispersal` has this probability, by default 0.5. They give PC and ECA.
        weight
            The field of `sources` that holds each feature's weight. A source weighs their sum, and not its area.
        landscape_area
            The area that PC and IIC are shares of, such as "250km2"; by default that of the valid cells and
            any nodata that is ground. With `weight` there is no default, and no PC or IIC without it.
        importance
            Add dIIC and, with `dispersal`, dPC to `table` and `links`.
        corridor_width
            The longest detour in `corridors`, which need it.
        """
        overlays = Overlays(self._native, threads)
        given = overlays.sources(select, sites, cells, snap, sources, id, skip_invalid)
        if weight is not None and given["layer"] is None:
            raise ValueError("weight names a field, so sources must be features")
        options = {
            "sources": given,
            "size": inputs.size(min_cells, min_area),
            "ground": overlays.ground(barrier, cost, cost_table, burn, burn_cost, squeeze, no_squeeze),
            "metric": None if metric is None else _arguments.metric(metric),
            "connectivity": None if connectivity is None else _arguments.connectivity(connectivity),
            "within": None if within is None else _arguments.length("within", within),
            "neighbours": bool(neighbours),
            "dispersal": None if dispersal is None else _arguments.number("dispersal", dispersal),
            "probability": None if probability is None else _arguments.number("probability", probability),
            "weights": None if weight is None else inputs.layer("sources", sources, weight),
            "landscape_area": inputs.area("landscape_area", landscape_area),
            "importance": bool(importance),
            "corridor_width": None if corridor_width is None else _arguments.length("corridor_width", corridor_width),
        }
        return MapNetwork(self._run(_native.network_map, options, threads, sites, sources, cost, cost_table, burn))

    @plain_signature
    def band(
        self,
        *,
        sites: Any = None,
        cells: ArrayLike | None = None,
        goal: Literal["narrowest", "lowest", "highest"] = "narrowest",
        one_way: bool = False,
        climb: float | None = None,
        snap: int = 0,
        skip_invalid: bool = False,
        connectivity: int = 8,
        threads: int | None = None,
    ) -> MapBand:
        """Find the least range of heights that connects the sites, or the lowest pass or best ridge between them.

        If invalid cells keep the sites apart, there is a warning and `answer` is None.

        Parameters
        ----------
        sites
            (x, y) pairs in the map's coordinates, the path of a CSV or vector file, or points with a
            `__geo_interface__`. Those are converted from their `crs` if they have one, as a GeoDataFrame does.
        cells
            Instead of `sites`: (row, col) pairs, counted from 0.
        goal
            "narrowest" is the least `high - low`, "lowest" the least `high` and "highest" the greatest `low`.
        one_way
            End the route at the last site instead of returning to the first.
        climb
            A move of the route also costs this times the height that it gains or loses. `summary` then has the
            route's length and ascent.
        snap, skip_invalid
            Move a site that is off the map or on an invalid cell to the largest piece of valid cells within
            `snap` cells, and there to the nearest cell.
            Failing that, leave it out with a warning instead of raising ValueError.
        """
        options = {
            "sites": inputs.sites(sites, cells, snap, skip_invalid),
            "goal": _arguments.goal(goal),
            "one_way": bool(one_way),
            "climb": None if climb is None else _arguments.length("climb", climb),
            "connectivity": _arguments.connectivity(connectivity),
        }
        if options["sites"] is None:
            raise ValueError("band needs sites or cells")
        found = MapBand(self._run(_native.band_map, options, threads, sites))
        if found.answer is None:
            warn(found._sentence)
        return found

    @plain_signature
    def flood(
        self,
        *,
        select: Selection | str | None = None,
        sites: Any = None,
        cells: ArrayLike | None = None,
        sources: Any = None,
        id: str | None = None,
        min_cells: int = 1,
        min_area: float | str | None = None,
        level: float | Iterable[float] | None = None,
        falling: bool = False,
        from_rim: bool = False,
        drain_voids: bool = False,
        snap: int = 0,
        skip_invalid: bool = False,
        connectivity: int = 8,
        threads: int | None = None,
    ) -> MapFlood:
        """Fill the depressions, or find the level at which water from some starts reaches each cell.

        The starts are given as the sources of `spread` are. Without any, water starts at the map's edge and beside
        the voids that reach it, and passes freely through the other voids.

        Parameters
        ----------
        level
            One or more levels at which to measure what is reached. They are taken in order, and need starts or
            `from_rim`.
        falling
            Follow land instead of water: a cell is then joined to a start while the sea is below its level.
        from_rim
            Start from the whole edge of the map, even with `level`.
        drain_voids
            From the rim, let every void be an outlet.
        """
        starts = Overlays(self._native, threads).sources(select, sites, cells, snap, sources, id, skip_invalid)
        options = {
            "starts": None if all(way is None for way in (select, sites, cells, sources)) else starts,
            "size": inputs.size(min_cells, min_area),
            "falling": bool(falling),
            "from_rim": bool(from_rim),
            "drain_voids": bool(drain_voids),
            "levels": inputs.levels(level),
            "connectivity": _arguments.connectivity(connectivity),
        }
        return MapFlood(self._run(_native.flood_map, options, threads, sites, sources))

    @plain_signature
    def peaks(
        self, *, min_prominence: float = 0, pits: bool = False, connectivity: int = 8, threads: int | None = None
    ) -> MapPeaks:
        """Find every summit, with its prominence, its key saddle and its parent.

        Parameters
        ----------
        min_prominence
            Leave out the peaks that are less prominent.
        pits
            Find the pits instead, and how deep each lies below its saddle.
        """
        options = {
            "min_prominence": _arguments.length("min_prominence", min_prominence),
            "pits": bool(pits),
            "connectivity": _arguments.connectivity(connectivity),
        }
        return MapPeaks(self._run(_native.peaks_map, options, threads))

    def _run(
        self, analyse: Callable[..., _native.Found], options: dict[str, Any], threads: int | None, *given: Any
    ) -> Run:
        files = self._files + inputs.files(*given)
        for value in given:
            if isinstance(value, Map):
                files += value._files
        return Run(analyse, self._native, options, _arguments.threads(threads), self._frame, files)
