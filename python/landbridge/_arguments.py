"""The forms of the arguments that are not grids. A wrong one raises TypeError or ValueError with its name."""

import math
import numbers
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from landbridge import _native

PathLike = str | os.PathLike[str]
CellSize = tuple[float, float] | float
Selection = float | Iterable[float | tuple[float | None, float | None]]
"""A value, or a list of values and inclusive (low, high) ranges, in which None leaves an end open."""


def number(name: str, value: Any) -> float:
    """An exact `int` for any integer or boolean, and otherwise a `float`."""
    if isinstance(value, (np.generic, np.ndarray)) and value.ndim == 0 and not np.ma.is_masked(value):
        value = value.item()
    if isinstance(value, numbers.Integral):
        # The engine's integers have 128 bits, and only float cells come near a larger one.
        whole = int(value)
        return whole if abs(whole) < 2**126 else float(max(-sys.float_info.max, min(whole, sys.float_info.max)))
    if isinstance(value, numbers.Real):
        return float(value)
    raise TypeError(f"{name} must be a number, not {type(value).__name__}")


def length(name: str, value: Any) -> float:
    found = number(name, value)
    if not found >= 0:
        raise ValueError(f"{name} must be zero or more, not {value}")
    return found


def integer(name: str, value: Any) -> int:
    if not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    return int(value)


def threads(value: Any) -> int | None:
    if value is not None and integer("threads", value) < 1:
        raise ValueError(f"threads must be at least 1, not {value}")
    return None if value is None else min(int(value), sys.maxsize)


def pairs(name: str, value: Any, of: str) -> NDArray[Any]:
    """An array with two columns. `of` says what they are, such as "(row, col)"."""
    try:
        array = np.asarray(value if np.ndim(value) or not np.iterable(value) else list(value))
    except ValueError:
        raise ValueError(f"{name} must be {of} pairs, but differ in length") from None
    if array.ndim != 2 or array.shape[1] != 2 or not array.size:
        raise ValueError(f"{name} must be one or more {of} pairs, but have shape {array.shape}")
    return array


def cells(name: str, value: Any) -> NDArray[np.int64]:
    """(row, col) pairs. One that is too large for the engine stays off the grid."""
    array = pairs(name, value, "(row, col)")
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must be integers, not {array.dtype}")
    if array.dtype.kind == "u":
        array = np.minimum(array, np.uint64(2**63 - 1))
    return np.require(array, np.int64, ["C", "ALIGNED"])


def cell_size(value: Any) -> tuple[float, float]:
    """(height, width), from that pair or from one number for both."""
    sizes = [float(number("cell_size", size)) for size in (value if np.ndim(value) else (value, value))]
    if len(sizes) != 2 or not all(0 < size < math.inf for size in sizes):
        raise ValueError(f"cell_size must be (height, width), both finite and above zero, not {value!r}")
    return sizes[0], sizes[1]


def ranges(name: str, selection: Selection | str) -> list[tuple[float, float]]:
    if isinstance(selection, str):
        return _native.parse_values(selection)
    found = []
    if getattr(selection, "dtype", None) == np.bool_ and getattr(selection, "ndim", 0) == 2:
        raise TypeError(f"{name} takes values and ranges here, such as [11, (21, 24)], not a mask")
    given: Any = selection.tolist() if isinstance(selection, np.ndarray) else selection
    for item in given if isinstance(given, Iterable) else [given]:
        ends = item if isinstance(item, (tuple, list)) else (number(name, item),) * 2
        if len(ends) != 2:
            raise ValueError(f"a range in {name} must be (low, high), not {item!r}")
        low = -math.inf if ends[0] is None else number(name, ends[0])
        high = math.inf if ends[1] is None else number(name, ends[1])
        if not low <= high:
            raise ValueError(f"a range in {name} must have low <= high, not {item!r}")
        found.append((low, high))
    return found


def is_path(value: object) -> bool:
    return isinstance(value, (str, os.PathLike))


def paths(path: PathLike | Iterable[PathLike]) -> list[Path]:
    return [Path(path)] if isinstance(path, (str, os.PathLike)) else [Path(tile) for tile in path]


def none_for_its_name(value: Any) -> Any:
    """The command's `none` is Python's None."""
    return None if isinstance(value, str) and value.lower() == "none" else value
