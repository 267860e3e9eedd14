"""What the analyses of a map return."""

import json
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from landbridge._frame import GridResult
from landbridge._help import plain_signature
from landbridge._maps.features import Features
from landbridge._maps.inputs import PathLike
from landbridge._maps.run import Run

Columns = dict[str, NDArray[Any]]


class MapResult:
    """What every analysis of a map gives. Its tables and grids are worked out when first asked for."""

    summary: dict[str, Any]
    """The object that the command prints with --json."""
    answer: float | None
    """The number that the command prints, or None if the places can never connect."""

    def __init__(self, run: Run) -> None:
        found = run.start()
        self.summary = json.loads(found.json())
        self.answer = found.answer()
        self._sentence = found.sentence()
        self._run = run

    def explain(self) -> str:
        """Tell step by step how the answer comes about, as --explain does."""
        return self._run.found.explain()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._sentence}>"

    def _repr_png_(self) -> bytes:
        """A notebook shows the picture."""
        return self._run.found.picture()

    def _grid(self, option: str, name: str) -> GridResult:
        return self._run.frame.dress(self._run.found.grid(option), name)

    def _map_values(self, name: str) -> GridResult:
        values = self._grid("out", name)
        map = self._run.map
        # Without these, a DataArray that is saved would hold wrong values.
        if self._run.frame.dims and map.nodata() is not None:
            values.attrs["_FillValue"] = map.nodata()
        if self._run.frame.dims and (scaling := map.scaling()):
            values.attrs["scale_factor"], values.attrs["add_offset"] = scaling
        return values

    def _write(self, **outputs: PathLike | None) -> None:
        wanted = [(option, Path(path)) for option, path in outputs.items() if path is not None]
        if not wanted:
            raise TypeError(f"write() needs a file for one or more of {', '.join(outputs)}")
        self._run.found.write(wanted, self._run.inputs, self._run.threads)


class _MapRegions(MapResult):
    @cached_property
    def table(self) -> Columns:
        """Each region's cells, area, values, box and perimeter."""
        return self._run.found.table("table")

    @cached_property
    def polygons(self) -> Features:
        """The regions' outlines, with the table's columns, for geopandas."""
        return Features(self._run, "polygons")

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return self.polygons.__geo_interface__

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
        """Write the grid (`out`), the table, the polygons, a picture or a page, as the command does."""
        self._write(out=out, table=table, polygons=polygons, picture=picture, report=report)


class MapLabels(_MapRegions):
    """The regions of a map."""

    @cached_property
    def labels(self) -> GridResult:
        """Each cell's region, from 1, or 0 for none."""
        return self._grid("out", "labels")


class MapSieved(_MapRegions):
    """A map without its specks. Its table and polygons are those of the regions that are left, each with its class."""

    @cached_property
    def values(self) -> GridResult:
        """The sieved grid, in stored numbers like the map's own `values`."""
        return self._map_values("sieved")


class MapSettled(MapResult):
    """A map after its last round."""

    @cached_property
    def values(self) -> GridResult:
        """The final grid, in stored numbers like the map's own `values`. Invalid cells keep theirs."""
        return self._map_values("settled")

    @plain_signature
    def write(
        self, *, out: PathLike | None = None, picture: PathLike | None = None, report: PathLike | None = None
    ) -> None:
        """Write the final grid (`out`), a picture or a page, as the command's options of those names do."""
        self._write(out=out, picture=picture, report=report)


class _MapLinks(MapResult):
    @cached_property
    def table(self) -> Columns:
        """Each source's name, cells, area, place and group; in a network also its links, and its `importance`."""
        return self._run.found.table("table")

    @cached_property
    def links(self) -> Features:
        """Columns for pandas, and shortest paths for geopandas. A spread's are in the order in which groups merge."""
        return Features(self._run, "links")

    @cached_property
    def polygons(self) -> Features:
        """The sources' outlines, with the table's columns, for geopandas."""
        return Features(self._run, "polygons")

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return self.links.__geo_interface__


class MapSpread(_MapLinks):
    """How the sources of a map merge."""

    @cached_property
    def owner(self) -> GridResult:
        """Each cell's nearest source, or with `within` its group.

        A cell that is out of reach has 0. If 0 is a source's ID it has -1, or the next number below that is none.
        """
        return self._grid("out", "owner")

    @cached_property
    def distance(self) -> GridResult:
        """Each cell's length from its nearest source; NaN where the cell is invalid or out of reach."""
        return self._grid("distance", "distance")

    @plain_signature
    def write(
        self,
        *,
        links: PathLike | None = None,
        table: PathLike | None = None,
        polygons: PathLike | None = None,
        out: PathLike | None = None,
        distance: PathLike | None = None,
        picture: PathLike | None = None,
        report: PathLike | None = None,
    ) -> None:
        """Write any of the command's outputs. `out` is the owners, and one .gpkg may take `links` and `polygons`."""
        self._write(
            links=links, table=table, polygons=polygons, out=out, distance=distance, picture=picture, report=report
        )


