# Generated from crates/analyses by scripts/generate.
"""Each analysis of a map with its result, and the keywords that its function on arrays takes."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Literal, TypedDict

from numpy.typing import ArrayLike

from landbridge._arguments import PathLike, Selection
from landbridge._frame import GridResult
from landbridge._help import ArrayKeywords, plain_signature
from landbridge._keywords import reading_flags, run_on_files
from landbridge._maps.results import MapResult
from landbridge._maps.run import Run
from landbridge._maps.tables import Features, Table


class MapSettled(MapResult):
    """The result of `Map.settle`. Its `answer` is the number of rounds that changed a cell."""

    @cached_property
    def values(self) -> GridResult:
        """The final grid."""
        return self._grid("out", "values")

    def to_map(self, grid: Literal["values"] = "values") -> Any:
        """One of the grids as a Map, for the next analysis."""
        return self._to_map(grid, {"values": "out"})

    @plain_signature
    def write(
        self,
        *,
        out: PathLike | None = None,
        picture: PathLike | None = None,
        report: PathLike | None = None,
    ) -> None:
        """Write any of the command's outputs, all or none."""
        self._write(locals())


class MapSpread(MapResult):
    """The result of `Map.spread`. Its `answer` is the longest link or, in steps, the year in which all sources are
    one.
    """

    @cached_property
    def links(self) -> Features:
        """The links, in the order in which groups merge."""
        return Features(self._run, "links")

    @cached_property
    def table(self) -> Table:
        """Each source's name, size, place and group."""
        return Table(self._run, "table")

    @cached_property
    def polygons(self) -> Features:
        """Each source's outline, with the table's columns."""
        return Features(self._run, "polygons")

    @cached_property
    def owner(self) -> GridResult:
        """Each cell's nearest source or, with `within`, its group."""
        return self._grid("out", "owner")

    @cached_property
    def distance(self) -> GridResult:
        """Each cell's distance, or cost distance, from its nearest source."""
        return self._grid("distance", "distance")

    @cached_property
    def costs(self) -> GridResult:
        """The cost of crossing each cell, with slopes, barriers and burns."""
        return self._grid("cost_out", "costs")

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return self.links.__geo_interface__

    def to_map(self, grid: Literal["owner", "distance", "costs"] = "owner") -> Any:
        """One of the grids as a Map, for the next analysis."""
        return self._to_map(grid, {"owner": "out", "distance": "distance", "costs": "cost_out"})

    @plain_signature
    def write(
        self,
        *,
        links: PathLike | None = None,
        table: PathLike | None = None,
        polygons: PathLike | None = None,
        out: PathLike | None = None,
        distance: PathLike | None = None,
        cost_out: PathLike | None = None,
        picture: PathLike | None = None,
        report: PathLike | None = None,
    ) -> None:
        """Write any of the command's outputs, all or none."""
        self._write(locals())


class MapBand(MapResult):
    """The result of `Map.band`. Its `answer` is high - low."""

    @cached_property
    def corridor(self) -> GridResult:
        """The corridor: the cells within the band that are connected to the sites."""
        return self._grid("out", "corridor")

    @cached_property
    def route(self) -> Features:
        """A walk inside the corridor that visits the sites in order."""
        return Features(self._run, "route")

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return self.route.__geo_interface__

    def to_map(self, grid: Literal["corridor"] = "corridor") -> Any:
        """One of the grids as a Map, for the next analysis."""
        return self._to_map(grid, {"corridor": "out"})

    @plain_signature
    def write(
        self,
        *,
        out: PathLike | None = None,
        route: PathLike | None = None,
        picture: PathLike | None = None,
        report: PathLike | None = None,
    ) -> None:
        """Write any of the command's outputs, all or none."""
        self._write(locals())


class MapLabels(MapResult):
    """The result of `Map.label`. Its `answer` is the number of regions."""

    @cached_property
    def labels(self) -> GridResult:
        """Each cell's region."""
        return self._grid("out", "labels")

    @cached_property
    def table(self) -> Table:
        """Each region's size, values, box and perimeter."""
        return Table(self._run, "table")

    @cached_property
    def polygons(self) -> Features:
        """Each region's outline, with the table's columns."""
        return Features(self._run, "polygons")

    @cached_property
    def class_table(self) -> Table:
        """Each class' area, patches, edge, core and isolation, as FRAGSTATS has them."""
        return Table(self._run, "class_table")

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return self.polygons.__geo_interface__

    def to_map(self, grid: Literal["labels"] = "labels") -> Any:
        """One of the grids as a Map, for the next analysis."""
        return self._to_map(grid, {"labels": "out"})

    @plain_signature
    def write(
        self,
        *,
        out: PathLike | None = None,
        table: PathLike | None = None,
        polygons: PathLike | None = None,
        class_table: PathLike | None = None,
        picture: PathLike | None = None,
        report: PathLike | None = None,
    ) -> None:
        """Write any of the command's outputs, all or none."""
        self._write(locals())


class MapNetwork(MapResult):
    """The result of `Map.network`. Its `answer` is the number of groups that the links form."""

    @cached_property
    def links(self) -> Features:
        """The links along their paths, in the order of their sources."""
        return Features(self._run, "links")

    @cached_property
    def table(self) -> Table:
        """Each source's name, size, place, group and links."""
        return Table(self._run, "table")

    @cached_property
    def polygons(self) -> Features:
        """Each source's outline, with the table's columns."""
        return Features(self._run, "polygons")

    @cached_property
    def costs(self) -> GridResult:
        """The cost of crossing each cell, with slopes, barriers and burns."""
        return self._grid("cost_out", "costs")

    @cached_property
    def corridors(self) -> GridResult:
        """The least detour by which a link could pass through each cell, up to `corridor_width`."""
        return self._grid("corridors", "corridors")

    @cached_property
    def gains(self) -> Features:
        """What each area of `add` would gain by itself, in their order."""
        return Features(self._run, "gains")

    @cached_property
    def restore(self) -> GridResult:
        """The most by which restoring a disc of `radius` around each cell would shorten a link."""
        return self._grid("restore", "restore")

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return self.links.__geo_interface__

    def to_map(self, grid: Literal["costs", "corridors", "restore"] = "costs") -> Any:
        """One of the grids as a Map, for the next analysis."""
        return self._to_map(grid, {"costs": "cost_out", "corridors": "corridors", "restore": "restore"})

    @plain_signature
    def write(
        self,
        *,
        links: PathLike | None = None,
        table: PathLike | None = None,
        polygons: PathLike | None = None,
        cost_out: PathLike | None = None,
        corridors: PathLike | None = None,
        gains: PathLike | None = None,
        restore: PathLike | None = None,
        picture: PathLike | None = None,
        report: PathLike | None = None,
    ) -> None:
        """Write any of the command's outputs, all or none."""
        self._write(locals())


class MapCurrent(MapResult):
    """The result of `Map.current`. Its `answer` is the mean effective resistance of the connected pairs; with `to`
    the total current; with `radius` the number of windows.
    """

    @cached_property
    def current(self) -> GridResult:
        """Each cell's current, in amperes."""
        return self._grid("out", "current")

    @cached_property
    def voltage(self) -> GridResult:
        """Each cell's voltage, with `to`."""
        return self._grid("voltage", "voltage")

    @cached_property
    def potential(self) -> GridResult:
        """The current that a resistance of 1 everywhere would give, with `radius`."""
        return self._grid("potential", "potential")

    @cached_property
    def normalised(self) -> GridResult:
        """The current divided by the potential, with `radius`."""
        return self._grid("normalised", "normalised")

    @cached_property
    def links(self) -> Features:
        """The effective resistance of each pair, on a straight line, or of each link, along its path."""
        return Features(self._run, "links")

    @cached_property
    def table(self) -> Table:
        """Each source's name, size, place, group and current."""
        return Table(self._run, "table")

    @cached_property
    def polygons(self) -> Features:
        """Each source's outline, with the table's columns."""
        return Features(self._run, "polygons")

    @cached_property
    def costs(self) -> GridResult:
        """The cost of crossing each cell, with slopes, barriers and burns."""
        return self._grid("cost_out", "costs")

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return self.links.__geo_interface__

    def to_map(self, grid: Literal["current", "voltage", "potential", "normalised", "costs"] = "current") -> Any:
        """One of the grids as a Map, for the next analysis."""
        options = {
            "current": "out",
            "voltage": "voltage",
            "potential": "potential",
            "normalised": "normalised",
            "costs": "cost_out",
        }
        return self._to_map(grid, options)

    @plain_signature
    def write(
        self,
        *,
        out: PathLike | None = None,
        voltage: PathLike | None = None,
        potential: PathLike | None = None,
        normalised: PathLike | None = None,
        links: PathLike | None = None,
        table: PathLike | None = None,
        polygons: PathLike | None = None,
        cost_out: PathLike | None = None,
        picture: PathLike | None = None,
        report: PathLike | None = None,
    ) -> None:
        """Write any of the command's outputs, all or none."""
        self._write(locals())


