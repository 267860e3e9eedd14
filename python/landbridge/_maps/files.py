"""What is done with a raster's files: opening them, describing them, and labelling them without opening them whole."""

import json
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from landbridge import _arguments, _native
from landbridge._arguments import Selection
from landbridge._frame import Frame
from landbridge._help import plain_signature
from landbridge._maps import inputs
from landbridge._maps.inputs import PathLike
from landbridge._maps.map import Map
from landbridge._transform import crs_text


@plain_signature
def open(
    path: PathLike | Iterable[PathLike],
    *,
    layer: int | None = None,
    bounds: Sequence[float] | None = None,
    nodata: Any = ...,
    crs: Any = ...,
    max_cells: int | None = None,
    threads: int | None = None,
) -> Map:
    """Read a raster with its georeferencing, as the command reads it: GeoTIFF, .hgt, .asc, .npy, PNG or CSV.

    Parameters
    ----------
    path
        A raster, a .zip that holds one, a .vrt, or a list of tiles on one lattice. Where tiles overlap the later valid
        cell wins, and where none lies cells are invalid.
    layer
        The layer of a raster that has several, from 1.
    bounds
        Read only the window (xmin, ymin, xmax, ymax), in the raster's own coordinates.
    nodata
        The stored value that marks a cell as invalid, instead of the file's own. With None, that value is data.
    crs
        The coordinate system, instead of the file's own: "EPSG:N", WKT, or a CRS of pyproj or rasterio. With None there
        is none, and lengths are in the unit of the coordinates.
    max_cells
        Refuse a raster of more cells than this; by default 4,000,000,000.
    """
    paths = _paths(path)
    reading = _reading(layer, bounds, nodata, crs, max_cells)
    return Map(_native.Map.open(paths, reading, _arguments.threads(threads)), Frame(), inputs.files(*paths))


@plain_signature
def info(
    path: PathLike,
    *,
    layer: int | None = None,
    bounds: Sequence[float] | None = None,
    nodata: Any = ...,
    crs: Any = ...,
    max_cells: int | None = None,
    threads: int | None = None,
) -> dict[str, Any]:
    """Describe a raster or a vector file, with the object that `landbridge info --json` prints.

    The keywords are those of `open`, but the first layer is taken unless `layer` is given. A raster that is too large
    to read is described by its header, with a warning.
    """
    reading = _reading(layer, bounds, nodata, crs, max_cells)
    described: dict[str, Any] = json.loads(_native.Map.file_info(Path(path), reading, _arguments.threads(threads)))
    return described


@plain_signature
def label_file(
    path: PathLike | Iterable[PathLike],
    *,
    out: PathLike | None = None,
    table: PathLike | None = None,
    memory: int | None = None,
    min_diff: float = 0,
    max_diff: float = 0,
    select: Selection | str | None = None,
    min_cells: int = 1,
    min_area: float | str | None = None,
    connectivity: int = 4,
    layer: int | None = None,
    bounds: Sequence[float] | None = None,
    nodata: Any = ...,
    crs: Any = ...,
    max_cells: int | None = None,
    threads: int | None = None,
) -> int:
    """Label a raster from file to file, in strips if it may not fit in memory, and return the number of regions.

    The keywords that are not listed here are those of `Map.label` and `open`.

    Parameters
    ----------
    out, table
        Where to write the labels (.tif or .npy, and in memory also .asc or .csv) and the table of regions (.csv).
    memory
        The most memory that the call may add to the process, in MB; by default half of what the machine or its
        container has.
    max_cells
        Refuse a raster of more cells than this; by default 100,000,000,000.
    """
    return _native.label_file(
        _paths(path),
        _reading(layer, bounds, nodata, crs, max_cells),
        inputs.label_options(min_diff, max_diff, select, min_cells, min_area, connectivity),
        [(option, Path(file)) for option, file in [("out", out), ("table", table)] if file is not None],
        None if memory is None else _arguments.count("memory", memory, least=1),
        _arguments.threads(threads),
    )


def _paths(path: PathLike | Iterable[PathLike]) -> list[Path]:
    return [Path(path)] if isinstance(path, (str, os.PathLike)) else [Path(tile) for tile in path]


def _reading(
    layer: int | None, bounds: Sequence[float] | None, nodata: Any, crs: Any, max_cells: int | None
) -> dict[str, Any]:
    nodata, crs = inputs.none_for_its_name(nodata), inputs.none_for_its_name(crs)
    if bounds is not None and len(bounds) != 4:
        raise ValueError(f"bounds must be (xmin, ymin, xmax, ymax), not {bounds!r}")
    return {
        "layer": None if layer is None else _arguments.count("layer", layer, least=1),
        "bounds": None if bounds is None else [float(_arguments.number("bounds", edge)) for edge in bounds],
        "nodata": None if nodata is None or nodata is ... else _arguments.number("nodata", nodata),
        "ignore_nodata": nodata is None,
        "replace_crs": crs is not ...,
        "crs": None if crs is ... else crs_text(crs),
        "max_cells": None if max_cells is None else _arguments.count("max_cells", max_cells),
    }
