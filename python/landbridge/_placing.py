"""What rioxarray and the CF conventions record about a DataArray: its place and its system."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from landbridge import _native
from landbridge._transform import Transform, crs_text, through_pyproj
from landbridge._warnings import warn

Warn = Callable[[str], None]

_LONGITUDES = {"lon", "long", "longitude", "degrees_east", "degree_east"}
_LATITUDES = {"lat", "latitude", "degrees_north", "degree_north"}
_ACROSS = {"x", "easting", "east", "projection_x_coordinate", *_LONGITUDES}
_DOWN = {"y", "northing", "north", "projection_y_coordinate", *_LATITUDES}
_KILOMETRES = {"km", "kilometer", "kilometers", "kilometre", "kilometres"}
SYSTEM_ATTRIBUTES = {"spatial_ref", "crs_wkt", "grid_mapping_name"}

# The part of a cell by which a coordinate may miss its place.
_TOLERANCE = 1e-3


def as_rows_and_columns(array: Any) -> Any:
    """The DataArray without its dimensions of length 1, such as `band`, and with y before x."""
    spare = [dim for dim in array.dims if array.sizes[dim] == 1 and not _words(array, dim) & (_ACROSS | _DOWN)]
    array = array.squeeze(spare[: max(array.ndim - 2, 0)])
    if array.ndim != 2:
        raise ValueError(f"a map has two dimensions, but this has {dict(array.sizes)}; choose one layer with sel()")
    return array.T if _is_turned(array) else array


def _is_turned(array: Any) -> bool:
    first, second = array.dims
    return bool(_words(array, first) & _ACROSS or _words(array, second) & _DOWN)


def is_a_map(array: Any) -> bool:
    """Whether a DataArray has a recorded transform, or coordinates along dimensions such as y and x."""
    is_placed = all(dim in array.coords and _words(array, dim) & (_ACROSS | _DOWN) for dim in array.dims)
    return is_placed or "GeoTransform" in grid_mapping(array)


def georeference(array: Any, warn: Warn = warn) -> _native.Georeference | None:
    """Where the rows and columns of a 2-D DataArray lie, or None unless its dimensions are those of a map."""
    if not is_a_map(array):
        return None
    upright = as_rows_and_columns(array)
    placed = transform(upright, warn)
    if placed is None:
        return None
    system = crs_text(crs(upright, placed, warn))
    if _is_turned(array):
        placed = Transform(placed.b, placed.a, placed.c, placed.e, placed.d, placed.f)
    found = _native.Georeference.of(array.shape, placed.to_gdal(), system, False)
    if system is not None:
        expect_kilometres_only_in_kilometres(array, "the array", found.length_unit())
    return found


def goes_round(array: Any) -> bool:
    """Whether a 2-D DataArray is a map of the whole world, whose first column lies beside its last."""
    upright = array.T if _is_turned(array) else array
    try:
        # What may be wrong with its lengths plays no part here.
        placed = georeference(upright, lambda _: None)
    except ValueError:
        return False
    wraps = placed is not None and placed.wraps()
    if wraps and upright is not array:
        raise ValueError(f"the array goes round the world along its first dimension; transpose it to {upright.dims}")
    return wraps


def expect_kilometres_only_in_kilometres(array: Any, name: str, length_unit: str) -> None:
    if is_in_kilometres(array) and length_unit != "km":
        raise ValueError(f"the coordinates of {name} are in kilometres, but its system is not; convert them")


def _words(array: Any, dim: Any) -> set[str]:
    """What the name and the attributes of a dimension say that it is."""
    attributes = array[dim].attrs
    return {str(word).lower() for word in (dim, *map(attributes.get, ("axis", "standard_name", "units")))}


def is_in_kilometres(array: Any) -> bool:
    return any(_words(array, dim) & _KILOMETRES for dim in array.dims)


def grid_mapping_name(array: Any) -> Any:
    """The name of the coordinate whose attributes give the system, if there is one."""
    named = array.encoding.get("grid_mapping") or array.attrs.get("grid_mapping") or "spatial_ref"
    # The long form is "crs: x y".
    name = str(named).split(":")[0]
    if name in array.coords:
        return name
    # Arithmetic drops the encoding, and with it the name.
    others = [name for name, coordinate in array.coords.items() if coordinate.attrs.keys() & SYSTEM_ATTRIBUTES]
    return others[0] if len(others) == 1 else None


def grid_mapping(array: Any) -> dict[str, Any]:
    name = grid_mapping_name(array)
    return {} if name is None else dict(array.coords[name].attrs)


def crs(array: Any, transform: Transform | None, warn: Warn = warn) -> Any:
    mapping = grid_mapping(array)
    recorded = mapping.get("spatial_ref") or mapping.get("crs_wkt") or array.attrs.get("crs")
    is_projected = mapping.get("grid_mapping_name", "latitude_longitude") != "latitude_longitude"
    # A system made from CF's parameters is always in metres.
    if recorded is None and is_projected and not is_in_kilometres(array):
        recorded = through_pyproj(mapping)
    if recorded is not None or transform is None:
        return recorded
    if _words(array, array.dims[1]) & _LONGITUDES:
        # Whatever their datum, lengths differ from those on WGS 84 by under a part in a thousand.
        return "EPSG:4326"
    # xr.where and its like keep this coordinate but empty it.
    if grid_mapping_name(array) is not None and not mapping:
        warn("the array records no coordinate system, so lengths are in the unit of its coordinates; give `crs`")
    return None


def transform(array: Any, warn: Warn = warn) -> Transform | None:
    """The coordinates decide, since slicing leaves the recorded transform behind. It only adds its exact digits."""
    text = grid_mapping(array).get("GeoTransform")
    recorded = None if text is None else Transform.from_gdal([float(term) for term in text.split()])
    y, x = array.dims
    if "xc" in array.coords and "yc" in array.coords and recorded is not None and (recorded.b or recorded.d):
        return _rotated(array.coords["xc"].transpose(y, x).values, array.coords["yc"].transpose(y, x).values, recorded)
    if x not in array.coords or y not in array.coords:
        if recorded is not None:
            warn(
                "the array has no coordinates, so it is placed by its recorded transform, which slicing does not update"
            )
        return recorded
    left, width = _edge_and_step(x, array[x].values, None if recorded is None else (recorded.c, recorded.a))
    top, height = _edge_and_step(y, array[y].values, None if recorded is None else (recorded.f, recorded.e))
    return Transform(width, 0.0, left, 0.0, height, top)


def _edge_and_step(dim: Any, centres: NDArray[Any], recorded: tuple[float, float] | None) -> tuple[float, float]:
    if centres.dtype.kind not in "iuf" or not centres.size:
        raise ValueError(f"the coordinates of {dim!r} must be one or more numbers")
    # Coordinates stored as float32 are only as even as their last digit.
    rounding = 2 * float(np.spacing(abs(centres).max())) if centres.dtype.kind == "f" else 0.0
    centres = centres.astype(np.float64)

    def fits(edge: float, step: float) -> bool:
        expected = edge + (np.arange(len(centres)) + 0.5) * step
        return bool(abs(centres - expected).max() <= _TOLERANCE * abs(step) + rounding)

    if recorded is not None and recorded[1] != 0:
        edge, step = recorded
        edge += round((centres[0] - edge) / step - 0.5) * step
        if fits(edge, step):
            return edge, step
    if len(centres) == 1:
        raise ValueError(f"{dim!r} has one coordinate, which gives no cell size; use Map.from_array with a transform")
    step = float(centres[-1] - centres[0]) / (len(centres) - 1)
    edge = float(centres[0]) - step / 2
    if not fits(edge, step):
        raise ValueError(f"the coordinates of {dim!r} are not evenly spaced; resample the array to a regular grid")
    return edge, step


def _rotated(x: NDArray[Any], y: NDArray[Any], recorded: Transform) -> Transform:
    """The transform of a rotated grid, from the coordinates that rioxarray gives each cell."""
    rows, cols = x.shape
    a, d = (recorded.a, recorded.d) if cols == 1 else [float(at[0, -1] - at[0, 0]) / (cols - 1) for at in (x, y)]
    b, e = (recorded.b, recorded.e) if rows == 1 else [float(at[-1, 0] - at[0, 0]) / (rows - 1) for at in (x, y)]
    return Transform(a, b, float(x[0, 0]) - (a + b) / 2, d, e, float(y[0, 0]) - (d + e) / 2)
