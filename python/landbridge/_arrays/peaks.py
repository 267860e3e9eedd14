"""How far does each summit stand above its saddle?"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from landbridge._analyses import Analyses, PeaksKeywords
from landbridge._arrays.running import cells_of, run
from landbridge._help import with_keywords

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, eq=False)
class Peaks:
    """One entry for each peak, the most prominent first."""

    cells: NDArray[np.int64]
    """The (row, col) of each summit."""
    prominence: NDArray[Any]
    """How far each stands above its saddle or, without one, above the lowest cell that it is connected to."""
    saddles: NDArray[np.int64]
    """The (row, col) of each saddle, or (-1, -1) for the highest summit of all that is connected."""
    parent: NDArray[np.int64]
    """The index of the highest peak beyond each saddle, or -1."""
    certain: NDArray[np.bool_]
    """False where the ground above the saddle touches the border or a void, beyond which a higher saddle may lie."""

    def __len__(self) -> int:
        return len(self.cells)


@with_keywords(PeaksKeywords, Analyses.peaks)
def peaks(heights: ArrayLike, **options: "Unpack[PeaksKeywords]") -> Peaks:
    """Find every summit, with its prominence, its key saddle and its parent.

    Parameters
    ----------
    heights
        Any 2-D array. Of equal heights, the first in row order counts as the highest.

    Examples
    --------
    >>> found = peaks([[1, 9, 4, 7, 2]])
    >>> found.prominence.tolist(), found.saddles.tolist()
    ([8, 3], [[-1, -1], [0, 2]])
    """
    cells = cells_of("heights", heights, options).as_numbers()
    summits, prominence, saddles, parent, certain = run("peaks", cells, cells.as_map(), options).take()
    # Unsigned numbers wrap round when they are subtracted, so they are kept only where no others will do.
    if prominence.dtype == np.uint64 and prominence.max(initial=0) < np.uint64(2**63):
        prominence = prominence.view(np.int64)
    return Peaks(summits, prominence, saddles, parent, certain)