class MapRoute(MapResult):
    """The result of `Map.route`. Its `answer` is the length of the way, in hours on foot; with `reach`, the area
    within the last; from one source, the greatest length.
    """

    @cached_property
    def route(self) -> Features:
        """Each leg along its way."""
        return Features(self._run, "route")

    @cached_property
    def matrix(self) -> Table:
        """The length from each source to each other."""
        return Table(self._run, "matrix")

    @cached_property
    def distance(self) -> GridResult:
        """Each cell's length from its nearest source or, with `towards`, to it."""
        return self._grid("distance", "distance")

    @cached_property
    def owner(self) -> GridResult:
        """That nearest source."""
        return self._grid("out", "owner")

    @cached_property
    def table(self) -> Table:
        """The ring that each `reach` adds."""
        return Table(self._run, "table")

    @cached_property
    def polygons(self) -> Features:
        """The outlines of those rings, which on foot are isochrones, with the table's columns."""
        return Features(self._run, "polygons")

    @cached_property
    def costs(self) -> GridResult:
        """The cost of crossing each cell, with slopes, barriers and burns."""
        return self._grid("cost_out", "costs")

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return self.route.__geo_interface__

    def to_map(self, grid: Literal["distance", "owner", "costs"] = "distance") -> Any:
        """One of the grids as a Map, for the next analysis."""
        return self._to_map(grid, {"distance": "distance", "owner": "out", "costs": "cost_out"})

    @plain_signature
    def write(
        self,
        *,
        route: PathLike | None = None,
        matrix: PathLike | None = None,
        distance: PathLike | None = None,
        out: PathLike | None = None,
        table: PathLike | None = None,
        polygons: PathLike | None = None,
        cost_out: PathLike | None = None,
        picture: PathLike | None = None,
        report: PathLike | None = None,
    ) -> None:
        """Write any of the command's outputs, all or none."""
        self._write(locals())


class MapSieved(MapResult):
    """The result of `Map.sieve`. Its `answer` is the number of cells that changed."""

    @cached_property
    def values(self) -> GridResult:
        """The sieved map, in the map's own type and with its colour table."""
        return self._grid("out", "values")

    @cached_property
    def table(self) -> Table:
        """The size and class of each region that is left."""
        return Table(self._run, "table")

    @cached_property
    def polygons(self) -> Features:
        """Those regions' outlines, with the table's columns."""
        return Features(self._run, "polygons")

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return self.polygons.__geo_interface__

    def to_map(self, grid: Literal["values"] = "values") -> Any:
        """One of the grids as a Map, for the next analysis."""
        return self._to_map(grid, {"values": "out"})

    @plain_signature
    def write(
        self,
        *,
        out: PathLike | None = None,
        table: PathLike | None = None,
        polygons: PathLike | None = None,
        picture: PathLike | None = None,
        report: PathLike | None = None,
    ) -> None:
        """Write any of the command's outputs, all or none."""
        self._write(locals())


class MapFlood(MapResult):
    """The result of `Map.flood`. Its `answer` is the area reached at the furthest `level` or, without one, the
    number of depressions.
    """

    @cached_property
    def level(self) -> GridResult:
        """Each cell's level, in the map's own type."""
        return self._grid("out", "level")

    @cached_property
    def reached(self) -> GridResult:
        """The cells that have a level."""
        return self._grid("reached", "reached")

    @cached_property
    def depth(self) -> GridResult:
        """The depth of the cells reached at the last `level` or, without one, of the depressions."""
        return self._grid("depth", "depth")

    @cached_property
    def curve(self) -> Table:
        """The cells, area and volume at each `level` or, without one, at every level."""
        return Table(self._run, "curve")

    @cached_property
    def table(self) -> Table:
        """The land that each `level` adds or, without one, each depression's size, volume, level and outlet."""
        return Table(self._run, "table")

    @cached_property
    def polygons(self) -> Features:
        """The outlines of the table's rows, with its columns."""
        return Features(self._run, "polygons")

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return self.polygons.__geo_interface__

    def to_map(self, grid: Literal["level", "reached", "depth"] = "level") -> Any:
        """One of the grids as a Map, for the next analysis."""
        return self._to_map(grid, {"level": "out", "reached": "reached", "depth": "depth"})

    @plain_signature
    def write(
        self,
        *,
        out: PathLike | None = None,
        reached: PathLike | None = None,
        depth: PathLike | None = None,
        curve: PathLike | None = None,
        table: PathLike | None = None,
        polygons: PathLike | None = None,
        picture: PathLike | None = None,
        report: PathLike | None = None,
    ) -> None:
        """Write any of the command's outputs, all or none."""
        self._write(locals())


class MapPeaks(MapResult):
    """The result of `Map.peaks`. Its `answer` is the number of peaks."""

    @cached_property
    def table(self) -> Features:
        """The peaks, the most prominent first, as rows or as points."""
        return Features(self._run, "table")

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return self.table.__geo_interface__

    @plain_signature
    def write(
        self,
        *,
        table: PathLike | None = None,
        picture: PathLike | None = None,
        report: PathLike | None = None,
    ) -> None:
        """Write any of the command's outputs, all or none."""
        self._write(locals())


class MapDrain(MapResult):
    """The result of `Map.drain`. Its `answer` is the number of catchments."""

    @cached_property
    def directions(self) -> GridResult:
        """The way that each cell drains, in Esri's codes."""
        return self._grid("directions", "directions")

    @cached_property
    def accumulation(self) -> GridResult:
        """The area that drains through each cell, its own included, or the sum of `weight`."""
        return self._grid("accumulation", "accumulation")

    @cached_property
    def catchment(self) -> GridResult:
        """Each cell's catchment."""
        return self._grid("out", "catchment")

    @cached_property
    def table(self) -> Table:
        """Each catchment's size and outlet."""
        return Table(self._run, "table")

    @cached_property
    def polygons(self) -> Features:
        """The outlines of the catchments, with the table's columns."""
        return Features(self._run, "polygons")

    @cached_property
    def streams(self) -> Features:
        """The streams, each from a head or a junction down to the next."""
        return Features(self._run, "streams")

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return self.polygons.__geo_interface__

    def to_map(self, grid: Literal["directions", "accumulation", "catchment"] = "directions") -> Any:
        """One of the grids as a Map, for the next analysis."""
        return self._to_map(grid, {"directions": "directions", "accumulation": "accumulation", "catchment": "out"})

    @plain_signature
    def write(
        self,
        *,
        directions: PathLike | None = None,
        accumulation: PathLike | None = None,
        out: PathLike | None = None,
        table: PathLike | None = None,
        polygons: PathLike | None = None,
        streams: PathLike | None = None,
        picture: PathLike | None = None,
        report: PathLike | None = None,
    ) -> None:
        """Write any of the command's outputs, all or none."""
        self._write(locals())


