"""How long until neighbours stop evening out?"""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from landbridge import _arguments, _native
from landbridge._arrays import Cells, masked_like
from landbridge._frame import GridResult
from landbridge._help import plain_signature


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


@plain_signature
def settle(
    values: ArrayLike,
    min_diff: float,
    max_diff: float,
    *,
    connectivity: int = 4,
    max_rounds: int | None = None,
    rounding: Literal["floor", "none"] | None = None,
    nodata: float | None = None,
    valid: ArrayLike | None = None,
    threads: int | None = None,
) -> Settled:
    """Give every region (as in `label`) its mean, round after round, until one changes no cell.

    Parameters
    ----------
    values
        Any 2-D array.
    min_diff, max_diff
        Neighbours join when `min_diff <= |a - b| <= max_diff`.
    max_rounds
        Stop after this many rounds; by default 1,000,000.
    rounding
        "floor", the default for integers, rounds means toward minus infinity and needs whole values.
        "none", the default for floats, keeps them, and turns an integer array into float64.
    connectivity, nodata, valid, threads
        As in `label`.

    Examples
    --------
    >>> found = settle([[10, 15, 20], [20, 30, 25], [40, 22, 10]], 5, 10)
    >>> found
    Settled(rounds=2, settled=True, total_before=192, total_after=188)
    >>> found.values.tolist()
    [[20, 20, 20], [20, 20, 16], [40, 16, 16]]
    """
    cells = Cells.of("values", values, valid, nodata)
    rounds, settled, final, before, after = _native.settle(
        cells.as_numbers(),
        _arguments.differences(min_diff, max_diff),
        _arguments.rounding(rounding),
        _arguments.max_rounds(max_rounds),
        _arguments.connectivity(connectivity),
        _arguments.threads(threads),
    )
    if cells.is_boolean and rounding != "none":
        final = final.view(np.bool_)
    return Settled(rounds, settled, cells.dress_values(masked_like(values, final), "settled"), before, after)
