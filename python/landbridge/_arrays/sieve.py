"""Which regions are specks, and what fills them?"""

from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from landbridge._analyses import Analyses, SieveKeywords
from landbridge._arguments import CellSize
from landbridge._arrays.running import cells_of, run
from landbridge._frame import GridResult
from landbridge._help import with_keywords

if TYPE_CHECKING:
    from typing_extensions import Unpack


@with_keywords(SieveKeywords, Analyses.sieve)
def sieve(
    values: ArrayLike,
    min_cells: int | None = None,
    *,
    cell_size: CellSize | None = None,
    **options: "Unpack[SieveKeywords]",
) -> GridResult:
    """Give each small region of equal values the value of its largest neighbouring region, until nothing changes.

    If that neighbour is small too, the value comes from its largest neighbour, and so on. A small region stays only if
    invalid cells part it from every large one, or there is none.

    The result is a new array of the same type. Invalid cells keep their values, and a masked array its mask.

    Parameters
    ----------
    values
        Any 2-D array. In a boolean array, specks of True and of False are both filled.

    Examples
    --------
    >>> sieve([[1, 1, 2], [1, 7, 2]], 2).tolist()
    [[1, 1, 2], [1, 1, 2]]
    """
    cells = cells_of("values", values, options)
    map = cells.as_numbers().as_map(cell_size, needs_lengths=options.get("min_area") is not None)
    sieved = run("sieve", cells, map, {**options, "min_cells": min_cells}).take()
    return cells.dress_values(cells.as_given(sieved, values), "sieved")
