"""Making a map of an array or a DataArray."""

from dataclasses import replace
from typing import Any

from numpy.typing import ArrayLike

from landbridge import _native
from landbridge._arrays import Cells, Frame
from landbridge._maps import data_arrays, inputs, packing
from landbridge._maps.parts import Parts
from landbridge._maps.transform import as_transform, crs_text


def map_of_data_array(name: str, data_array: Any, nodata: Any, crs: Any) -> tuple[_native.Map, Frame]:
    nodata, crs = inputs.none_for_its_name(nodata), inputs.none_for_its_name(crs)
    array = data_arrays.as_rows_and_columns(data_array)
    # A lazy array is computed once, and the caller's stays lazy.
    array = packing.with_its_sign(array.compute())
    transform = data_arrays.transform(array)
    has_its_own_system = crs is ...
    if has_its_own_system:
        crs = data_arrays.crs(array, transform)
    valid = None
    if nodata is ...:
        nodata, valid = packing.voids(array)
    parts = parts_of(name, array.values, transform, crs, nodata, valid)
    native = _native.Map(replace(parts, scaling=packing.scaling(array), unit=str(array.attrs.get("units", ""))))
    if crs is not None and data_arrays.is_in_kilometres(array) and native.length_unit() != "km":
        raise ValueError(
            f"the coordinates of {name} are in kilometres, but its system is not; convert them to its unit"
        )
    return native, data_arrays.MapFrame.in_system(array, native.crs(), has_its_own_system)


def parts_of(name: str, values: Any, transform: Any, crs: Any, nodata: float | None, valid: ArrayLike | None) -> Parts:
    cells = Cells.of(name, values, valid, nodata)
    if not cells.values.size:
        raise ValueError(f"a map needs cells, but the array has shape {cells.values.shape}")
    if transform is None and crs is not None:
        raise ValueError("a coordinate system needs a transform, or coordinates, to place the cells in it")
    terms = None if transform is None else as_transform(transform).to_gdal()
    georeference = _native.georeference(cells.values.shape, terms, crs_text(crs))
    return Parts(name, cells.values, cells.valid, cells.nodata[0] if cells.nodata else None, None, georeference)