class Analyses:
    def _run(self, analysis: str, keywords: dict[str, Any]) -> Run:
        raise NotImplementedError

    @plain_signature
    def settle(
        self,
        *,
        min_diff: float = 0,
        max_diff: float | None = None,
        rounding: Literal["floor", "none"] | None = None,
        max_rounds: int = 1000000,
        connectivity: int = 4,
        mask: Any = None,
        threads: int | None = None,
    ) -> MapSettled:
        """Let neighbours pool their values until nothing moves.

        In each round, neighbours whose difference is within the limits join, and every region takes its mean.

        Parameters
        ----------
        min_diff
            The least difference at which neighbours join.
        max_diff
            The greatest difference at which neighbours join; a raster needs it.
        rounding
            Whether means are rounded down, which needs whole values; by default they are on integers, and not on
            floats.
        max_rounds
            Stop after this many rounds.
        connectivity
            The neighbours of a cell: the 4 that share a side, or the 8 that share a side or a corner.
        mask
            Keep only the cells whose centres lie in these polygons, or where this raster, on any grid, is valid and not
            0; the map is cut to its extent. A path, anything with `__geo_interface__`, a Map, a DataArray or an array.
        threads
            The most threads to use; by default one for each core. The result does not depend on it.
        """
        return MapSettled(self._run("settle", locals()))

    @plain_signature
    def spread(
        self,
        *,
        within: float | str | None = None,
        show_owners: bool = False,
        select: Selection | str | None = None,
        min_cells: int = 1,
        min_area: float | str | None = None,
        sources: Any = None,
        id: str | None = None,
        sites: Any = None,
        cells: ArrayLike | None = None,
        snap: int = 0,
        skip_invalid: bool = False,
        metric: Literal["steps", "straight", "cost"] | None = None,
        cost: Any = None,
        cost_table: Any = None,
        slope_table: Any = None,
        heights: Any = None,
        barrier: Selection | str | None = None,
        burn: Any = None,
        burn_cost: Any = None,
        squeeze: bool = False,
        no_squeeze: bool = False,
        connectivity: int | None = None,
        sum: Any = None,
        density: Any = None,
        mean: Any = None,
        classes: Any = None,
        mask: Any = None,
        threads: int | None = None,
    ) -> MapSpread:
        """Find when growing sources become one, and by which links.

        Use it to link habitat patches or towns by least-cost paths, or to give each cell its nearest source. The
        links are a minimum spanning forest. On a grid with no georeferencing the default is `metric="steps"`, unless
        there are costs. The command may leave out INPUT where it is the raster of `cost`.

        Parameters
        ----------
        within
            Count the groups that links up to this length form, such as 500 or 3km, and give those in the grid of owners
            and the table.
        show_owners
            In the picture and the page, colour each cell by its nearest source.
        select
            The sources are the patches of these values, such as 41,42 or 21..24 or 300.. As a list: `[11, (21, 24),
            (300, None)]`.
        min_cells
            Drop the patches of fewer cells than this.
        min_area
            Drop the patches of less area than this, such as 5ha, 2km2 or 900 in map units squared.
        sources
            The sources are the features of a Shapefile, GeoPackage or GeoJSON, or the values other than 0 of a raster
            on any grid. A path, anything with `__geo_interface__`, a Map, a DataArray or an array.
        id
            The field that holds each feature's ID, by default its position; all features with one ID are one source.
        sites
            The sites: the points of a vector file, or a CSV with the columns row,col or x,y or lon,lat, and perhaps
            name. Or (x, y) pairs in the map's coordinates, or anything with `__geo_interface__`.
        cells
            The cell of each site, counted from 0 at the top left of what is read. They are (row, col) pairs.
        snap
            Move a site that is off the map or on an invalid cell to the largest piece of valid cells within this many
            cells, and there to the nearest.
        skip_invalid
            Leave out the sites or sources that have no valid cell, with a warning.
        metric
            How length is measured: in moves, in a straight line, or along the least-cost path; by default by cost if
            there are costs, a barrier or a burn, and otherwise straight.
        cost
            A resistance raster on any grid, whose invalid cells block. A path, a Map, a DataArray or an array.
        cost_table
            A table with the columns value,cost for every value of the map, or ranges of them. Or such a DataFrame, or a
            dict from a value or a range, such as (21, 24), to its cost, in which None blocks.
        slope_table
            A table with the columns value,cost for ranges of slope in degrees, such as 0..5 and 5..90; that factor
            multiplies each cell's cost. Or such a DataFrame, or a dict from a value or a range, such as (21, 24), to
            its cost, in which None blocks.
        heights
            The heights that give the slopes, on any grid, by default the map's own values; a cell with none blocks. A
            path, a Map, a DataArray or an array.
        barrier
            Block the cells of these values. As a list: `[11, (21, 24), (300, None)]`.
        burn
            Block the cells that these features cover, such as a road's; they are no habitat. There may be several, and
            a later one lies over an earlier. A path or anything with `__geo_interface__`, or a list of them.
        burn_cost
            What the cells of the `burn` before it cost, instead of blocking: a number or a field's name, which holds
            even on nodata and barriers, as for a bridge; or +C, to add to their cost. It holds for every burn; or give
            a list with one for each, in which None blocks.
        squeeze
            Let a diagonal move pass through any thin wall, as in ArcGIS, GRASS and Linkage Mapper.
        no_squeeze
            Forbid every diagonal move between two blocked cells, even along a thin channel.
        connectivity
            The neighbours of a cell, for patches and moves alike; by default 4 under `metric="steps"` and otherwise 8.
        sum
            Add the column STEM_sum to the table: the sum of this raster in each area, such as its people; STEM is the
            file's name. It may be on any grid, and there may be several. A path, a Map, a DataArray or an array; a list
            of them; or a dict from STEM to any but a path.
        density
            Like `sum`, for a raster of values for each km². A path, a Map, a DataArray or an array; a list of them; or
            a dict from STEM to any but a path.
        mean
            Likewise add STEM_mean, the mean of this raster in each area. A path, a Map, a DataArray or an array; a list
            of them; or a dict from STEM to any but a path.
        classes
            Likewise add STEM_CLASS for each value of this raster, with the area that it takes. A path, a Map, a
            DataArray or an array; a list of them; or a dict from STEM to any but a path.
        mask
            Keep only the cells whose centres lie in these polygons, or where this raster, on any grid, is valid and not
            0; the map is cut to its extent. A path, anything with `__geo_interface__`, a Map, a DataArray or an array.
        threads
            The most threads to use; by default one for each core. The result does not depend on it.
        """
        return MapSpread(self._run("spread", locals()))

    @plain_signature
    def band(
        self,
        *,
        goal: Literal["narrowest", "lowest", "highest"] = "narrowest",
        one_way: bool = False,
        climb: float | None = None,
        connectivity: int = 8,
        sites: Any = None,
        cells: ArrayLike | None = None,
        snap: int = 0,
        skip_invalid: bool = False,
        mask: Any = None,
        threads: int | None = None,
    ) -> MapBand:
        """Find the least range of heights that connects the sites.

        On an elevation model it also finds the lowest pass or the best ridge between the sites, and a route that
        keeps within the band. For the fastest walk, use the route analysis.

        Parameters
        ----------
        goal
            The band to find: the least range, the lowest pass, or the best ridge route.
        one_way
            End the route at the last site, instead of returning to the first.
        climb
            Spare the route's climbs: a move also costs this times the height that it gains or loses; try 10. The
            summary then has the route's length and ascent.
        connectivity
            The neighbours of a cell: the 4 that share a side, or the 8 that share a side or a corner.
        sites
            The sites: the points of a vector file, or a CSV with the columns row,col or x,y or lon,lat, and perhaps
            name. Or (x, y) pairs in the map's coordinates, or anything with `__geo_interface__`.
        cells
            The cell of each site, counted from 0 at the top left of what is read. They are (row, col) pairs.
        snap
            Move a site that is off the map or on an invalid cell to the largest piece of valid cells within this many
            cells, and there to the nearest.
        skip_invalid
            Leave out the sites or sources that have no valid cell, with a warning.
        mask
            Keep only the cells whose centres lie in these polygons, or where this raster, on any grid, is valid and not
            0; the map is cut to its extent. A path, anything with `__geo_interface__`, a Map, a DataArray or an array.
        threads
            The most threads to use; by default one for each core. The result does not depend on it.
        """
        return MapBand(self._run("band", locals()))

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
        edge_depth: float | str | None = None,
        sum: Any = None,
        density: Any = None,
        mean: Any = None,
        classes: Any = None,
        mask: Any = None,
        threads: int | None = None,
    ) -> MapLabels:
        """Find the regions of equal, similar or selected values.

        Use it for the patches of a land cover class, or the terraces of an elevation model. By default, equal values
        join. Regions are numbered from 1, in the order in which a row-by-row scan meets them.

        Parameters
        ----------
        min_diff
            The least difference at which neighbours join.
        max_diff
            The greatest difference at which neighbours join.
        select
            Instead of differences: join all neighbours of these values, such as 41,42 or 21..24 or 300.., and give
            every other cell 0. As a list: `[11, (21, 24), (300, None)]`.
        min_cells
            Drop the patches of fewer cells than this.
        min_area
            Drop the patches of less area than this, such as 5ha, 2km2 or 900 in map units squared.
        connectivity
            The neighbours of a cell: the 4 that share a side, or the 8 that share a side or a corner.
        edge_depth
            A core cell's centre is more than this from every valid cell of another class, such as 100 or 100m; by
            default 0. With this or `class_table`, the table has each region's core_area and nearest.
        sum
            Add the column STEM_sum to the table: the sum of this raster in each area, such as its people; STEM is the
            file's name. It may be on any grid, and there may be several. A path, a Map, a DataArray or an array; a list
            of them; or a dict from STEM to any but a path.
        density
            Like `sum`, for a raster of values for each km². A path, a Map, a DataArray or an array; a list of them; or
            a dict from STEM to any but a path.
        mean
            Likewise add STEM_mean, the mean of this raster in each area. A path, a Map, a DataArray or an array; a list
            of them; or a dict from STEM to any but a path.
        classes
            Likewise add STEM_CLASS for each value of this raster, with the area that it takes. A path, a Map, a
            DataArray or an array; a list of them; or a dict from STEM to any but a path.
        mask
            Keep only the cells whose centres lie in these polygons, or where this raster, on any grid, is valid and not
            0; the map is cut to its extent. A path, anything with `__geo_interface__`, a Map, a DataArray or an array.
        threads
            The most threads to use; by default one for each core. The result does not depend on it.
        """
        return MapLabels(self._run("label", locals()))

    @plain_signature
    def network(
        self,
        *,
        within: float | str | None = None,
        neighbours: bool = False,
        direct: bool = False,
        nearest: int | None = None,
        dispersal: float | str | None = None,
        probability: float = 0.5,
        weight: Any = None,
        landscape_area: float | str | None = None,
        importance: bool = False,
        corridor_width: float | str | None = None,
        compare: bool = False,
        add: Any = None,
        add_cost: float | None = None,
        radius: float | str | None = None,
        select: Selection | str | None = None,
        min_cells: int = 1,
        min_area: float | str | None = None,
        sources: Any = None,
        id: str | None = None,
        sites: Any = None,
        cells: ArrayLike | None = None,
        snap: int = 0,
        skip_invalid: bool = False,
        metric: Literal["steps", "straight", "cost"] | None = None,
        cost: Any = None,
        cost_table: Any = None,
        slope_table: Any = None,
        heights: Any = None,
        barrier: Selection | str | None = None,
        burn: Any = None,
        burn_cost: Any = None,
        squeeze: bool = False,
        no_squeeze: bool = False,
        connectivity: int | None = None,
        sum: Any = None,
        density: Any = None,
        mean: Any = None,
        classes: Any = None,
        mask: Any = None,
        threads: int | None = None,
    ) -> MapNetwork:
        """Find every link between patches, their corridors, and which patches and links matter most.

        Use it to measure how well habitat is connected (IIC, PC and ECA), and what the loss of each patch or link
        would cost; and what a road would cost, or new or restored land would gain. The command may leave out INPUT
        where it is the raster of `cost`.

        Parameters
        ----------
        within
            The longest link, such as 500 or 3km.
        neighbours
            Link only the sources whose territories, the cells nearest to each, are neighbours.
        direct
            Drop each link whose path runs through a third source.
        nearest
            Keep a link only if it is among the N shortest of either of its sources.
        dispersal
            The length of a move that has `probability`, in the unit of the links' lengths. It gives PC and ECA, and
            `within` is then by default the length whose probability is 1%, or a tenth of `probability` if that is less.
        probability
            The probability of a move of the length `dispersal`; it falls exponentially with length.
        weight
            The field of `sources` that holds each feature's weight, or a raster of weights on any grid; a source then
            weighs their sum, and not its area. A raster is a path, a Map, a DataArray or an array.
        landscape_area
            The area that PC and IIC are shares of, such as 250km2; by default that of the valid cells and any nodata
            that is ground. With weights there is no default, and no PC or IIC without it.
        importance
            Add to the tables what each source and link is worth: dIIC and, with `dispersal`, dPC.
        corridor_width
            The longest detour in a corridor, in the unit of the links' lengths, by default any; pictures and pages then
            show the corridors.
        compare
            Run without and with the burns and the additions, and give both summaries and a table of what each source
            loses.
        add
            Candidate areas of new habitat, to rank one by one in `gains` or to add all together under `compare`. A
            path, or anything with `__geo_interface__`.
        add_cost
            What the cells of new habitat cost, by default the map's least; it implies `metric="cost"`.
        radius
            The radius of the disc that `restore` tries at each cell, as a length on the map such as 100 or 0.5km.
        select
            The sources are the patches of these values, such as 41,42 or 21..24 or 300.. As a list: `[11, (21, 24),
            (300, None)]`.
        min_cells
            Drop the patches of fewer cells than this.
        min_area
            Drop the patches of less area than this, such as 5ha, 2km2 or 900 in map units squared.
        sources
            The sources are the features of a Shapefile, GeoPackage or GeoJSON, or the values other than 0 of a raster
            on any grid. A path, anything with `__geo_interface__`, a Map, a DataArray or an array.
        id
            The field that holds each feature's ID, by default its position; all features with one ID are one source.
        sites
            The sites: the points of a vector file, or a CSV with the columns row,col or x,y or lon,lat, and perhaps
            name. Or (x, y) pairs in the map's coordinates, or anything with `__geo_interface__`.
        cells
            The cell of each site, counted from 0 at the top left of what is read. They are (row, col) pairs.
        snap
            Move a site that is off the map or on an invalid cell to the largest piece of valid cells within this many
            cells, and there to the nearest.
        skip_invalid
            Leave out the sites or sources that have no valid cell, with a warning.
        metric
            How length is measured: in moves, in a straight line, or along the least-cost path; by default by cost if
            there are costs, a barrier or a burn, and otherwise straight.
        cost
            A resistance raster on any grid, whose invalid cells block. A path, a Map, a DataArray or an array.
        cost_table
            A table with the columns value,cost for every value of the map, or ranges of them. Or such a DataFrame, or a
            dict from a value or a range, such as (21, 24), to its cost, in which None blocks.
        slope_table
            A table with the columns value,cost for ranges of slope in degrees, such as 0..5 and 5..90; that factor
            multiplies each cell's cost. Or such a DataFrame, or a dict from a value or a range, such as (21, 24), to
            its cost, in which None blocks.
        heights
            The heights that give the slopes, on any grid, by default the map's own values; a cell with none blocks. A
            path, a Map, a DataArray or an array.
        barrier
            Block the cells of these values. As a list: `[11, (21, 24), (300, None)]`.
        burn
            Block the cells that these features cover, such as a road's; they are no habitat. There may be several, and
            a later one lies over an earlier. A path or anything with `__geo_interface__`, or a list of them.
        burn_cost
            What the cells of the `burn` before it cost, instead of blocking: a number or a field's name, which holds
            even on nodata and barriers, as for a bridge; or +C, to add to their cost. It holds for every burn; or give
            a list with one for each, in which None blocks.
        squeeze
            Let a diagonal move pass through any thin wall, as in ArcGIS, GRASS and Linkage Mapper.
        no_squeeze
            Forbid every diagonal move between two blocked cells, even along a thin channel.
        connectivity
            The neighbours of a cell, for patches and moves alike; by default 4 under `metric="steps"` and otherwise 8.
        sum
            Add the column STEM_sum to the table: the sum of this raster in each area, such as its people; STEM is the
            file's name. It may be on any grid, and there may be several. A path, a Map, a DataArray or an array; a list
            of them; or a dict from STEM to any but a path.
        density
            Like `sum`, for a raster of values for each km². A path, a Map, a DataArray or an array; a list of them; or
            a dict from STEM to any but a path.
        mean
            Likewise add STEM_mean, the mean of this raster in each area. A path, a Map, a DataArray or an array; a list
            of them; or a dict from STEM to any but a path.
        classes
            Likewise add STEM_CLASS for each value of this raster, with the area that it takes. A path, a Map, a
            DataArray or an array; a list of them; or a dict from STEM to any but a path.
        mask
            Keep only the cells whose centres lie in these polygons, or where this raster, on any grid, is valid and not
            0; the map is cut to its extent. A path, anything with `__geo_interface__`, a Map, a DataArray or an array.
        threads
            The most threads to use; by default one for each core. The result does not depend on it.
        """
        return MapNetwork(self._run("network", locals()))

    @plain_signature
    def current(
        self,
        *,
        corridor_width: float | str | None = None,
        within: float | str | None = None,
        neighbours: bool = False,
        direct: bool = False,
        nearest: int | None = None,
        to: Any = None,
        weight: Any = None,
        radius: float | str | None = None,
        block: int | None = None,
        strength: Any = None,
        average: Literal["resistance", "conductance"] = "resistance",
        select: Selection | str | None = None,
        min_cells: int = 1,
        min_area: float | str | None = None,
        sources: Any = None,
        id: str | None = None,
        sites: Any = None,
        cells: ArrayLike | None = None,
        snap: int = 0,
        skip_invalid: bool = False,
        metric: Literal["steps", "straight", "cost"] | None = None,
        cost: Any = None,
        cost_table: Any = None,
        slope_table: Any = None,
        heights: Any = None,
        barrier: Selection | str | None = None,
        burn: Any = None,
        burn_cost: Any = None,
        squeeze: bool = False,
        no_squeeze: bool = False,
        connectivity: int | None = None,
        sum: Any = None,
        density: Any = None,
        mean: Any = None,
        classes: Any = None,
        mask: Any = None,
        threads: int | None = None,
    ) -> MapCurrent:
        """Map all the ways between patches, and their pinch points, by circuit theory.

        Each cell's cost is its resistance. By default 1 A flows between each pair of sources, as in Circuitscape.
        With `corridor_width` it flows within each link's corridor, with `to` from every source to a ground, and with
        `radius` from everywhere to everywhere nearby, as in Omniscape. The command may leave out INPUT where it is
        the raster of `cost`.

        Parameters
        ----------
        corridor_width
            Find pinch points: send 1 A along each link that the network analysis finds, through the cells whose detour
            from that link is at most this, in the unit of the links' lengths.
        within
            The longest link, such as 500 or 3km.
        neighbours
            Link only the sources whose territories, the cells nearest to each, are neighbours.
        direct
            Drop each link whose path runs through a third source.
        nearest
            Keep a link only if it is among the N shortest of either of its sources.
        to
            Send 1 A from each source to these cells, which are at 0 V: those of a vector file's features, or the values
            other than 0 of a raster on any grid. A path, anything with `__geo_interface__`, a Map, a DataArray or an
            array.
        weight
            The amperes that each source sends to `to`: a field of `sources`, or a raster on any grid to sum under it. A
            raster is a path, a Map, a DataArray or an array.
        radius
            Move a window of this radius over the map, such as 1500 or 3km, as Omniscape does. It needs no sources; with
            `select`, only those cells give and draw current.
        block
            The odd side of the blocks that each have one window, by default near a tenth of `radius`; the time falls
            with its square.
        strength
            How much current each cell gives and draws in a window, as a raster on any grid; by default 1 / its
            resistance. A path, a Map, a DataArray or an array.
        average
            What is averaged between two cells. Circuitscape and Omniscape average conductance by default, under which a
            thin road hardly counts.
        select
            The sources are the patches of these values, such as 41,42 or 21..24 or 300.. As a list: `[11, (21, 24),
            (300, None)]`.
        min_cells
            Drop the patches of fewer cells than this.
        min_area
            Drop the patches of less area than this, such as 5ha, 2km2 or 900 in map units squared.
        sources
            The sources are the features of a Shapefile, GeoPackage or GeoJSON, or the values other than 0 of a raster
            on any grid. A path, anything with `__geo_interface__`, a Map, a DataArray or an array.
        id
            The field that holds each feature's ID, by default its position; all features with one ID are one source.
        sites
            The sites: the points of a vector file, or a CSV with the columns row,col or x,y or lon,lat, and perhaps
            name. Or (x, y) pairs in the map's coordinates, or anything with `__geo_interface__`.
        cells
            The cell of each site, counted from 0 at the top left of what is read. They are (row, col) pairs.
        snap
            Move a site that is off the map or on an invalid cell to the largest piece of valid cells within this many
            cells, and there to the nearest.
        skip_invalid
            Leave out the sites or sources that have no valid cell, with a warning.
        metric
            How length is measured: in moves, in a straight line, or along the least-cost path; by default by cost if
            there are costs, a barrier or a burn, and otherwise straight.
        cost
            A resistance raster on any grid, whose invalid cells block. A path, a Map, a DataArray or an array.
        cost_table
            A table with the columns value,cost for every value of the map, or ranges of them. Or such a DataFrame, or a
            dict from a value or a range, such as (21, 24), to its cost, in which None blocks.
        slope_table
            A table with the columns value,cost for ranges of slope in degrees, such as 0..5 and 5..90; that factor
            multiplies each cell's cost. Or such a DataFrame, or a dict from a value or a range, such as (21, 24), to
            its cost, in which None blocks.
        heights
            The heights that give the slopes, on any grid, by default the map's own values; a cell with none blocks. A
            path, a Map, a DataArray or an array.
        barrier
            Block the cells of these values. As a list: `[11, (21, 24), (300, None)]`.
        burn
            Block the cells that these features cover, such as a road's; they are no habitat. There may be several, and
            a later one lies over an earlier. A path or anything with `__geo_interface__`, or a list of them.
        burn_cost
            What the cells of the `burn` before it cost, instead of blocking: a number or a field's name, which holds
            even on nodata and barriers, as for a bridge; or +C, to add to their cost. It holds for every burn; or give
            a list with one for each, in which None blocks.
        squeeze
            Let a diagonal move pass through any thin wall, as in ArcGIS, GRASS and Linkage Mapper.
        no_squeeze
            Forbid every diagonal move between two blocked cells, even along a thin channel.
        connectivity
            The neighbours of a cell, for patches and moves alike; by default 4 under `metric="steps"` and otherwise 8.
        sum
            Add the column STEM_sum to the table: the sum of this raster in each area, such as its people; STEM is the
            file's name. It may be on any grid, and there may be several. A path, a Map, a DataArray or an array; a list
            of them; or a dict from STEM to any but a path.
        density
            Like `sum`, for a raster of values for each km². A path, a Map, a DataArray or an array; a list of them; or
            a dict from STEM to any but a path.
        mean
            Likewise add STEM_mean, the mean of this raster in each area. A path, a Map, a DataArray or an array; a list
            of them; or a dict from STEM to any but a path.
        classes
            Likewise add STEM_CLASS for each value of this raster, with the area that it takes. A path, a Map, a
            DataArray or an array; a list of them; or a dict from STEM to any but a path.
        mask
            Keep only the cells whose centres lie in these polygons, or where this raster, on any grid, is valid and not
            0; the map is cut to its extent. A path, anything with `__geo_interface__`, a Map, a DataArray or an array.
        threads
            The most threads to use; by default one for each core. The result does not depend on it.
        """
        return MapCurrent(self._run("current", locals()))

    @plain_signature
    def route(
        self,
        *,
        walk: bool = False,
        speed_table: Any = None,
        reach: float | str | Iterable[float | str] | None = None,
        towards: bool = False,
        round_trip: bool = False,
        select: Selection | str | None = None,
        min_cells: int = 1,
        min_area: float | str | None = None,
        sources: Any = None,
        id: str | None = None,
        sites: Any = None,
        cells: ArrayLike | None = None,
        snap: int = 0,
        skip_invalid: bool = False,
        cost: Any = None,
        cost_table: Any = None,
        slope_table: Any = None,
        heights: Any = None,
        barrier: Selection | str | None = None,
        burn: Any = None,
        burn_cost: Any = None,
        squeeze: bool = False,
        no_squeeze: bool = False,
        connectivity: int = 16,
        sum: Any = None,
        density: Any = None,
        mean: Any = None,
        classes: Any = None,
        mask: Any = None,
        threads: int | None = None,
    ) -> MapRoute:
        """Find the fastest or least-cost way, travel times and the area within reach.

        Use it for a walk over real heights, for isochrones, or for the times between all pairs of places. It visits
        the sources in their order, unless `reach` is given. The command may leave out INPUT where it is the raster
        of `cost`.

        Parameters
        ----------
        walk
            Go on foot at the speed of Tobler's hiking function, times any costs, so that lengths are hours. The heights
            are `heights`, or else the map's own values.
        speed_table
            Like `walk`, at the speeds of a table with the columns slope,speed, in % and km/h; it is interpolated, and
            blocks beyond its ends. It may be a DataFrame with those columns, or a dict from slope to speed.
        reach
            Find what lies within each of these lengths of any source, such as 30min,1h,2h on foot or 500,3km.
        towards
            Measure from each cell to its nearest source, and not from the source.
        round_trip
            Return from the last source to the first.
        select
            The sources are the patches of these values, such as 41,42 or 21..24 or 300.. As a list: `[11, (21, 24),
            (300, None)]`.
        min_cells
            Drop the patches of fewer cells than this.
        min_area
            Drop the patches of less area than this, such as 5ha, 2km2 or 900 in map units squared.
        sources
            The sources are the features of a Shapefile, GeoPackage or GeoJSON, or the values other than 0 of a raster
            on any grid. A path, anything with `__geo_interface__`, a Map, a DataArray or an array.
        id
            The field that holds each feature's ID, by default its position; all features with one ID are one source.
        sites
            The sites: the points of a vector file, or a CSV with the columns row,col or x,y or lon,lat, and perhaps
            name. Or (x, y) pairs in the map's coordinates, or anything with `__geo_interface__`.
        cells
            The cell of each site, counted from 0 at the top left of what is read. They are (row, col) pairs.
        snap
            Move a site that is off the map or on an invalid cell to the largest piece of valid cells within this many
            cells, and there to the nearest.
        skip_invalid
            Leave out the sites or sources that have no valid cell, with a warning.
        cost
            A resistance raster on any grid, whose invalid cells block. A path, a Map, a DataArray or an array.
        cost_table
            A table with the columns value,cost for every value of the map, or ranges of them. Or such a DataFrame, or a
            dict from a value or a range, such as (21, 24), to its cost, in which None blocks.
        slope_table
            A table with the columns value,cost for ranges of slope in degrees, such as 0..5 and 5..90; that factor
            multiplies each cell's cost. Or such a DataFrame, or a dict from a value or a range, such as (21, 24), to
            its cost, in which None blocks.
        heights
            The heights that give the slopes, on any grid, by default the map's own values; a cell with none blocks. A
            path, a Map, a DataArray or an array.
        barrier
            Block the cells of these values. As a list: `[11, (21, 24), (300, None)]`.
        burn
            Block the cells that these features cover, such as a road's; they are no habitat. There may be several, and
            a later one lies over an earlier. A path or anything with `__geo_interface__`, or a list of them.
        burn_cost
            What the cells of the `burn` before it cost, instead of blocking: a number or a field's name, which holds
            even on nodata and barriers, as for a bridge; or +C, to add to their cost. It holds for every burn; or give
            a list with one for each, in which None blocks.
        squeeze
            Let a diagonal move pass through any thin wall, as in ArcGIS, GRASS and Linkage Mapper.
        no_squeeze
            Forbid every diagonal move between two blocked cells, even along a thin channel.
        connectivity
            The moves from a cell; 16 adds the knight's, which on square cells bring a path within 3% of a straight
            line, and not 8%.
        sum
            Add the column STEM_sum to the table: the sum of this raster in each area, such as its people; STEM is the
            file's name. It may be on any grid, and there may be several. A path, a Map, a DataArray or an array; a list
            of them; or a dict from STEM to any but a path.
        density
            Like `sum`, for a raster of values for each km². A path, a Map, a DataArray or an array; a list of them; or
            a dict from STEM to any but a path.
        mean
            Likewise add STEM_mean, the mean of this raster in each area. A path, a Map, a DataArray or an array; a list
            of them; or a dict from STEM to any but a path.
        classes
            Likewise add STEM_CLASS for each value of this raster, with the area that it takes. A path, a Map, a
            DataArray or an array; a list of them; or a dict from STEM to any but a path.
        mask
            Keep only the cells whose centres lie in these polygons, or where this raster, on any grid, is valid and not
            0; the map is cut to its extent. A path, anything with `__geo_interface__`, a Map, a DataArray or an array.
        threads
            The most threads to use; by default one for each core. The result does not depend on it.
        """
        return MapRoute(self._run("route", locals()))

    @plain_signature
    def sieve(
        self,
        *,
        min_cells: int | None = None,
        min_area: float | str | None = None,
        once: bool = False,
        connectivity: int = 4,
        sum: Any = None,
        density: Any = None,
        mean: Any = None,
        classes: Any = None,
        mask: Any = None,
        threads: int | None = None,
    ) -> MapSieved:
        """Remove the specks from a map of classes.

        Each region that is too small takes the class of its largest neighbour, until nothing changes. Use it to give
        a land cover map a minimum mapping unit.

        Parameters
        ----------
        min_cells
            A region of fewer cells than this is a speck; give this or `min_area`.
        min_area
            A region of less area than this is a speck, such as 1ha, 2km2 or 900 in map units squared.
        once
            Stop after one pass, which gives the result of gdal_sieve and may leave specks.
        connectivity
            The neighbours of a cell: the 4 that share a side, or the 8 that share a side or a corner.
        sum
            Add the column STEM_sum to the table: the sum of this raster in each area, such as its people; STEM is the
            file's name. It may be on any grid, and there may be several. A path, a Map, a DataArray or an array; a list
            of them; or a dict from STEM to any but a path.
        density
            Like `sum`, for a raster of values for each km². A path, a Map, a DataArray or an array; a list of them; or
            a dict from STEM to any but a path.
        mean
            Likewise add STEM_mean, the mean of this raster in each area. A path, a Map, a DataArray or an array; a list
            of them; or a dict from STEM to any but a path.
        classes
            Likewise add STEM_CLASS for each value of this raster, with the area that it takes. A path, a Map, a
            DataArray or an array; a list of them; or a dict from STEM to any but a path.
        mask
            Keep only the cells whose centres lie in these polygons, or where this raster, on any grid, is valid and not
            0; the map is cut to its extent. A path, anything with `__geo_interface__`, a Map, a DataArray or an array.
        threads
            The most threads to use; by default one for each core. The result does not depend on it.
        """
        return MapSieved(self._run("sieve", locals()))

    @plain_signature
    def flood(
        self,
        *,
        level: float | Iterable[float] | None = None,
        min_depth: float | None = None,
        falling: bool = False,
        from_rim: bool = False,
        drain_voids: bool = False,
        connectivity: int = 8,
        select: Selection | str | None = None,
        min_cells: int = 1,
        min_area: float | str | None = None,
        sources: Any = None,
        id: str | None = None,
        sites: Any = None,
        cells: ArrayLike | None = None,
        snap: int = 0,
        skip_invalid: bool = False,
        sum: Any = None,
        density: Any = None,
        mean: Any = None,
        classes: Any = None,
        mask: Any = None,
        threads: int | None = None,
    ) -> MapFlood:
        """Fill depressions, or find the level at which water reaches each cell.

        Water starts at the sources or sites, for which voids are walls. Without any it starts at the map's edge and
        beside the nodata that reaches it, so the levels are the heights with every depression filled.

        Parameters
        ----------
        level
            Measure what is reached at these levels, which are taken in order; it needs starts or `from_rim`.
        min_depth
            Leave the depressions that are shallower than this out of the answer, the tables and the picture; grids keep
            them.
        falling
            Follow land instead of water: a cell is joined to a start while the sea is below its level.
        from_rim
            Start from the whole edge of the map, even with `level`.
        drain_voids
            From the rim, let every void be an outlet; by default water passes through those that do not reach the edge.
        connectivity
            The neighbours of a cell: the 4 that share a side, or the 8 that share a side or a corner.
        select
            The sources are the patches of these values, such as 41,42 or 21..24 or 300.. As a list: `[11, (21, 24),
            (300, None)]`.
        min_cells
            Drop the patches of fewer cells than this.
        min_area
            Drop the patches of less area than this, such as 5ha, 2km2 or 900 in map units squared.
        sources
            The sources are the features of a Shapefile, GeoPackage or GeoJSON, or the values other than 0 of a raster
            on any grid. A path, anything with `__geo_interface__`, a Map, a DataArray or an array.
        id
            The field that holds each feature's ID, by default its position; all features with one ID are one source.
        sites
            The sites: the points of a vector file, or a CSV with the columns row,col or x,y or lon,lat, and perhaps
            name. Or (x, y) pairs in the map's coordinates, or anything with `__geo_interface__`.
        cells
            The cell of each site, counted from 0 at the top left of what is read. They are (row, col) pairs.
        snap
            Move a site that is off the map or on an invalid cell to the largest piece of valid cells within this many
            cells, and there to the nearest.
        skip_invalid
            Leave out the sites or sources that have no valid cell, with a warning.
        sum
            Add the column STEM_sum to the table: the sum of this raster in each area, such as its people; STEM is the
            file's name. It may be on any grid, and there may be several. A path, a Map, a DataArray or an array; a list
            of them; or a dict from STEM to any but a path.
        density
            Like `sum`, for a raster of values for each km². A path, a Map, a DataArray or an array; a list of them; or
            a dict from STEM to any but a path.
        mean
            Likewise add STEM_mean, the mean of this raster in each area. A path, a Map, a DataArray or an array; a list
            of them; or a dict from STEM to any but a path.
        classes
            Likewise add STEM_CLASS for each value of this raster, with the area that it takes. A path, a Map, a
            DataArray or an array; a list of them; or a dict from STEM to any but a path.
        mask
            Keep only the cells whose centres lie in these polygons, or where this raster, on any grid, is valid and not
            0; the map is cut to its extent. A path, anything with `__geo_interface__`, a Map, a DataArray or an array.
        threads
            The most threads to use; by default one for each core. The result does not depend on it.
        """
        return MapFlood(self._run("flood", locals()))

    @plain_signature
    def peaks(
        self,
        *,
        min_prominence: float = 0,
        pits: bool = False,
        connectivity: int = 8,
        mask: Any = None,
        threads: int | None = None,
    ) -> MapPeaks:
        """Find every summit with its prominence, key saddle and parent.

        A summit's prominence is how far one must go down from it to reach higher ground. Of equal heights, the first
        in row order counts as the highest.

        Parameters
        ----------
        min_prominence
            Leave out the peaks that are less prominent.
        pits
            Find the pits instead, and how deep each lies below its saddle.
        connectivity
            The neighbours of a cell: the 4 that share a side, or the 8 that share a side or a corner.
        mask
            Keep only the cells whose centres lie in these polygons, or where this raster, on any grid, is valid and not
            0; the map is cut to its extent. A path, anything with `__geo_interface__`, a Map, a DataArray or an array.
        threads
            The most threads to use; by default one for each core. The result does not depend on it.
        """
        return MapPeaks(self._run("peaks", locals()))

    @plain_signature
    def drain(
        self,
        *,
        min_area: float | str | None = None,
        keep_depth: float | None = None,
        weight: Any = None,
        sites: Any = None,
        cells: ArrayLike | None = None,
        skip_invalid: bool = False,
        sum: Any = None,
        density: Any = None,
        mean: Any = None,
        classes: Any = None,
        snap: int = 0,
        mask: Any = None,
        threads: int | None = None,
    ) -> MapDrain:
        """Find flow directions, catchments and streams.

        The heights need no filling first: water crosses depressions, flats and voids, and ends at the map's edge or
        the sea. With sites it finds their catchments, and else those of all large outlets.

        Parameters
        ----------
        min_area
            A stream starts where this much land drains, such as 5ha, 2km2 or 900 in map units squared; without sites,
            so does a catchment. By default it is that of 1,000 cells.
        keep_depth
            A depression that is deeper than this stays a sink; by default water crosses them all.
        weight
            For `accumulation`, add up this raster in place of the area, such as each cell's runoff; it may be on any
            grid. A path, a Map, a DataArray or an array.
        sites
            The sites: the points of a vector file, or a CSV with the columns row,col or x,y or lon,lat, and perhaps
            name. Or (x, y) pairs in the map's coordinates, or anything with `__geo_interface__`.
        cells
            The cell of each site, counted from 0 at the top left of what is read. They are (row, col) pairs.
        skip_invalid
            Leave out the sites or sources that have no valid cell, with a warning.
        sum
            Add the column STEM_sum to the table: the sum of this raster in each area, such as its people; STEM is the
            file's name. It may be on any grid, and there may be several. A path, a Map, a DataArray or an array; a list
            of them; or a dict from STEM to any but a path.
        density
            Like `sum`, for a raster of values for each km². A path, a Map, a DataArray or an array; a list of them; or
            a dict from STEM to any but a path.
        mean
            Likewise add STEM_mean, the mean of this raster in each area. A path, a Map, a DataArray or an array; a list
            of them; or a dict from STEM to any but a path.
        classes
            Likewise add STEM_CLASS for each value of this raster, with the area that it takes. A path, a Map, a
            DataArray or an array; a list of them; or a dict from STEM to any but a path.
        snap
            Move each site to the cell within this many cells through which most land drains.
        mask
            Keep only the cells whose centres lie in these polygons, or where this raster, on any grid, is valid and not
            0; the map is cut to its extent. A path, anything with `__geo_interface__`, a Map, a DataArray or an array.
        threads
            The most threads to use; by default one for each core. The result does not depend on it.
        """
        return MapDrain(self._run("drain", locals()))