class MapNetwork(_MapLinks):
    """How the sources of a map are linked."""

    @cached_property
    def corridors(self) -> GridResult:
        """The least detour by which a link could pass through each cell; NaN above `corridor_width`."""
        return self._grid("corridors", "corridors")

    @plain_signature
    def write(
        self,
        *,
        links: PathLike | None = None,
        table: PathLike | None = None,
        polygons: PathLike | None = None,
        corridors: PathLike | None = None,
        picture: PathLike | None = None,
        report: PathLike | None = None,
    ) -> None:
        """Write any of the command's outputs. One .gpkg may take `links` and `polygons`."""
        self._write(links=links, table=table, polygons=polygons, corridors=corridors, picture=picture, report=report)


class MapBand(MapResult):
    """The range of heights that connects sites on a map."""

    @cached_property
    def corridor(self) -> GridResult:
        """True for the cells within the band that are connected to the sites."""
        return self._run.frame.dress(self._run.found.grid("out").view(np.bool_), "corridor")

    @cached_property
    def route(self) -> Features:
        """The walk that visits the sites: a row for each cell for pandas, and one line for geopandas."""
        return Features(self._run, "route")

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return self.route.__geo_interface__

    @plain_signature
    def write(
        self,
        *,
        out: PathLike | None = None,
        route: PathLike | None = None,
        picture: PathLike | None = None,
        report: PathLike | None = None,
    ) -> None:
        """Write the corridor (`out`), the route, a picture or a page, as the command's options of those names do."""
        self._write(out=out, route=route, picture=picture, report=report)


class MapFlood(MapResult):
    """The level at which water reaches each cell of a map."""

    @cached_property
    def level(self) -> GridResult:
        """The levels, in stored numbers like the map's own `values`.

        A cell that is not `reached` holds the map's nodata value if it has one, and else what `landbridge.flood` gives.
        """
        level = self._map_values("level")
        nodata = self._run.map.nodata()
        if self.summary["unreached"] == 0 or nodata is None:
            return level
        level = level.copy()
        np.asarray(level)[~np.asarray(self.reached)] = nodata
        return level

    @cached_property
    def reached(self) -> GridResult:
        """False for the invalid cells, and for those that they cut off from every start."""
        return self._grid("reached", "reached")

    @cached_property
    def depth(self) -> GridResult:
        """The depth at the last `level` or, without one, in the depressions; NaN where a cell is not reached."""
        return self._grid("depth", "depth")

    @cached_property
    def curve(self) -> Columns:
        """The cells, area and volume at each `level` or, without one, at every level."""
        return self._run.found.table("curve")

    @cached_property
    def table(self) -> Columns:
        """The land that each `level` adds or, without one, each depression's size, volume, level and outlet."""
        return self._run.found.table("table")

    @cached_property
    def polygons(self) -> Features:
        """The land that each `level` adds or, without one, the depressions, for geopandas."""
        return Features(self._run, "polygons")

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return self.polygons.__geo_interface__

    @plain_signature
    def write(
        self,
        *,
        out: PathLike | None = None,
        depth: PathLike | None = None,
        curve: PathLike | None = None,
        table: PathLike | None = None,
        polygons: PathLike | None = None,
        picture: PathLike | None = None,
        report: PathLike | None = None,
    ) -> None:
        """Write any of the command's outputs. `out` is the levels, with nodata where water never comes."""
        self._write(out=out, depth=depth, curve=curve, table=table, polygons=polygons, picture=picture, report=report)


class MapPeaks(MapResult):
    """The summits of a map."""

    @cached_property
    def table(self) -> Features:
        """The peaks, the most prominent first: columns for pandas, and points for geopandas."""
        return Features(self._run, "table")

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return self.table.__geo_interface__

    @plain_signature
    def write(
        self, *, table: PathLike | None = None, picture: PathLike | None = None, report: PathLike | None = None
    ) -> None:
        """Write the table, as rows or as points, a picture or a page, as the command's options of those names do."""
        self._write(table=table, picture=picture, report=report)
