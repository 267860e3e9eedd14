"""Making a map of a copy of an array or a DataArray."""

from dataclasses import replace
from typing import Any

from numpy.typing import ArrayLike

from landbridge import _arguments, _native, _packing, _placing
from landbridge._cells import Cells
from landbridge._frame import Frame
from landbridge._map_parts import Parts
from landbridge._transform import as_transform, crs_text


def map_of_data_array(name: str, data_array: Any, nodata: Any, crs: Any) -> tuple[_native.Map, Frame]:
    nodata, crs = _arguments.none_for_its_name(nodata), _arguments.none_for_its_name(crs)
    array = _placing.as_rows_and_columns(data_array)
    # A lazy array is computed once, and the caller's stays lazy.
    array = _packing.with_its_sign(array.compute())
    transform = _placing.transform(array)
    has_its_own_system = crs is ...
    if has_its_own_system:
        crs = _placing.crs(array, transform) or ...
    valid = None
    if nodata is ...:
        nodata, valid = _packing.voids(array)
    parts = parts_of(name, array.values, transform, crs, nodata, valid)
    native = _native.Map(replace(parts, scaling=_packing.scaling(array), unit=str(array.attrs.get("units", ""))))
    placed = native.georeference()
    if placed.crs() is not None:
        _placing.expect_kilometres_only_in_kilometres(array, name, placed.length_unit())
    return native, Frame.in_system(array, placed.crs(), has_its_own_system)


def parts_of(name: str, values: Any, transform: Any, crs: Any, nodata: float | None, valid: ArrayLike | None) -> Parts:
    """`crs` is None where the user says that there is no system, and an ellipsis where nobody says anything."""
    is_flat = _arguments.none_for_its_name(crs) is None
    crs = None if is_flat or crs is ... else crs
    cells = Cells.of(name, values, valid, nodata)
    if not cells.values.size:
        raise ValueError(f"a map needs cells, but the array has shape {cells.values.shape}")
    if transform is None and crs is not None:
        raise ValueError("a coordinate system needs a transform, or coordinates, to place the cells in it")
    terms = None if transform is None else as_transform(transform).to_gdal()
    georeference = _native.Georeference.of(cells.values.shape, terms, crs_text(crs), is_flat)
    return Parts(name, cells.values, cells.valid, cells.nodata, None, georeference)
