"""Taking any 2-D array in without copying it."""

from dataclasses import dataclass, field, replace
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from landbridge import _arguments, _native, _packing, _placing
from landbridge._arguments import CellSize
from landbridge._frame import Frame, GridResult, is_data_array
from landbridge._warnings import warn

_LARGEST_HALF = float(np.finfo(np.float16).max)


def refuse_pickling(result: object) -> NoReturn:
    raise TypeError(
        f"a {type(result).__name__} cannot be pickled or copied, as it holds the engine's working state; "
        "take the numbers and arrays that you need from it, and pass those"
    )


def masked_like(values: ArrayLike, result: NDArray[Any]) -> NDArray[Any]:
    """The result, with the input's mask and fill value if it has them. rasterio sets the fill value to nodata."""
    if not isinstance(values, np.ma.MaskedArray):
        return result
    fill_value = values.view().fill_value  # Reading it can set it, hence the view.
    # NumPy's default can be too large for the type, and is left to it.
    fill_value = None if fill_value == np.ma.default_fill_value(values) else result.dtype.type(fill_value)
    return np.ma.MaskedArray(result, np.ma.getmaskarray(values).copy(), fill_value=fill_value)


@dataclass(frozen=True)
class Cells:
    """An array as a map borrows it."""

    name: str
    values: NDArray[Any]
    valid: NDArray[np.bool_] | None
    nodata: float | None = None
    background: float | None = None
    """Another value whose cells are invalid."""
    frame: Frame = field(default_factory=Frame)
    placed: Any = None
    """The DataArray that the cells came in, if its coordinates may place them."""
    unit: str = ""
    was_half: bool = False
    wraps: bool = False
    """Whether the first column lies beside the last."""

    @classmethod
    def of(
        cls,
        name: str,
        values: ArrayLike,
        valid: ArrayLike | None = None,
        nodata: float | None = None,
    ) -> "Cells":
        if is_data_array(values):
            return cls._of_data_array(name, values, valid, nodata)
        array = _checked(name, values)
        masked = np.ma.getmask(values) if isinstance(values, np.ma.MaskedArray) else np.ma.nomask
        unmasked = None if masked is np.ma.nomask else ~np.asarray(masked)
        cells = cls(name, _readable(array), unmasked, was_half=array.dtype.char == "e")
        if nodata is not None:
            cells = replace(cells, nodata=cells.stored(_arguments.number("nodata", nodata)))
        if valid is not None:
            cells = cells.keeping(cells.mask("valid", valid))
        return cells

    @classmethod
    def _of_data_array(cls, name: str, data_array: Any, valid: ArrayLike | None, nodata: float | None) -> "Cells":
        """With the voids, the scale and the seam that it records. As for a map, `nodata` replaces its own."""
        computed = data_array.compute()
        _checked(name, computed)
        values, nodata, own_valid = _packing.decoded(computed, nodata)
        cells = cls.of(name, values, own_valid, nodata)
        cells = replace(cells, frame=Frame.of(data_array), wraps=_placing.goes_round(data_array))
        placed = data_array if _placing.is_a_map(data_array) else None
        cells = replace(cells, placed=placed, unit=str(data_array.attrs.get("units", "")))
        return cells if valid is None else cells.keeping(cells.mask("valid", valid))

    def as_map(self, cell_size: CellSize | None = None, needs_lengths: bool = False) -> _native.Map:
        """Its lengths are those of `cell_size`, or else of a DataArray's coordinates, or else of cells of 1 × 1."""
        is_placed = cell_size is None and self.placed is not None
        georeference = self._own_georeference(needs_lengths) if is_placed else None
        if cell_size is not None:
            height, width = _arguments.cell_size(cell_size)
            georeference = _native.Georeference.of(self.values.shape, (0, width, 0, 0, 0, height), None, True)
        georeference = georeference or _native.Georeference.of(self.values.shape, None, None, True)
        return _native.Map.borrowing(self, georeference, is_placed)

    def _own_georeference(self, needs_lengths: bool) -> _native.Georeference | None:
        try:
            georeference = _placing.georeference(self.placed, warn if needs_lengths else lambda _: None)
            if georeference is not None:
                georeference.expect_lengths()
        except ValueError as error:
            if needs_lengths:
                raise ValueError(f"{error}. Map.from_xarray takes `crs`; here, give `cell_size`") from None
            return None
        return georeference

    def as_given(self, values: NDArray[Any], given: ArrayLike) -> NDArray[Any]:
        """Values that the engine took from these cells, in the type of the array that was given and with its mask."""
        if self.is_boolean:
            values = values != 0
        return masked_like(given, values.astype(np.float16) if self.was_half else values)

    def dress_values(self, values: NDArray[Any], name: str) -> GridResult:
        """Dresses a result in which the invalid cells have kept their values."""
        return self.frame.dress(values, name, self.nodata)

    def stored(self, value: float) -> float:
        """A value as a float16 input holds it, in which -9999 is -10000. The engine does the same for float32."""
        return float(np.float16(value)) if self.was_half and abs(value) <= _LARGEST_HALF else value

    def selection(self, select: _arguments.Selection | str) -> list[tuple[float, float]]:
        return [(self.stored(low), self.stored(high)) for low, high in _arguments.ranges("select", select)]

    def mask(self, name: str, mask: ArrayLike) -> NDArray[np.bool_]:
        """A boolean array that goes with these cells. Where it is masked itself, it is False."""
        mask = self.frame.align(mask, name)
        array = _checked(name, mask.filled(False) if isinstance(mask, np.ma.MaskedArray) else mask)
        if array.dtype != np.bool_:
            raise TypeError(f"{name} must be a boolean array, not {array.dtype}; try `{name} != 0`")
        self._expect_same_shape(name, array)
        return array

    def companion(self, name: str, values: ArrayLike) -> "Cells":
        """An array of numbers that goes with these cells."""
        other = Cells.of(name, self.frame.align(values, name)).as_numbers()
        self._expect_same_shape(name, other.values)
        return replace(other, placed=None)

    def _expect_same_shape(self, name: str, array: NDArray[Any]) -> None:
        if array.shape != self.values.shape:
            raise ValueError(f"{name} has shape {array.shape}, but the grid has shape {self.values.shape}")

    def mask_as_map(self, name: str, mask: ArrayLike) -> _native.Map:
        """A map whose valid cells are the true ones of a boolean array."""
        return Cells(name, self.mask(name, mask), None, nodata=0).as_map()

    def keeping(self, valid: NDArray[np.bool_]) -> "Cells":
        return replace(self, valid=valid if self.valid is None else valid & self.valid)

    @property
    def is_boolean(self) -> bool:
        return bool(self.values.dtype == np.bool_)

    def as_numbers(self) -> "Cells":
        """Booleans as exactly 0 and 1: NumPy takes any other byte for True too, and Pillow makes such arrays."""
        if not self.is_boolean:
            return self
        in_place = self.values.flags.forc and self.native_values.max(initial=0) <= 1
        return replace(self, values=self.native_values if in_place else self.values.astype(np.uint8))

    @property
    def native_values(self) -> NDArray[Any]:
        return self.values.view(np.uint8) if self.is_boolean else self.values

    @property
    def native_valid(self) -> NDArray[np.uint8] | None:
        return None if self.valid is None else self.valid.view(np.uint8)


def _checked(name: str, values: ArrayLike) -> NDArray[Any]:
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"{name} is not a rectangular array: {error}") from None
    if array.dtype.kind not in "biuf" or array.dtype.itemsize > 8:
        raise TypeError(f"{name} must hold integers, floats or booleans, not {array.dtype}")
    if array.ndim != 2:
        hint = "; drop the axes of length 1 with squeeze()" if array.squeeze().ndim == 2 else ""
        raise ValueError(f"{name} must be 2-D, but has shape {array.shape}{hint}")
    return array


def _readable(array: NDArray[Any]) -> NDArray[Any]:
    """The array itself, unless it is misaligned, byte-swapped or of half precision."""
    size = max(array.dtype.itemsize, 4) if array.dtype.kind == "f" else array.dtype.itemsize
    return np.require(array, f"={array.dtype.kind}{size}", "A")
