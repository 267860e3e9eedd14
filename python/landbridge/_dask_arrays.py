# Most of Dask's functions have no annotations.
# mypy: allow-untyped-calls
"""Taking any 2-D array in as a Dask array, without reading it."""

import math
from functools import partial
from typing import Any

import dask.array as da
import numpy as np

from landbridge import _packing, _placing
from landbridge._frame import Frame, is_data_array


def lazy(name: str, values: Any) -> da.Array:
    """A 2-D Dask array whose chunks have known sizes."""
    if Frame.of(values).dims:
        values = (values if values.chunks else values.chunk("auto")).data
    try:
        # `asarray` would drop the mask.
        array: da.Array = da.from_array(values, asarray=False) if np.ma.isMaskedArray(values) else da.asarray(values)
    except NotImplementedError:
        # Dask cannot choose chunks for Python objects.
        raise TypeError(f"{name} must hold integers, floats or booleans, not object") from None
    if array.ndim != 2:
        hint = "; drop the axes of length 1 with squeeze()" if array.ndim - array.shape.count(1) == 2 else ""
        raise ValueError(f"{name} must be 2-D, but has shape {array.shape}{hint}")
    if any(map(math.isnan, array.shape)):
        raise ValueError(f"{name} has chunks of unknown size; call its compute_chunk_sizes() first")
    return array


def chunks_with_cells(array: da.Array) -> list[list[int]]:
    """Along each axis, the positions of the chunks that are not empty."""
    return [[position for position, size in enumerate(sizes) if size] for sizes in array.chunks]


def lazy_mask(name: str, mask: Any, grid: da.Array, frame: Frame) -> da.Array | None:
    """An array that goes with the grid, in its chunks."""
    if mask is None:
        return None
    array = lazy(name, frame.align(mask))
    if array.shape != grid.shape:
        raise ValueError(f"{name} has shape {array.shape}, but the grid has shape {grid.shape}")
    rechunked: da.Array = array.rechunk(grid.chunks)
    return rechunked


def with_attributes_applied(name: str, values: Any, nodata: float | None) -> tuple[Any, float | None, bool]:
    """A DataArray's real values, the one of them that marks a void, and whether it goes round the world."""
    if not is_data_array(values) or values.ndim != 2 or values.dtype.kind not in "biuf" or not values.size:
        return values, nodata, False
    wraps = _placing.goes_round(values)
    if _packing.is_in_doubt(values):
        raise ValueError(
            f"{name} holds floats, and only reading them all could tell whether the scale or the valid range in its "
            "attributes still applies; apply or drop those attributes"
        )
    # With its attributes alone, and no cells to read.
    one_cell = values[:1, :1].copy(data=np.zeros((1, 1), values.dtype))
    if _packing.is_plain(values):
        return values, _packing.decoded(one_cell, nodata)[1], wraps
    template = one_cell.drop_vars([name for name, coordinate in one_cell.coords.items() if coordinate.ndim])
    return (
        lazy(name, values).map_blocks(partial(_real_values, template=template, nodata=nodata), dtype=np.float64),
        None,
        wraps,
    )


def _real_values(chunk: Any, template: Any, nodata: float | None) -> Any:
    """With NaN for the voids."""
    array = type(template)(chunk, template.coords, template.dims, attrs=template.attrs)
    array.encoding.update(template.encoding)
    values, nodata, valid = _packing.decoded(array, nodata)
    is_data = np.ones(values.shape, np.bool_) if valid is None else valid
    return np.where(is_data if nodata is None else is_data & (values != nodata), values, np.nan).astype(np.float64)
