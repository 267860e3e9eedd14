"""What is the least range of heights that connects the sites?"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from landbridge import _arguments, _cell_sizes, _native
from landbridge._arrays import Cells, refuse_pickling
from landbridge._cell_sizes import CellSize
from landbridge._frame import Frame, GridResult
from landbridge._help import plain_signature
from landbridge._warnings import warn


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
    _found: _native.Band = field(repr=False)
    _frame: Frame = field(repr=False)
    _georeference: str = field(repr=False)
    _one_way: bool = field(repr=False)
    _gentle_route: NDArray[np.int64] | None = field(default=None, repr=False)

    @cached_property
    def corridor(self) -> GridResult:
        """True for the cells within the band that are connected to the sites."""
        return self._frame.dress(self._found.corridor(), "corridor")

    @cached_property
    def route(self) -> NDArray[np.int64]:
        """The (row, col) of each cell of a walk in the corridor that visits the sites in order, by shortest legs."""
        if self._gentle_route is not None:
            return self._gentle_route
        return self._found.route(self._georeference, self._one_way, None)

    def __reduce__(self) -> NoReturn:
        refuse_pickling(self)


@plain_signature
def band(
    heights: ArrayLike,
    sites: ArrayLike,
    *,
    goal: Literal["narrowest", "lowest", "highest"] = "narrowest",
    connectivity: int = 8,
    one_way: bool = False,
    climb: float | None = None,
    cell_size: CellSize | None = None,
    snap: int = 0,
    skip_invalid: bool = False,
    nodata: float | None = None,
    valid: ArrayLike | None = None,
    threads: int | None = None,
) -> Band:
    """Find the best range of heights within which all sites are connected.

    Parameters
    ----------
    heights
        Any 2-D array.
    sites
        (row, col) pairs, counted from 0. A negative number is outside the grid.
    goal
        "narrowest" is the least `high - low`, then the least `low`; "lowest" is the least `high`, then the greatest
        `low`; "highest" is the greatest `low`, then the least `high`.
    one_way
        End the route at the last site instead of returning to the first.
    climb
        A move of the route also costs this times the height that it gains or loses.
    cell_size
        (height, width), by which the route's legs are shortest; by default a DataArray's own, or 1 × 1.
    snap, skip_invalid
        Move a site that is outside the grid or on an invalid cell to the largest piece of valid cells within
        `snap` cells, and there to the nearest cell.
        Failing that, leave it out with a warning instead of raising ValueError.
    connectivity, nodata, valid, threads
        As in `label`.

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
    cells = Cells.of("heights", heights, valid, nodata).as_numbers()
    goal_name = _arguments.goal(goal)
    size = _cell_sizes.georeference(heights, cells.values.shape, cell_size, needs_lengths=climb is not None)
    connectivity = _arguments.connectivity(connectivity)
    kept, placed = _place(cells, sites, _arguments.count("snap", snap), skip_invalid, connectivity, size)
    threads = _arguments.threads(threads)
    try:
        found = _native.Band(cells, placed, goal_name, connectivity, threads)
    except NotConnectedError as error:
        raise NotConnectedError(str(error), [int(kept[site]) for site in error.cut_off]) from None
    # This route needs the heights, which the caller may change later, so it is found now.
    gentle_route = None
    if climb is not None:
        unit = str(getattr(heights, "attrs", {}).get("units", ""))
        worth = _arguments.length("climb", climb) * _native.length_of_a_height(size, unit)
        gentle_route = found.route(size, bool(one_way), (cells, worth))
    return Band(*found.ends(), found.pass_cell(), found, cells.frame, size, bool(one_way), gentle_route)


def _place(
    cells: Cells, sites: ArrayLike, snap: int, skip_invalid: bool, connectivity: int, size: str
) -> tuple[NDArray[np.uintp], NDArray[np.int64]]:
    """The positions in `sites` of those that have a valid cell, and those cells."""
    pairs = _arguments.cells("sites", sites)
    try:
        kept, placed = _native.place_sites(cells, pairs, snap, connectivity, size)
    except ValueError:
        if skip_invalid:
            raise
        # None has a cell, and the loop below names the first.
        kept = np.empty(0, np.uintp)
        placed = pairs[:0]
    is_left_out = np.ones(len(pairs), np.bool_)
    is_left_out[kept] = False
    for site in np.flatnonzero(is_left_out):
        row, col = pairs[site].tolist()
        inside = 0 <= row < cells.values.shape[0] and 0 <= col < cells.values.shape[1]
        fault = f"site {site} (row {row}, column {col}) is {'on an invalid cell' if inside else 'outside the grid'}"
        if not skip_invalid:
            raise ValueError(fault)
        warn(f"{fault} and is left out")
    return kept, placed