@plain_signature
def label_file(
    path: PathLike | Iterable[PathLike],
    *,
    out: PathLike | None = None,
    table: PathLike | None = None,
    polygons: PathLike | None = None,
    class_table: PathLike | None = None,
    min_diff: float = 0,
    max_diff: float = 0,
    select: Selection | str | None = None,
    min_cells: int = 1,
    min_area: float | str | None = None,
    connectivity: int = 4,
    edge_depth: float | str | None = None,
    memory: int | None = None,
    sum: Any = None,
    density: Any = None,
    mean: Any = None,
    classes: Any = None,
    mask: Any = None,
    nodata: Any = ...,
    crs: Any = ...,
    layer: int | None = None,
    bounds: Sequence[float] | None = None,
    max_cells: int = 100000000000,
    threads: int | None = None,
) -> int:
    """`Map.label` from files to files, in strips if the raster may not fit in memory. It returns the number of
    regions.

    Parameters
    ----------
    out
        Where to write each cell's region (.tif, .npy, .asc or .csv).
    table
        Where to write each region's size, values, box and perimeter (.csv).
    polygons
        Where to write each region's outline, with the table's columns (.gpkg or .geojson).
    class_table
        Where to write each class' area, patches, edge, core and isolation, as FRAGSTATS has them (.csv).
    min_diff
        The least difference at which neighbours join.
    max_diff
        The greatest difference at which neighbours join.
    select
        Instead of differences: join all neighbours of these values, such as 41,42 or 21..24 or 300.., and give every
        other cell 0. As a list: `[11, (21, 24), (300, None)]`.
    min_cells
        Drop the patches of fewer cells than this.
    min_area
        Drop the patches of less area than this, such as 5ha, 2km2 or 900 in map units squared.
    connectivity
        The neighbours of a cell: the 4 that share a side, or the 8 that share a side or a corner.
    edge_depth
        A core cell's centre is more than this from every valid cell of another class, such as 100 or 100m; by default
        0. With this or `class_table`, the table has each region's core_area and nearest.
    memory
        The most memory to use, in MB, by default half of the machine's or its container's; a larger job runs in strips.
    sum
        Add the column STEM_sum to the table: the sum of this raster in each area, such as its people; STEM is the
        file's name. It may be on any grid, and there may be several. A path, a Map, a DataArray or an array; a list of
        them; or a dict from STEM to any but a path.
    density
        Like `sum`, for a raster of values for each km². A path, a Map, a DataArray or an array; a list of them; or a
        dict from STEM to any but a path.
    mean
        Likewise add STEM_mean, the mean of this raster in each area. A path, a Map, a DataArray or an array; a list of
        them; or a dict from STEM to any but a path.
    classes
        Likewise add STEM_CLASS for each value of this raster, with the area that it takes. A path, a Map, a DataArray
        or an array; a list of them; or a dict from STEM to any but a path.
    mask
        Keep only the cells whose centres lie in these polygons, or where this raster, on any grid, is valid and not 0;
        the map is cut to its extent. A path, anything with `__geo_interface__`, a Map, a DataArray or an array.
    nodata
        The stored value that marks a cell as invalid, instead of the file's own; with none, that value is data.
    crs
        The coordinate system, as EPSG:N or WKT, instead of the file's own; with none, lengths are in the unit of the
        coordinates. It may be a CRS of pyproj or rasterio.
    layer
        The layer of a raster that has several, from 1.
    bounds
        Read only this window, in the raster's own coordinates. It is (xmin, ymin, xmax, ymax).
    max_cells
        Refuse a grid of more cells than this.
    threads
        The most threads to use; by default one for each core. The result does not depend on it.
    """
    return run_on_files("label", locals())


