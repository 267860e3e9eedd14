"""Giving results back in the dress of the array that came in."""

import sys
from dataclasses import dataclass, field, replace
from typing import Any

from landbridge import _placing

GridResult = Any
"""An ndarray of the input's shape, or a DataArray with the input's coordinates if the input was one."""


def is_data_array(values: object) -> bool:
    # Whoever holds a DataArray has imported xarray, so landbridge never has to.
    xarray = sys.modules.get("xarray")
    return xarray is not None and isinstance(values, xarray.DataArray)


@dataclass(frozen=True)
class Frame:
    """The dimensions and coordinates of a DataArray; `dims` is empty for any other array."""

    dims: tuple[Any, ...] = ()
    coords: Any = None
    encoding: dict[str, Any] = field(default_factory=dict)
    attributes: dict[str, Any] = field(default_factory=dict)
    """These two tell rioxarray the system."""

    @classmethod
    def of(cls, values: Any) -> "Frame":
        if not is_data_array(values):
            return cls()
        name = _placing.grid_mapping_name(values)
        encoding = {} if name is None else {"grid_mapping": name}
        attributes = {key: values.attrs[key] for key in values.attrs.keys() & {"crs"}}
        return cls(values.dims, values.coords.to_dataset().copy(deep=True).coords, encoding, attributes)

    @classmethod
    def in_system(cls, array: Any, system: str | None, is_its_own: bool) -> "Frame":
        """`is_its_own` is false where the system was given in place of the array's."""
        frame, mapping = cls.of(array), _placing.grid_mapping(array)
        if is_its_own and mapping.keys() & _placing.SYSTEM_ATTRIBUTES:
            return frame
        if frame.encoding:
            kept = {key: mapping[key] for key in mapping.keys() & {"GeoTransform"}}
            frame.coords[frame.encoding["grid_mapping"]].attrs = kept
        return cls(frame.dims, frame.coords, frame.encoding, {} if system is None else {"crs": system})

    def cut(self, origin: tuple[int, int], shape: tuple[int, int], transform: list[float] | None) -> "Frame":
        """The frame of a window, whose transform is in GDAL's order."""
        if not self.dims:
            return self
        window = {dim: slice(start, start + size) for dim, start, size in zip(self.dims, origin, shape, strict=True)}
        coords = self.coords.to_dataset().isel(window, missing_dims="ignore").copy(deep=True).coords
        if self.encoding and transform is not None:
            coords[self.encoding["grid_mapping"]].attrs["GeoTransform"] = " ".join(map(repr, transform))
        return replace(self, coords=coords)

    def align(self, other: Any, name: str = "the second array") -> Any:
        """Puts the axes of a second DataArray in this one's order, and refuses one that lies elsewhere."""
        if not (self.dims and is_data_array(other) and set(other.dims) == set(self.dims)):
            return other
        ours, theirs = self.coords.indexes, other.indexes
        for dim in self.dims:
            if dim in ours and dim in theirs and not ours[dim].equals(theirs[dim]):
                raise ValueError(
                    f"{name} and the grid have different {dim!r} coordinates; "
                    f"use reindex_like(), or pass {name}.values to match cells by position"
                )
        return other.transpose(*self.dims)

    def dress(self, array: Any, name: str, void: float | None = None) -> GridResult:
        """`void` is the value that the array's invalid cells hold."""
        if not self.dims:
            return array
        attributes = self.attributes | ({} if void is None else {"_FillValue": void})
        dressed = sys.modules["xarray"].DataArray(array, self.coords, self.dims, name, attributes)
        dressed.encoding.update(self.encoding)
        return dressed
