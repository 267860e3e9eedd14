"""When do growing sources become one?"""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from landbridge import _arguments, _native
from landbridge._arguments import Selection
from landbridge._arrays import refuse_pickling
from landbridge._cell_sizes import CellSize
from landbridge._frame import Frame, GridResult
from landbridge._help import plain_signature
from landbridge._sources import ArraySources, Ground


@dataclass(frozen=True, eq=False)
class Spread:
    """How the sources merge. Its arrays are worked out when first asked for.

    Patches are numbered from 1, as `label` numbers them. The sources of an integer array keep their own numbers.
    """

    sources: int
    """The number of sources."""
    groups: int
    """The number of groups left at the end: 1 unless obstacles keep some sources apart."""
    years: int | None
    """Under "steps", the year in which all are one, if it comes."""
    longest_link: float
    """The length of the last link found, or 0."""
    total_length: float = field(repr=False)
    """The sum of the links' lengths."""
    _found: _native.Spread = field(repr=False)
    _frame: Frame = field(repr=False)
    _numbered_type: np.dtype[Any] | None = field(repr=False)
    _within: float | None = field(repr=False)

    @cached_property
    def numbers(self) -> NDArray[Any]:
        """The sources' numbers, ascending: the order of `linkage` and `group_of`."""
        return self._numbers.copy()

    @cached_property
    def lengths(self) -> NDArray[np.float64]:
        """The length of each link, shortest first."""
        return self._found.lengths()

    @cached_property
    def links(self) -> NDArray[Any]:
        """The two sources of each link, in the order of `lengths`: the minimum spanning forest."""
        return self._numbers[self._found.links().reshape(-1, 2) - 1]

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
        elif self._numbered_type is not None:
            owner = np.insert(self._numbers, 0, 0)[owner]
        return self._frame.dress(owner, "owner")

    @cached_property
    def distance(self) -> GridResult:
        """Each cell's length from its nearest source; infinite where no source reaches."""
        return self._frame.dress(self._nearest[1], "distance")

    def group_of(self, within: float = math.inf) -> NDArray[np.uint32]:
        """Each source's group, numbered from 1, once the links up to this length have closed."""
        return self._found.groups_within(_arguments.length("within", within))

    def path(self, link: int) -> NDArray[np.int64]:
        """The (row, col) of each cell on a shortest path of `links[link]`, or the two ends of a straight line."""
        links = self.sources - self.groups
        if not -links <= _arguments.integer("link", link) < links:
            raise IndexError(f"there is no link {link}: the {links} links are counted from 0")
        return self._found.path(int(link) % links)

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
        ends = (self._found.links().reshape(-1, 2) - 1).tolist()
        merges = list(zip(ends, self._found.lengths().tolist(), strict=True))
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

    def __reduce__(self) -> NoReturn:
        refuse_pickling(self)

    @cached_property
    def _numbers(self) -> NDArray[Any]:
        """Apart from `numbers`, which its user may change."""
        if self._numbered_type is None:
            return np.arange(1, self.sources + 1, dtype=np.uint32)
        return self._found.source_values().astype(self._numbered_type)

    @cached_property
    def _nearest(self) -> tuple[NDArray[np.uint32], NDArray[np.float64]]:
        return self._found.nearest()


@plain_signature
def spread(
    sources: ArrayLike,
    *,
    select: Selection | None = None,
    metric: Literal["steps", "straight", "cost"] | None = None,
    cost: ArrayLike | None = None,
    connectivity: int | None = None,
    cell_size: CellSize | None = None,
    barrier: ArrayLike | None = None,
    squeeze: bool = False,
    no_squeeze: bool = False,
    min_cells: int = 1,
    within: float | None = None,
    nodata: float | None = None,
    valid: ArrayLike | None = None,
    threads: int | None = None,
) -> Spread:
    """Find the order in which growing sources merge: their minimum spanning forest, shortest link first.

    Parameters
    ----------
    sources
        A mask, whose patches are the sources, or an integer array, in which 0 is none and equal numbers are one
        source. A mask holds booleans, only 0 and 1, or as bytes only 0 and 255. A number that `barrier` or `cost`
        blocks in all its cells is an error; one that only cells masked by `nodata` or `valid` hold is no source.
        If patches cover every valid cell, the invalid ones are plain ground.
    select
        Values and ranges, as in `label`. The sources are then the patches of these values, in an array of any type.
    metric
        "steps" counts moves; "straight" is the line between cell centres, which flies over invalid cells; "cost" adds
        up, for each move, the mean cost of its two cells times its length. By default it is "cost" if `cost` is given,
        and otherwise "steps"; but on a DataArray that its coordinates place, as in `network`.
    cost
        Each cell's cost, zero or more. Its invalid cells block, and those of `sources` do not. A cell of a patch that
        has no cost takes the least.
    connectivity
        4 or 8, for patches and moves alike; by default 4 under "steps" and otherwise 8.
    cell_size
        (height, width); by default what a DataArray's coordinates say, or else 1 × 1.
    barrier
        A boolean array of cells that block.
    squeeze, no_squeeze
        By default a thin wall of blocked or dear cells stops a diagonal move. `squeeze` lets every such move pass, and
        `no_squeeze` stops all between two blocked cells, even along a thin channel.
    min_cells
        Patches of fewer cells are not sources.
    within
        Makes `owner` hold the groups that links up to this length form, and `groups_within` count them.
    nodata, valid, threads
        As in `label`.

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
    within = None if within is None else _arguments.length("within", within)
    given = ArraySources.of(sources, select, nodata, valid, threads)
    ground = Ground(metric, cost, barrier, squeeze, no_squeeze, cell_size, connectivity)
    request = given.request(ground, min_cells, may_count_steps=True)
    found = _native.Spread(given.grid, request)
    return Spread(*found.summary(), found, given.cells.frame, given.numbered_type, within)
