"""Which regions are specks, and what fills them?"""

import numpy as np
from numpy.typing import ArrayLike

from landbridge import _arguments, _native
from landbridge._arrays import Cells, masked_like
from landbridge._frame import GridResult
from landbridge._help import plain_signature


@plain_signature
def sieve(
    values: ArrayLike,
    min_cells: int,
    *,
    once: bool = False,
    connectivity: int = 4,
    nodata: float | None = None,
    valid: ArrayLike | None = None,
    threads: int | None = None,
) -> GridResult:
    """Give each small region of equal values the value of its largest neighbouring region, until nothing changes.

    If that neighbour is small too, the value comes from its largest neighbour, and so on. A small region stays only if
    invalid cells part it from every large one, or there is none.

    The result is a new array of the same type. Invalid cells keep their values, and a masked array its mask.

    Parameters
    ----------
    values
        Any 2-D array. In a boolean array, specks of True and of False are both filled.
    min_cells
        Regions of fewer cells are small.
    once
        Stop after one pass, which gives the result of GDAL's sieve. Small regions that lead only to each other stay.
    connectivity, nodata, valid, threads
        As in `label`.

    Examples
    --------
    >>> sieve([[1, 1, 2], [1, 7, 2]], 2).tolist()
    [[1, 1, 2], [1, 1, 2]]
    """
    cells = Cells.of("values", values, valid, nodata)
    sieved = _native.sieve(
        cells.as_numbers(),
        _arguments.count("min_cells", min_cells),
        bool(once),
        _arguments.connectivity(connectivity),
        _arguments.threads(threads),
    )
    if cells.is_boolean:
        sieved = sieved.view(np.bool_)
    if cells.was_half:
        sieved = sieved.astype(np.float16)
    return cells.dress_values(masked_like(values, sieved), "sieved")
