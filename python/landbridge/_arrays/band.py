"""What is the least range of heights that connects the sites?"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from landbridge import _arguments, _native
from landbridge._analyses import Analyses, BandKeywords
from landbridge._arguments import CellSize
from landbridge._arrays.running import cells_of, run
from landbridge._cells import refuse_pickling
from landbridge._frame import Frame, GridResult
from landbridge._help import with_keywords

if TYPE_CHECKING:
    from typing_extensions import Unpack


class NotConnectedError(ValueError):
    """Invalid cells keep the sites apart at every height."""

    def __init__(self, message: str, cut_off: list[int]) -> None:
        super().__init__(message, cut_off)
        self.cut_off = cut_off
        """The positions in `sites` of those that are cut off from the first."""

    def __str__(self) -> str:
        return str(self.args[0])


@dataclass(frozen=True, eq=False)
class Band:
    """A range of heights that connects the sites. Its arrays are worked out when first asked for."""

    low: float
    """The least height in the band: an exact int for an integer array, as are `high` and `width`."""
    high: float
    """The greatest height in the band."""
    width: float
    """`high - low`."""
    pass_cell: tuple[int, int] | None = field(repr=False)
    """Under "lowest" and "highest", the (row, col) of the pass."""
    _found: _native.Parts = field(repr=False)
    _frame: Frame = field(repr=False)

    @cached_property
    def corridor(self) -> GridResult:
        """True for the cells within the band that are connected to the sites."""
        return self._frame.dress(self._found.part("corridor"), "corridor")

    @cached_property
    def route(self) -> NDArray[np.int64]:
        """The (row, col) of each cell of a walk in the corridor that visits the sites in order, by shortest legs."""
        route: NDArray[np.int64] = self._found.part("route")
        return route

    def __reduce__(self) -> NoReturn:
        refuse_pickling(self)


@with_keywords(BandKeywords, Analyses.band)
def band(
    heights: ArrayLike, sites: ArrayLike, *, cell_size: CellSize | None = None, **options: "Unpack[BandKeywords]"
) -> Band:
    """Find the best range of heights within which all sites are connected.

    Parameters
    ----------
    heights
        Any 2-D array.
    sites
        (row, col) pairs, counted from 0. A negative number is outside the grid. Messages count the sites from 1.
    goal
        "narrowest" is the least `high - low`, then the least `low`; "lowest" is the least `high`, then the greatest
        `low`; "highest" is the greatest `low`, then the least `high`.

    Raises
    ------
    NotConnectedError
        If invalid cells keep the sites apart at every height.

    Examples
    --------
    >>> found = band([[3, 9, 4],
    ...               [5, 6, 5]], [(0, 0), (0, 2)], one_way=True)
    >>> found
    Band(low=3, high=6, width=3)
    >>> found.route.tolist()
    [[0, 0], [1, 1], [0, 2]]
    """
    cells = cells_of("heights", heights, options).as_numbers()
    map = cells.as_map(cell_size, needs_lengths=options.get("climb") is not None)
    found = run("band", cells, map, {**options, "cells": _arguments.cells("sites", sites)})
    if (ends := found.part("heights")) is None:
        cut_off = found.part("cut_off").tolist()
        message = f"no band connects the sites: invalid cells cut {len(cut_off)} of them off from the first"
        raise NotConnectedError(message, cut_off)
    low, high, width = ends
    return Band(low, high, width, next((tuple(cell) for cell in found.part("pass").tolist()), None), found, cells.frame)
