"""When do growing sources become one?"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from landbridge import _arguments, _native
from landbridge._analyses import Analyses, SpreadKeywords
from landbridge._arguments import CellSize
from landbridge._arrays.sources import Barrier, numbers_of, path_of, run_from_sources
from landbridge._cells import refuse_pickling
from landbridge._frame import Frame, GridResult
from landbridge._help import with_keywords

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, eq=False, repr=False)
class Spread:
    """How the sources merge. Its links and its arrays are worked out when first asked for.

    Patches are numbered from 1, as `label` numbers them. The sources of an integer array keep their own numbers.
    """

    sources: int
    """The number of sources."""
    _found: _native.Parts
    _frame: Frame
    _number_type: np.dtype[Any]
    _within: float | None

    @property
    def groups(self) -> int:
        """The number of groups left at the end: 1 unless obstacles keep some sources apart."""
        return self._figures[0]

    @property
    def years(self) -> int | None:
        """Under "steps", the year in which all are one, if it comes."""
        return self._figures[1]

    @property
    def longest_link(self) -> float:
        """The length of the last link found, or 0."""
        return self._figures[2]

    @property
    def total_length(self) -> float:
        """The sum of the links' lengths."""
        return self._figures[3]

    @cached_property
    def numbers(self) -> NDArray[Any]:
        """The sources' numbers, ascending: the order of `linkage` and `group_of`."""
        return self._numbers.copy()

    @cached_property
    def lengths(self) -> NDArray[np.float64]:
        """The length of each link, shortest first."""
        lengths: NDArray[np.float64] = self._found.part("lengths")
        return lengths

    @cached_property
    def links(self) -> NDArray[Any]:
        """The two sources of each link, in the order of `lengths`: the minimum spanning forest."""
        links: NDArray[Any] = self._numbers[self._found.part("links")]
        return links

    @property
    def groups_within(self) -> int | None:
        """The number of groups that links up to `within` form, if that was given."""
        return None if self._within is None else int(self.group_of(self._within).max())

    @cached_property
    def owner(self) -> GridResult:
        """Each cell's nearest source, or with `within` its group; 0 where no source reaches."""
        owner = self._nearest[0]
        if self._within is not None:
            owner = np.insert(self.group_of(self._within), 0, 0)[owner]
        elif self._found.part("numbers") is not None:
            owner = np.insert(self._numbers, 0, 0)[owner]
        return self._frame.dress(owner, "owner")

    @cached_property
    def distance(self) -> GridResult:
        """Each cell's length from its nearest source; infinite where no source reaches."""
        distance = self._nearest[1] if "_nearest" in vars(self) else self._found.part("distance")
        return self._frame.dress(distance, "distance")

    def group_of(self, within: float = math.inf) -> NDArray[np.uint32]:
        """Each source's group, numbered from 1, once the links up to this length have closed."""
        groups: NDArray[np.uint32] = self._found.part("groups", _arguments.length("within", within))
        return groups

    def path(self, link: int) -> NDArray[np.int64]:
        """The (row, col) of each cell on a shortest path of `links[link]`, or the two ends of a straight line."""
        return path_of(self._found, link, self.sources - self.groups)

    def linkage(self, apart: float = math.inf) -> NDArray[np.float64]:
        """The merge tree, as `scipy.cluster.hierarchy.dendrogram` and `fcluster` take it.

        Leaf i is the source `numbers[i]`. Groups that never meet are joined last, at the height `apart`,
        which must be finite for a plot.

        >>> spread([[1, 0, 2, 0, 0, 3]]).linkage()
        array([[0., 1., 2., 2.],
               [2., 3., 3., 3.]])
        """
        if self.groups > 1 and _arguments.length("apart", apart) < self.longest_link:
            raise ValueError(f"apart must be at least the longest link, {self.longest_link}, not {apart}")
        ends = self._found.part("links").tolist()
        merges = list(zip(ends, self._found.part("lengths").tolist(), strict=True))
        merges += [([0, first], apart) for first in np.unique(self.group_of(), return_index=True)[1][1:].tolist()]
        parent, sizes = list(range(2 * self.sources - 1)), [1] * self.sources

        def cluster(node: int) -> int:
            while parent[node] != node:
                parent[node] = parent[parent[node]]
                node = parent[node]
            return node

        rows = []
        for pair, length in merges:
            a, b = sorted(map(cluster, pair))
            parent[a] = parent[b] = len(sizes)
            sizes.append(sizes[a] + sizes[b])
            rows.append((a, b, length, sizes[-1]))
        return np.array(rows, np.float64).reshape(-1, 4)

    def __repr__(self) -> str:
        figures = (f"{name}={getattr(self, name)!r}" for name in ["sources", "groups", "years", "longest_link"])
        return f"Spread({', '.join(figures)})"

    def __reduce__(self) -> NoReturn:
        refuse_pickling(self)

    @cached_property
    def _figures(self) -> tuple[int, int | None, float, float]:
        groups, years, longest, total = self._found.part("figures")
        return groups, years, longest, total

    @cached_property
    def _numbers(self) -> NDArray[Any]:
        """Apart from `numbers`, which its user may change."""
        return numbers_of(self._found, self.sources, self._number_type)

    @cached_property
    def _nearest(self) -> tuple[NDArray[np.uint32], NDArray[np.float64]]:
        owner, distance = self._found.part("nearest")
        return owner, distance


@with_keywords(SpreadKeywords, Analyses.spread)
def spread(
    sources: ArrayLike,
    *,
    cost: ArrayLike | None = None,
    barrier: Barrier | None = None,
    cell_size: CellSize | None = None,
    **options: "Unpack[SpreadKeywords]",
) -> Spread:
    """Find the order in which growing sources merge: their minimum spanning forest, shortest link first.

    Parameters
    ----------
    sources
        A mask, whose patches are the sources, or an integer array, in which 0 is none and equal numbers are one
        source. A mask holds booleans, only 0 and 1, or as bytes only 0 and 255. A number that `barrier` or `cost`
        blocks in all its cells is an error; one that only cells masked by `nodata` or `valid` hold is no source.
        If patches cover every valid cell, the invalid ones are plain ground. With `select`, `sites` or `cells` it is
        the map that those lie on, of any type.
    cost
        Each cell's cost, zero or more. Its invalid cells block, and those of `sources` do not. A cell of a patch that
        has no cost takes the least.
    barrier
        A boolean array of cells that block, or a list of the values and ranges that do.
    metric
        "steps" counts moves; "straight" is the line between cell centres, which flies over invalid cells; "cost" adds
        up, for each move, the mean cost of its two cells times its length. By default it is "cost" if there are costs,
        and otherwise "steps"; but on a DataArray that its coordinates place, as in `network`.

    Examples
    --------
    >>> import numpy as np
    >>> forest = np.array([[1, 0, 0, 0, 1],
    ...                    [1, 0, 0, 0, 0]]) > 0
    >>> spread(forest)
    Spread(sources=2, groups=1, years=2, longest_link=4.0)
    >>> spread(forest, metric="straight", cell_size=(30, 30)).lengths
    array([120.])
    >>> spread(forest).owner
    array([[1, 1, 1, 2, 2],
           [1, 1, 1, 2, 2]], dtype=uint32)
    """
    needs_lengths = str(options.get("metric")) != "steps"
    found, cells, number_type = run_from_sources("spread", sources, cost, barrier, cell_size, needs_lengths, options)
    return Spread(found.part("sources"), found, cells.frame, number_type, found.part("within"))
