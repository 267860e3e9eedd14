"""A raster with its place on the Earth, and one method for each analysis."""

import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from landbridge import _arguments, _keywords, _native
from landbridge._analyses import Analyses
from landbridge._copied_maps import map_of_data_array, parts_of
from landbridge._frame import Frame, is_data_array
from landbridge._help import plain_signature
from landbridge._maps.run import Run
from landbridge._transform import Transform


class Map(Analyses):
    """A raster with its place on the Earth. Its methods answer in real units, exactly as the command does.

    Make one with `landbridge.open`, `Map.from_xarray` or `Map.from_array`. A method's keywords are its command's flags.

    >>> cover = Map.from_array([[41, 11, 11, 41]], transform=(30, 0, 500000, 0, -30, 4100000), crs="EPSG:32612")
    >>> cover.spread(select=[41], metric="straight")
    <MapSpread: All 2 sources can be joined. The longest link is 90 m, and all links add up to 90 m.>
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
        return cls(native, frame, _keywords.files_behind(data_array))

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
        terms = self._native.georeference().transform()
        return None if terms is None else Transform.from_gdal(terms)

    @property
    def crs(self) -> str | None:
        """The coordinate system as "EPSG:N" or as WKT, or None."""
        return self._native.georeference().crs()

    @property
    def length_unit(self) -> str:
        """The unit of lengths, such as "m". On longitude and latitude it is metres."""
        return self._native.georeference().length_unit()

    def __repr__(self) -> str:
        rows, cols = self.values.shape
        return f"<Map {self._native.name()}: {rows} × {cols} {self.values.dtype}, lengths in {self.length_unit}>"

    def info(self) -> dict[str, Any]:
        """Describe the map as `landbridge.info` describes a file. A map is one layer."""
        described: dict[str, Any] = json.loads(self._native.info())
        return described

    def align(self, raster: Any, *, holds: Literal["heights", "costs", "sources"], threads: int | None = None) -> "Map":
        """Bring a raster on any grid onto this map's cells, as an analysis does with `heights`, `cost` or `sources`.

        It is a path, a Map, a DataArray or an array. Only the part under this map is read.
        """
        native = _native.aligned(self._native, holds, *_keywords.raster(raster), _arguments.threads(threads))
        return Map(native, self._frame, self._files + _keywords.files_behind(raster))

    def _run(self, analysis: str, keywords: dict[str, Any]) -> Run:
        files = self._files + _keywords.files_named(analysis, keywords)
        threads = _arguments.threads(keywords["threads"])
        return Run(_keywords.call(analysis, keywords), self._native, threads, self._frame, files, Map)