@plain_signature
def sieve_file(
    path: PathLike | Iterable[PathLike],
    *,
    out: PathLike | None = None,
    table: PathLike | None = None,
    polygons: PathLike | None = None,
    min_cells: int | None = None,
    min_area: float | str | None = None,
    once: bool = False,
    connectivity: int = 4,
    memory: int | None = None,
    sum: Any = None,
    density: Any = None,
    mean: Any = None,
    classes: Any = None,
    mask: Any = None,
    nodata: Any = ...,
    crs: Any = ...,
    layer: int | None = None,
    bounds: Sequence[float] | None = None,
    max_cells: int = 100000000000,
    threads: int | None = None,
) -> int:
    """`Map.sieve` from files to files, in strips if the raster may not fit in memory. It returns the number of cells
    that changed.

    Parameters
    ----------
    out
        Where to write the sieved map, in the map's own type and with its colour table (.tif, .npy, .asc or .csv).
    table
        Where to write the size and class of each region that is left (.csv).
    polygons
        Where to write those regions' outlines, with the table's columns (.gpkg or .geojson).
    min_cells
        A region of fewer cells than this is a speck; give this or `min_area`.
    min_area
        A region of less area than this is a speck, such as 1ha, 2km2 or 900 in map units squared.
    once
        Stop after one pass, which gives the result of gdal_sieve and may leave specks.
    connectivity
        The neighbours of a cell: the 4 that share a side, or the 8 that share a side or a corner.
    memory
        The most memory to use, in MB, by default half of the machine's or its container's; a larger job runs in strips.
    sum
        Add the column STEM_sum to the table: the sum of this raster in each area, such as its people; STEM is the
        file's name. It may be on any grid, and there may be several. A path, a Map, a DataArray or an array; a list of
        them; or a dict from STEM to any but a path.
    density
        Like `sum`, for a raster of values for each km². A path, a Map, a DataArray or an array; a list of them; or a
        dict from STEM to any but a path.
    mean
        Likewise add STEM_mean, the mean of this raster in each area. A path, a Map, a DataArray or an array; a list of
        them; or a dict from STEM to any but a path.
    classes
        Likewise add STEM_CLASS for each value of this raster, with the area that it takes. A path, a Map, a DataArray
        or an array; a list of them; or a dict from STEM to any but a path.
    mask
        Keep only the cells whose centres lie in these polygons, or where this raster, on any grid, is valid and not 0;
        the map is cut to its extent. A path, anything with `__geo_interface__`, a Map, a DataArray or an array.
    nodata
        The stored value that marks a cell as invalid, instead of the file's own; with none, that value is data.
    crs
        The coordinate system, as EPSG:N or WKT, instead of the file's own; with none, lengths are in the unit of the
        coordinates. It may be a CRS of pyproj or rasterio.
    layer
        The layer of a raster that has several, from 1.
    bounds
        Read only this window, in the raster's own coordinates. It is (xmin, ymin, xmax, ymax).
    max_cells
        Refuse a grid of more cells than this.
    threads
        The most threads to use; by default one for each core. The result does not depend on it.
    """
    return run_on_files("sieve", locals())


