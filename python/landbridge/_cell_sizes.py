"""How far apart the cells of a plain array or a DataArray are."""

from typing import Any

from landbridge import _arguments, _native, _placing
from landbridge._frame import is_data_array

CellSize = tuple[float, float] | float


def is_placed(values: Any, cell_size: CellSize | None) -> bool:
    """Whether lengths come from the array's own coordinates."""
    return cell_size is None and is_data_array(values) and _placing.is_a_map(values)


def georeference(values: Any, shape: tuple[int, ...], cell_size: CellSize | None, needs_lengths: bool) -> str:
    """That of `cell_size`, or else of a DataArray's coordinates, or else of cells of 1 × 1."""
    if is_placed(values, cell_size):
        try:
            placed = _placing.georeference(values)
            if placed is not None:
                _native.expect_lengths(placed)
                return placed
        except ValueError as error:
            if needs_lengths:
                raise ValueError(f"{error}. Map.from_xarray takes `crs`; here, give `cell_size`") from None
    height, width = _arguments.cell_size(1 if cell_size is None else cell_size)
    return _native.georeference(shape, (0, width, 0, 0, 0, height), None, True)
