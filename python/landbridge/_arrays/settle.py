"""How long until neighbours stop evening out?"""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from landbridge._analyses import Analyses, SettleKeywords
from landbridge._arrays.running import cells_of, run
from landbridge._cells import masked_like
from landbridge._frame import GridResult
from landbridge._help import with_keywords

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, eq=False)
class Settled:
    """A grid after its last round."""

    rounds: int
    """The number of rounds that changed a cell."""
    settled: bool
    """False if `max_rounds` stopped a grid that another round would change."""
    values: GridResult = field(repr=False)
    """The final grid. Invalid cells keep their values, and a masked array its mask."""
    total_before: float
    """The sum of the valid cells at the start: an exact int for an integer array."""
    total_after: float
    """The sum of the valid cells at the end."""


@with_keywords(SettleKeywords, Analyses.settle)
def settle(values: ArrayLike, min_diff: float, max_diff: float, **options: "Unpack[SettleKeywords]") -> Settled:
    """Give every region (as in `label`) its mean, round after round, until one changes no cell.

    Parameters
    ----------
    values
        Any 2-D array. With `rounding="none"`, integers become float64.

    Examples
    --------
    >>> found = settle([[10, 15, 20], [20, 30, 25], [40, 22, 10]], 5, 10)
    >>> found
    Settled(rounds=2, settled=True, total_before=192, total_after=188)
    >>> found.values.tolist()
    [[20, 20, 20], [20, 20, 16], [40, 16, 16]]
    """
    cells = cells_of("values", values, options)
    limits = {"min_diff": min_diff, "max_diff": max_diff}
    rounds, settled, final, before, after = run(
        "settle", cells, cells.as_numbers().as_map(), {**options, **limits}
    ).take()
    if cells.is_boolean and final.dtype == np.uint8:
        final = final.view(np.bool_)
    return Settled(rounds, settled, cells.dress_values(masked_like(values, final), "settled"), before, after)