@plain_signature
def flood_file(
    path: PathLike | Iterable[PathLike],
    *,
    out: PathLike | None = None,
    reached: PathLike | None = None,
    depth: PathLike | None = None,
    curve: PathLike | None = None,
    table: PathLike | None = None,
    polygons: PathLike | None = None,
    level: float | Iterable[float] | None = None,
    min_depth: float | None = None,
    falling: bool = False,
    from_rim: bool = False,
    drain_voids: bool = False,
    connectivity: int = 8,
    select: Selection | str | None = None,
    min_cells: int = 1,
    min_area: float | str | None = None,
    sources: Any = None,
    id: str | None = None,
    sites: Any = None,
    cells: ArrayLike | None = None,
    snap: int = 0,
    skip_invalid: bool = False,
    memory: int | None = None,
    sum: Any = None,
    density: Any = None,
    mean: Any = None,
    classes: Any = None,
    mask: Any = None,
    nodata: Any = ...,
    crs: Any = ...,
    layer: int | None = None,
    bounds: Sequence[float] | None = None,
    max_cells: int = 100000000000,
    threads: int | None = None,
) -> int:
    """`Map.flood` from files to files, in strips if the raster may not fit in memory. It returns the area reached at
    the furthest `level` or, without one, the number of depressions.

    Parameters
    ----------
    out
        Where to write each cell's level, in the map's own type (.tif, .npy, .asc or .csv).
    reached
        Where to write the cells that have a level (.tif, .npy, .asc or .csv).
    depth
        Where to write the depth of the cells reached at the last `level` or, without one, of the depressions (.tif,
        .npy, .asc or .csv).
    curve
        Where to write the cells, area and volume at each `level` or, without one, at every level (.csv).
    table
        Where to write the land that each `level` adds or, without one, each depression's size, volume, level and outlet
        (.csv).
    polygons
        Where to write the outlines of the table's rows, with its columns (.gpkg or .geojson).
    level
        Measure what is reached at these levels, which are taken in order; it needs starts or `from_rim`.
    min_depth
        Leave the depressions that are shallower than this out of the answer, the tables and the picture; grids keep
        them.
    falling
        Follow land instead of water: a cell is joined to a start while the sea is below its level.
    from_rim
        Start from the whole edge of the map, even with `level`.
    drain_voids
        From the rim, let every void be an outlet; by default water passes through those that do not reach the edge.
    connectivity
        The neighbours of a cell: the 4 that share a side, or the 8 that share a side or a corner.
    select
        The sources are the patches of these values, such as 41,42 or 21..24 or 300.. As a list: `[11, (21, 24), (300,
        None)]`.
    min_cells
        Drop the patches of fewer cells than this.
    min_area
        Drop the patches of less area than this, such as 5ha, 2km2 or 900 in map units squared.
    sources
        The sources are the features of a Shapefile, GeoPackage or GeoJSON, or the values other than 0 of a raster on
        any grid. A path, anything with `__geo_interface__`, a Map, a DataArray or an array.
    id
        The field that holds each feature's ID, by default its position; all features with one ID are one source.
    sites
        The sites: the points of a vector file, or a CSV with the columns row,col or x,y or lon,lat, and perhaps name.
        Or (x, y) pairs in the map's coordinates, or anything with `__geo_interface__`.
    cells
        The cell of each site, counted from 0 at the top left of what is read. They are (row, col) pairs.
    snap
        Move a site that is off the map or on an invalid cell to the largest piece of valid cells within this many
        cells, and there to the nearest.
    skip_invalid
        Leave out the sites or sources that have no valid cell, with a warning.
    memory
        The most memory to use, in MB, by default half of the machine's or its container's; a larger job runs in strips.
    sum
        Add the column STEM_sum to the table: the sum of this raster in each area, such as its people; STEM is the
        file's name. It may be on any grid, and there may be several. A path, a Map, a DataArray or an array; a list of
        them; or a dict from STEM to any but a path.
    density
        Like `sum`, for a raster of values for each km². A path, a Map, a DataArray or an array; a list of them; or a
        dict from STEM to any but a path.
    mean
        Likewise add STEM_mean, the mean of this raster in each area. A path, a Map, a DataArray or an array; a list of
        them; or a dict from STEM to any but a path.
    classes
        Likewise add STEM_CLASS for each value of this raster, with the area that it takes. A path, a Map, a DataArray
        or an array; a list of them; or a dict from STEM to any but a path.
    mask
        Keep only the cells whose centres lie in these polygons, or where this raster, on any grid, is valid and not 0;
        the map is cut to its extent. A path, anything with `__geo_interface__`, a Map, a DataArray or an array.
    nodata
        The stored value that marks a cell as invalid, instead of the file's own; with none, that value is data.
    crs
        The coordinate system, as EPSG:N or WKT, instead of the file's own; with none, lengths are in the unit of the
        coordinates. It may be a CRS of pyproj or rasterio.
    layer
        The layer of a raster that has several, from 1.
    bounds
        Read only this window, in the raster's own coordinates. It is (xmin, ymin, xmax, ymax).
    max_cells
        Refuse a grid of more cells than this.
    threads
        The most threads to use; by default one for each core. The result does not depend on it.
    """
    return run_on_files("flood", locals())


