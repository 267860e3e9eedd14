"""Which cells belong together?"""

from dataclasses import replace
from typing import NamedTuple

from numpy.typing import ArrayLike

from landbridge import _arguments, _native
from landbridge._arguments import Selection
from landbridge._arrays import Cells
from landbridge._frame import GridResult
from landbridge._help import plain_signature


class Labels(NamedTuple):
    """The regions of a grid: each cell's number as uint32, 0 for none, and how many there are."""

    labels: GridResult
    count: int  # type: ignore[assignment]  # It hides tuple.count on purpose.

    def __repr__(self) -> str:
        return f"Labels(count={self.count}, shape={self.labels.shape})"


@plain_signature
def label(
    values: ArrayLike,
    *,
    min_diff: float = 0,
    max_diff: float = 0,
    connectivity: int = 4,
    background: float | None = None,
    select: Selection | None = None,
    min_cells: int = 1,
    nodata: float | None = None,
    valid: ArrayLike | None = None,
    threads: int | None = None,
) -> Labels:
    """Find the regions: sets of cells connected by neighbours with `min_diff <= |a - b| <= max_diff`.

    Regions are numbered from 1 in the order in which a row-by-row scan meets them. Invalid cells get 0.

    Parameters
    ----------
    values
        Any 2-D array. An integer array is never a mask by itself: its zeros form regions like any other value.
    min_diff, max_diff
        The limits on the difference. By default, equal values join.
    connectivity
        4 for neighbours that share a side, 8 for a corner too.
    background
        Cells of this value get 0. In a boolean array it is False by default.
    select
        Instead of differences: values and inclusive (low, high) ranges, such as `[11, (21, 24), (300, None)]`.
        All selected neighbours join, and every other cell gets 0.
    min_cells
        Regions of fewer cells get 0.
    nodata, valid
        A value that is invalid, and a boolean array that is True where a cell is data.
    threads
        The most threads to use; by default one for each core. The result does not depend on it.

    Examples
    --------
    >>> import numpy as np
    >>> values = np.array([[1, 2, 0],
    ...                    [0, 2, 0]])
    >>> label(values, background=0).labels
    array([[1, 2, 0],
           [0, 2, 0]], dtype=uint32)
    >>> label(values > 0).labels
    array([[1, 1, 0],
           [0, 1, 0]], dtype=uint32)
    >>> label(values)
    Labels(count=4, shape=(2, 3))
    >>> labels, count = label([[10, 12, 30]], max_diff=2)
    >>> count
    2
    """
    cells = Cells.of("values", values, valid, nodata)
    differences = _arguments.differences(min_diff, max_diff)
    ranges = None if select is None else cells.selection(select)
    if ranges is not None and differences != (0, 0):
        raise ValueError("select joins all selected neighbours, so it cannot go with min_diff or max_diff")
    hidden = [] if background is None else [cells.stored(_arguments.number("background", background))]
    if cells.is_boolean and ranges is None:
        hidden = hidden or [0]
    is_plain_mask = cells.is_boolean and ranges is None and hidden == [0] and differences[0] == 0 and not cells.nodata
    if is_plain_mask:
        # It needs no comparing of neighbours.
        ranges = [(1, 255)]
    else:
        cells = cells.as_numbers()
    labels, count = _native.label(
        replace(cells, nodata=cells.nodata + hidden),
        differences,
        ranges,
        _arguments.count("min_cells", min_cells),
        _arguments.connectivity(connectivity),
        _arguments.threads(threads),
    )
    return Labels(cells.frame.dress(labels, "labels"), count)
