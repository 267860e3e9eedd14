"""A map taken apart: how an array becomes one, and how one is pickled."""

import copyreg
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from landbridge import _native

Source = tuple[Path, int]
"""The file that a map was read from, with its limit on cells."""


@dataclass(frozen=True)
class Parts:
    name: str
    values: NDArray[Any]
    mask: NDArray[np.bool_] | None
    nodata: float | None
    scaling: tuple[float, float] | None
    georeference: _native.Georeference
    source: Source | None = None
    palette: list[list[int]] | None = None
    unit: str | None = None
    """The name of the unit of the real values."""
    inside: NDArray[np.bool_] | None = None
    """The cells inside the map's mask."""

    @property
    def is_boolean(self) -> bool:
        return bool(self.values.dtype == np.bool_)

    @property
    def native_values(self) -> NDArray[Any]:
        return self.values.view(np.uint8) if self.is_boolean else self.values

    @property
    def native_mask(self) -> NDArray[np.uint8] | None:
        return None if self.mask is None else self.mask.view(np.uint8)


def _take_apart(map: _native.Map) -> tuple[type[_native.Map], tuple[Parts]]:
    mask = map.valid() if map.has_mask() else None
    parts = Parts(
        map.name(), map.values(), mask, map.nodata(), map.scaling(), map.georeference(), map.source(), map.palette()
    )
    return _native.Map, (replace(parts, unit=map.unit(), inside=map.inside()),)


copyreg.pickle(_native.Map, _take_apart)
