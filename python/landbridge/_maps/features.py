"""A table whose rows describe points, lines or polygons on a map."""

from itertools import pairwise
from typing import Any

from numpy.typing import NDArray

from landbridge._maps.run import Run


class Features(dict[str, NDArray[Any]]):
    """A dict of columns, which `pandas.DataFrame` takes.

    `geopandas.GeoDataFrame.from_features(features, crs=features.crs)` takes it too, and gives the shapes themselves.
    """

    def __init__(self, run: Run, option: str) -> None:
        super().__init__(run.found.table(option))
        self._run = run
        self._option = option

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
