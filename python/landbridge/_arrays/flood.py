"""At what level does water reach each cell?"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from landbridge._analyses import Analyses, FloodKeywords
from landbridge._arguments import CellSize
from landbridge._arrays.running import cells_of, run
from landbridge._frame import GridResult
from landbridge._help import with_keywords
from landbridge._keywords import in_memory
from landbridge._warnings import warn

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, eq=False)
class Flood:
    """The level at which water reaches each cell."""

    level: GridResult
    """The levels, in the heights' type. An invalid cell keeps its value. A valid one that is never reached holds
    infinity or the greatest integer of the type, or with `falling` the least."""
    reached: GridResult
    """False for the invalid cells, and for those that they cut off from every start."""
    areas: dict[float, float]
    """The area that is reached at each `level`, in the order of the flood."""


@with_keywords(FloodKeywords, Analyses.flood)
def flood(
    heights: ArrayLike,
    starts: ArrayLike | None = None,
    *,
    cell_size: CellSize | None = None,
    **options: "Unpack[FloodKeywords]",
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

    Examples
    --------
    >>> flood([[9, 9, 9, 9],
    ...        [9, 1, 2, 5],
    ...        [9, 9, 9, 9]]).level[1].tolist()
    [9, 5, 5, 5]
    """
    cells = cells_of("heights", heights, options)
    is_start = None if starts is None else cells.mask("starts", starts)
    if is_start is not None and not is_start.any():
        raise ValueError("starts has no True cell; leave it out to start from the rim")
    items = [] if is_start is None else [in_memory("starts", "raster", cells.mask_as_map("starts", is_start))]
    map = cells.as_numbers().as_map(cell_size, any(options.get(name) is not None for name in ("level", "min_area")))
    level, reached, areas = run("flood", cells, map, options, items).take()
    if is_start is not None and (lost := np.count_nonzero(is_start & ~reached)):
        warn(f"{lost} of the starts are on invalid cells, and are left out")
    level = cells.dress_values(cells.as_given(level, heights), "level")
    return Flood(level, cells.frame.dress(reached, "reached"), dict(areas))
