"""Taking any 2-D array in without copying it, and giving results back in the same dress."""

import sys
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from landbridge import _arguments

GridResult = Any
"""An ndarray of the input's shape, or a DataArray with the input's coordinates if the input was one."""


@dataclass(frozen=True)
class Frame:
    """The dimensions and coordinates of a DataArray; `dims` is empty for any other array."""

    dims: tuple[Any, ...] = ()
    coords: Any = None

    @classmethod
    def of(cls, values: object) -> "Frame":
        # Whoever holds a DataArray has imported xarray, so landbridge never has to.
        xarray = sys.modules.get("xarray")
        if xarray is not None and isinstance(values, xarray.DataArray):
            return cls(values.dims, values.coords.to_dataset().copy(deep=True).coords)
        return cls()

    def align(self, other: Any) -> Any:
        """Puts the axes of a second DataArray in this one's order."""
        return other.transpose(*self.dims) if self.dims and set(Frame.of(other).dims) == set(self.dims) else other

    def dress(self, array: Any, name: str) -> GridResult:
        if not self.dims:
            return array
        return sys.modules["xarray"].DataArray(array, coords=self.coords, dims=self.dims, name=name)


@dataclass(frozen=True)
class Cells:
    """A grid as the engine takes it."""

    values: NDArray[Any]
    valid: NDArray[np.bool_] | None
    nodata: list[float]
    frame: Frame

    @classmethod
    def of(cls, name: str, values: ArrayLike, valid: ArrayLike | None = None, nodata: float | None = None) -> "Cells":
        frame = Frame.of(values)
        array = _plain(name, values)
        invalid_values = [] if nodata is None else [_arguments.number("nodata", nodata)]
        masked = np.ma.getmask(values) if isinstance(values, np.ma.MaskedArray) else np.ma.nomask
        cells = cls(array, None if masked is np.ma.nomask else ~np.asarray(masked), invalid_values, frame)
        return cells if valid is None else cells.keeping(cells.mask("valid", valid))

    def mask(self, name: str, mask: ArrayLike) -> NDArray[np.bool_]:
        """A boolean array that goes with these cells. Where it is masked itself, it is False."""
        mask = self.frame.align(mask)
        array = _plain(name, mask.filled(False) if isinstance(mask, np.ma.MaskedArray) else mask)
        if array.dtype != np.bool_:
            raise TypeError(f"{name} must be a boolean array, not {array.dtype}; try `{name} != 0`")
        if array.shape != self.values.shape:
            raise ValueError(f"{name} has shape {array.shape}, but the grid has shape {self.values.shape}")
        return array

    def keeping(self, valid: NDArray[np.bool_]) -> "Cells":
        return Cells(self.values, valid if self.valid is None else valid & self.valid, self.nodata, self.frame)

    @property
    def is_boolean(self) -> bool:
        return bool(self.values.dtype == np.bool_)

    def as_numbers(self) -> "Cells":
        """Booleans as exactly 0 and 1: NumPy takes any other byte for True too, and Pillow makes such arrays."""
        return Cells(self.values.astype(np.uint8), self.valid, self.nodata, self.frame) if self.is_boolean else self

    @property
    def native_values(self) -> NDArray[Any]:
        return self.values.view(np.uint8) if self.is_boolean else self.values

    @property
    def native_valid(self) -> NDArray[np.uint8] | None:
        return None if self.valid is None else self.valid.view(np.uint8)


def _plain(name: str, values: ArrayLike) -> NDArray[Any]:
    """The array itself, unless it is misaligned, byte-swapped or of half precision."""
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"{name} is not a rectangular array: {error}") from None
    if array.dtype.kind not in "biuf" or array.dtype.itemsize > 8:
        raise TypeError(f"{name} must hold integers, floats or booleans, not {array.dtype}")
    if array.ndim != 2:
        hint = "; drop the axes of length 1 with squeeze()" if array.squeeze().ndim == 2 else ""
        raise ValueError(f"{name} must be 2-D, but has shape {array.shape}{hint}")
    size = max(array.dtype.itemsize, 4) if array.dtype.kind == "f" else array.dtype.itemsize
    return np.require(array, f"={array.dtype.kind}{size}", "A")
