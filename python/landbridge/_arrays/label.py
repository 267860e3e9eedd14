"""Which cells belong together?"""

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from numpy.typing import ArrayLike

from landbridge import _arguments
from landbridge._analyses import Analyses, LabelKeywords
from landbridge._arguments import CellSize
from landbridge._arrays.running import cells_of, run
from landbridge._frame import GridResult
from landbridge._help import with_keywords

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Labels(NamedTuple):
    """The regions of a grid: each cell's number as uint32, 0 for none, and how many there are."""

    labels: GridResult
    count: int  # type: ignore[assignment]  # It hides tuple.count on purpose.

    def __repr__(self) -> str:
        return f"Labels(count={self.count}, shape={self.labels.shape})"


@with_keywords(LabelKeywords, Analyses.label)
def label(
    values: ArrayLike,
    *,
    background: float | None = None,
    cell_size: CellSize | None = None,
    **options: "Unpack[LabelKeywords]",
) -> Labels:
    """Find the regions: sets of cells connected by neighbours with `min_diff <= |a - b| <= max_diff`.

    Regions are numbered from 1 in the order in which a row-by-row scan meets them. Invalid cells get 0.

    Parameters
    ----------
    values
        Any 2-D array. An integer array is never a mask by itself: its zeros form regions like any other value.
    background
        Cells of this value get 0. In a boolean array it is False by default.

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
    cells = cells_of("values", values, options)
    is_a_mask = cells.is_boolean and options.get("select") is None
    if background is not None or is_a_mask:
        cells = replace(cells, background=cells.stored(_arguments.number("background", background or 0)))
    has_differences = options.get("min_diff") or options.get("max_diff")
    if is_a_mask and cells.background == 0 and cells.nodata is None and not has_differences:
        # Any byte but 0 is true, and no neighbours need comparing.
        options["select"] = [(1, 255)]
    else:
        cells = cells.as_numbers()
    map = cells.as_map(cell_size, needs_lengths=options.get("min_area") is not None)
    labels, count = run("label", cells, map, options).take()
    return Labels(cells.frame.dress(labels, "labels"), count)
