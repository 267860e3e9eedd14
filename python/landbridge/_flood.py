"""At what level does water reach each cell?"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from landbridge import _arguments, _native
from landbridge._arrays import Cells, masked_like
from landbridge._frame import GridResult
from landbridge._help import plain_signature
from landbridge._warnings import warn


@dataclass(frozen=True, eq=False)
class Flood:
    """The level at which water reaches each cell."""

    level: GridResult
    """The levels, in the heights' type. An invalid cell keeps its value. A valid one that is never reached holds
    infinity or the greatest integer of the type, or with `falling` the least."""
    reached: GridResult
    """False for the invalid cells, and for those that they cut off from every start."""


@plain_signature
def flood(
    heights: ArrayLike,
    starts: ArrayLike | None = None,
    *,
    falling: bool = False,
    drain_voids: bool = False,
    connectivity: int = 8,
    nodata: float | None = None,
    valid: ArrayLike | None = None,
    threads: int | None = None,
) -> Flood:
    """Fill the depressions, or find the level at which water from the starts reaches each cell.

    A cell's level is the least, over all paths from a start, of the greatest height on the path. So `level - heights`
    is the depth of the depressions, and `reached & (level <= 2)` is what a sea at 2 floods.

    Parameters
    ----------
    heights
        Any 2-D array.
    starts
        A boolean array, from which voids are walls. Starts on invalid cells are left out with a warning, as the invalid
        part of a polygon is. By default the rim starts: the valid cells on the border or beside a void that reaches it.
        Water then passes freely through the other voids.
    falling
        Mirror it all: a cell is then joined to a start by land while the sea is below its level.
    drain_voids
        From the rim, let every void be an outlet.
    connectivity, nodata, valid, threads
        As in `label`.

    Examples
    --------
    >>> flood([[9, 9, 9, 9],
    ...        [9, 1, 2, 5],
    ...        [9, 9, 9, 9]]).level[1].tolist()
    [9, 5, 5, 5]
    """
    cells = Cells.of("heights", heights, valid, nodata)
    is_start = None if starts is None else cells.mask("starts", starts)
    if is_start is not None and not is_start.any():
        raise ValueError("starts has no True cell; leave it out to start from the rim")
    level, reached = _native.flood(request(cells, is_start, falling, drain_voids, connectivity, threads), None)
    if is_start is not None and (lost := np.count_nonzero(is_start & ~reached)):
        warn(f"{lost} of the starts are on invalid cells, and are left out")
    return Flood(cells.dress_values(as_given(level, cells, heights), "level"), cells.frame.dress(reached, "reached"))


def request(
    cells: Cells,
    is_start: NDArray[np.bool_] | None,
    falling: bool,
    drain_voids: bool,
    connectivity: int,
    threads: int | None,
) -> dict[str, Any]:
    """A flood as the engine takes it."""
    return {
        "heights": cells.as_numbers(),
        "starts": None if is_start is None else Cells(is_start, None, [0], cells.frame),
        "falling": bool(falling),
        "drain_voids": bool(drain_voids),
        "connectivity": _arguments.connectivity(connectivity),
        "threads": _arguments.threads(threads),
    }


def as_given(level: NDArray[Any], cells: Cells, heights: ArrayLike) -> NDArray[Any]:
    """The engine's levels in the type of the heights, and with their mask."""
    if cells.is_boolean:
        level = level != 0
    if cells.was_half:
        level = level.astype(np.float16)
    return masked_like(heights, level)