@plain_signature
def drain_file(
    path: PathLike | Iterable[PathLike],
    *,
    directions: PathLike | None = None,
    accumulation: PathLike | None = None,
    out: PathLike | None = None,
    table: PathLike | None = None,
    polygons: PathLike | None = None,
    streams: PathLike | None = None,
    min_area: float | str | None = None,
    keep_depth: float | None = None,
    weight: Any = None,
    sites: Any = None,
    cells: ArrayLike | None = None,
    skip_invalid: bool = False,
    memory: int | None = None,
    sum: Any = None,
    density: Any = None,
    mean: Any = None,
    classes: Any = None,
    snap: int = 0,
    mask: Any = None,
    nodata: Any = ...,
    crs: Any = ...,
    layer: int | None = None,
    bounds: Sequence[float] | None = None,
    max_cells: int = 100000000000,
    threads: int | None = None,
) -> int:
    """`Map.drain` from files to files, in strips if the raster may not fit in memory. It returns the number of
    catchments.

    Parameters
    ----------
    directions
        Where to write the way that each cell drains, in Esri's codes (.tif, .npy, .asc or .csv).
    accumulation
        Where to write the area that drains through each cell, its own included, or the sum of `weight` (.tif, .npy,
        .asc or .csv).
    out
        Where to write each cell's catchment (.tif, .npy, .asc or .csv).
    table
        Where to write each catchment's size and outlet (.csv).
    polygons
        Where to write the outlines of the catchments, with the table's columns (.gpkg or .geojson).
    streams
        Where to write the streams, each from a head or a junction down to the next (.csv, .gpkg or .geojson).
    min_area
        A stream starts where this much land drains, such as 5ha, 2km2 or 900 in map units squared; without sites, so
        does a catchment. By default it is that of 1,000 cells.
    keep_depth
        A depression that is deeper than this stays a sink; by default water crosses them all.
    weight
        For `accumulation`, add up this raster in place of the area, such as each cell's runoff; it may be on any grid.
        A path, a Map, a DataArray or an array.
    sites
        The sites: the points of a vector file, or a CSV with the columns row,col or x,y or lon,lat, and perhaps name.
        Or (x, y) pairs in the map's coordinates, or anything with `__geo_interface__`.
    cells
        The cell of each site, counted from 0 at the top left of what is read. They are (row, col) pairs.
    skip_invalid
        Leave out the sites or sources that have no valid cell, with a warning.
    memory
        The most memory to use, in MB, by default half of the machine's or its container's; a larger job runs in strips.
    sum
        Add the column STEM_sum to the table: the sum of this raster in each area, such as its people; STEM is the
        file's name. It may be on any grid, and there may be several. A path, a Map, a DataArray or an array; a list of
        them; or a dict from STEM to any but a path.
    density
        Like `sum`, for a raster of values for each km². A path, a Map, a DataArray or an array; a list of them; or a
        dict from STEM to any but a path.
    mean
        Likewise add STEM_mean, the mean of this raster in each area. A path, a Map, a DataArray or an array; a list of
        them; or a dict from STEM to any but a path.
    classes
        Likewise add STEM_CLASS for each value of this raster, with the area that it takes. A path, a Map, a DataArray
        or an array; a list of them; or a dict from STEM to any but a path.
    snap
        Move each site to the cell within this many cells through which most land drains.
    mask
        Keep only the cells whose centres lie in these polygons, or where this raster, on any grid, is valid and not 0;
        the map is cut to its extent. A path, anything with `__geo_interface__`, a Map, a DataArray or an array.
    nodata
        The stored value that marks a cell as invalid, instead of the file's own; with none, that value is data.
    crs
        The coordinate system, as EPSG:N or WKT, instead of the file's own; with none, lengths are in the unit of the
        coordinates. It may be a CRS of pyproj or rasterio.
    layer
        The layer of a raster that has several, from 1.
    bounds
        Read only this window, in the raster's own coordinates. It is (xmin, ymin, xmax, ymax).
    max_cells
        Refuse a grid of more cells than this.
    threads
        The most threads to use; by default one for each core. The result does not depend on it.
    """
    return run_on_files("drain", locals())


