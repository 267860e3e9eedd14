"""A result's tables, and those whose rows describe points, lines or polygons on a map."""

from importlib import import_module
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from landbridge._maps.run import Run


class Table(dict[str, NDArray[Any]]):
    """A dict of columns."""

    def __init__(self, run: Run, option: str) -> None:
        super().__init__(run.found.table(option))

    def to_pandas(self) -> Any:
        """The table as a DataFrame. It needs pandas."""
        return import_module("pandas").DataFrame(self)


class Features(Table):
    """A dict of columns, with a shape for each row."""

    def __init__(self, run: Run, option: str) -> None:
        super().__init__(run, option)
        self._run = run
        self._option = option

    def to_geopandas(self) -> Any:
        """The rows and their shapes as a GeoDataFrame, in the map's system. It needs geopandas."""
        geopandas, shapely = import_module("geopandas"), import_module("shapely")
        columns, kind, points, ends = self._run.found.features(self._option)
        starts = [np.insert(level.astype(np.int64), 0, 0) for level in ends]
        if kind == "LineString":
            # A LineString needs two points.
            counts = np.diff(starts[0])
            points = np.repeat(points, np.repeat(1 + (counts == 1), counts), axis=0)
            starts = [np.insert(np.cumsum(counts + (counts == 1)), 0, 0)]
        shapes = shapely.from_ragged_array(shapely.GeometryType[kind.upper()], points, starts or None)
        if kind == "MultiPolygon":
            shapes = np.where(shapely.get_num_geometries(shapes) == 1, shapely.get_geometry(shapes, 0), shapes)
        return geopandas.GeoDataFrame(columns, geometry=shapes, crs=self.crs)

    @property
    def crs(self) -> str | None:
        """The system of the shapes' coordinates, which is the map's."""
        return self._run.map.georeference().crs()

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        columns, kind, points, ends = self._run.found.features(self._option)
        nested: list[Any] = list(map(tuple, points.tolist()))
        for level in ends:
            nested = [nested[start:end] for start, end in pairwise([0, *level.tolist()])]
        rows = zip(*(column.tolist() for column in columns.values()), strict=True)
        features = []
        for row, coordinates in zip(rows, nested, strict=True):
            properties = dict(zip(columns, row, strict=True))
            features.append({"type": "Feature", "properties": properties, "geometry": _geometry(kind, coordinates)})
        return {"type": "FeatureCollection", "features": features}


def _geometry(kind: str, coordinates: list[Any]) -> dict[str, Any]:
    if kind == "MultiPolygon" and len(coordinates) == 1:
        return {"type": "Polygon", "coordinates": coordinates[0]}
    if kind == "LineString" and len(coordinates) == 1:
        # A LineString needs two points.
        return {"type": kind, "coordinates": coordinates * 2}
    return {"type": kind, "coordinates": coordinates}