@plain_signature
def reading(
    *,
    nodata: Any = ...,
    crs: Any = ...,
    layer: int | None = None,
    bounds: Sequence[float] | None = None,
    max_cells: int = 4000000000,
) -> list[str]:
    """How a raster is read.

    Parameters
    ----------
    nodata
        The stored value that marks a cell as invalid, instead of the file's own; with none, that value is data.
    crs
        The coordinate system, as EPSG:N or WKT, instead of the file's own; with none, lengths are in the unit of the
        coordinates. It may be a CRS of pyproj or rasterio.
    layer
        The layer of a raster that has several, from 1.
    bounds
        Read only this window, in the raster's own coordinates. It is (xmin, ymin, xmax, ymax).
    max_cells
        Refuse a grid of more cells than this.
    """
    return reading_flags(locals())


class ReadingKeywords(TypedDict, total=False):
    nodata: Any
    crs: Any
    layer: int | None
    bounds: Sequence[float] | None
    max_cells: int


class SettleKeywords(ArrayKeywords, total=False):
    rounding: Literal["floor", "none"] | None
    max_rounds: int
    connectivity: int


class SpreadKeywords(ArrayKeywords, total=False):
    within: float | str | None
    select: Selection | str | None
    min_cells: int
    min_area: float | str | None
    sites: Any
    cells: ArrayLike | None
    snap: int
    skip_invalid: bool
    metric: Literal["steps", "straight", "cost"] | None
    cost_table: Any
    burn: Any
    burn_cost: Any
    squeeze: bool
    no_squeeze: bool
    connectivity: int | None


class BandKeywords(ArrayKeywords, total=False):
    goal: Literal["narrowest", "lowest", "highest"]
    one_way: bool
    climb: float | None
    connectivity: int
    snap: int
    skip_invalid: bool


class LabelKeywords(ArrayKeywords, total=False):
    min_diff: float
    max_diff: float
    select: Selection | str | None
    min_cells: int
    min_area: float | str | None
    connectivity: int


class NetworkKeywords(ArrayKeywords, total=False):
    within: float | str | None
    neighbours: bool
    direct: bool
    nearest: int | None
    dispersal: float | str | None
    probability: float
    landscape_area: float | str | None
    select: Selection | str | None
    min_cells: int
    min_area: float | str | None
    sites: Any
    cells: ArrayLike | None
    snap: int
    skip_invalid: bool
    metric: Literal["steps", "straight", "cost"] | None
    cost_table: Any
    burn: Any
    burn_cost: Any
    squeeze: bool
    no_squeeze: bool
    connectivity: int | None


class CurrentKeywords(ArrayKeywords, total=False):
    corridor_width: float | str | None
    within: float | str | None
    neighbours: bool
    direct: bool
    nearest: int | None
    radius: float | str | None
    block: int | None
    average: Literal["resistance", "conductance"]
    select: Selection | str | None
    min_cells: int
    min_area: float | str | None
    sites: Any
    cells: ArrayLike | None
    snap: int
    skip_invalid: bool
    metric: Literal["steps", "straight", "cost"] | None
    cost_table: Any
    burn: Any
    burn_cost: Any
    squeeze: bool
    no_squeeze: bool
    connectivity: int | None


class RouteKeywords(ArrayKeywords, total=False):
    walk: bool
    speed_table: Any
    reach: float | str | Iterable[float | str] | None
    towards: bool
    round_trip: bool
    select: Selection | str | None
    min_cells: int
    min_area: float | str | None
    sites: Any
    cells: ArrayLike | None
    snap: int
    skip_invalid: bool
    cost_table: Any
    burn: Any
    burn_cost: Any
    squeeze: bool
    no_squeeze: bool
    connectivity: int


class SieveKeywords(ArrayKeywords, total=False):
    min_area: float | str | None
    once: bool
    connectivity: int


class FloodKeywords(ArrayKeywords, total=False):
    level: float | Iterable[float] | None
    min_depth: float | None
    falling: bool
    from_rim: bool
    drain_voids: bool
    connectivity: int
    select: Selection | str | None
    min_cells: int
    min_area: float | str | None
    sources: Any
    id: str | None
    sites: Any
    cells: ArrayLike | None
    snap: int
    skip_invalid: bool


class PeaksKeywords(ArrayKeywords, total=False):
    min_prominence: float
    pits: bool
    connectivity: int


class DrainKeywords(ArrayKeywords, total=False):
    min_area: float | str | None
    keep_depth: float | None
    sites: Any
    cells: ArrayLike | None
    skip_invalid: bool
    snap: int
