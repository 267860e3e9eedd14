"""Which sources can reach each other, and how well?"""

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
from landbridge._importance import Importance, floats, moves
from landbridge._sources import ArraySources, Ground


@dataclass(frozen=True, eq=False)
class Network:
    """The links between sources. Its indices are worked out when first asked for.

    Patches are numbered from 1, as `label` numbers them. The sources of an integer array keep their own numbers.
    """

    sources: int
    """The number of sources."""
    groups: int
    """The number of groups that the links form."""
    numbers: NDArray[Any] = field(repr=False)
    """The sources' numbers, ascending: the order of `weights` and of the nodes of `importance()`."""
    weights: NDArray[np.float64] = field(repr=False)
    """Each source's area, or the weight that it was given."""
    links: NDArray[Any] = field(repr=False)
    """The numbers of the two sources of each link, the lesser first, in ascending order."""
    lengths: NDArray[np.float64] = field(repr=False)
    """The length of each link."""
    landscape_area: float = field(repr=False)
    """The area by whose square `iic` and `pc` are divided."""
    _has_shares: bool = field(repr=False)
    _found: _native.Network = field(repr=False)
    _importance: Importance = field(repr=False)
    _frame: Frame = field(repr=False)

    @cached_property
    def iic(self) -> float | None:
        """The integral index of connectivity, or None with `weights` but no `landscape_area` in their unit."""
        return self._importance.iic_total / self.landscape_area / self.landscape_area if self._has_shares else None

    @cached_property
    def pc(self) -> float | None:
        """The probability of connectivity, or None as for `iic`. It needs `dispersal`."""
        return self._importance.total / self.landscape_area / self.landscape_area if self._has_shares else None

    @cached_property
    def eca(self) -> float:
        """The equivalent connected area: the size of the one patch that would have this `pc`."""
        return math.sqrt(self._importance.total)

    def importance(self) -> Importance:
        """What each source and link is worth, in the order of `numbers` and of `links`."""
        return self._importance

    def path(self, link: int) -> NDArray[np.int64]:
        """The (row, col) of each cell on a shortest path of `links[link]`, or the two ends of a straight line."""
        links = len(self.lengths)
        if not -links <= _arguments.integer("link", link) < links:
            raise IndexError(f"there is no link {link}: the {links} links are counted from 0")
        return self._found.path(int(link) % links)

    def corridors(self, width: float) -> GridResult:
        """The least detour by which a link could pass through each cell; NaN above `width` and on invalid cells."""
        return self._frame.dress(self._found.corridors(_arguments.length("width", width)), "corridors")

    def __reduce__(self) -> NoReturn:
        refuse_pickling(self)


@plain_signature
def network(
    sources: ArrayLike,
    *,
    select: Selection | None = None,
    metric: Literal["steps", "straight", "cost"] | None = None,
    cost: ArrayLike | None = None,
    within: float | None = None,
    neighbours: bool = False,
    dispersal: float | None = None,
    probability: float = 0.5,
    weights: ArrayLike | None = None,
    landscape_area: float | None = None,
    connectivity: int | None = None,
    cell_size: CellSize | None = None,
    barrier: ArrayLike | None = None,
    squeeze: bool = False,
    no_squeeze: bool = False,
    min_cells: int = 1,
    nodata: float | None = None,
    valid: ArrayLike | None = None,
    threads: int | None = None,
) -> Network:
    """Link every pair of sources that are near enough, and measure how well they are connected.

    Parameters
    ----------
    sources, select, cost, connectivity, cell_size, barrier, squeeze, no_squeeze, min_cells, nodata, valid, threads
        As in `spread`.
    metric
        As in `spread`, but by default "cost" if `cost` or `barrier` is given, and otherwise "straight".
    within
        The longest link; by default that whose probability is 1%, or a tenth of `probability` if that is less.
        Without `dispersal` there is no limit.
    neighbours
        Link only the sources whose territories, the cells that are nearest to each, are neighbours.
    dispersal, probability
        A move of the length `dispersal` has this probability, which falls exponentially with length.
    weights
        One for each source, in the order of their numbers, in place of its area.
    landscape_area
        The area that `iic` and `pc` are shares of; by default that of the valid cells and any others that are ground.
        With `weights` there is no default, and no `iic` or `pc` without it.

    Examples
    --------
    >>> found = network([[1, 0, 2, 0, 0, 3]], within=4, dispersal=2)
    >>> found.links.tolist(), found.lengths.tolist(), found.groups
    ([[1, 2], [2, 3]], [2.0, 3.0], 1)
    >>> found.importance().critical
    array([False,  True, False])
    """
    species = moves(dispersal, probability)
    if within is None:
        within = math.inf if species is None else _native.longest_link(species)
    if landscape_area is not None and not 0 < _arguments.number("landscape_area", landscape_area) < math.inf:
        raise ValueError(f"landscape_area must be finite and above 0, not {landscape_area}")
    node_weights = None if weights is None else floats("weights", weights)
    if node_weights is not None and not (np.isfinite(node_weights) & (node_weights >= 0)).all():
        raise ValueError("weights must be finite and zero or more")
    given = ArraySources.of(sources, select, nodata, valid, threads)
    ground = Ground(metric, cost, barrier, squeeze, no_squeeze, cell_size, connectivity)
    request = given.request(ground, min_cells, may_count_steps=False)
    found = _native.Network(given.grid, request, _arguments.length("within", within), bool(neighbours))

    areas = found.areas()
    if node_weights is None:
        node_weights = areas
    elif len(node_weights) != len(areas):
        raise ValueError(f"there are {len(areas)} sources, but {len(node_weights)} weights")
    numbers: NDArray[Any] = np.arange(1, len(areas) + 1, dtype=np.uint32)
    if given.numbered_type is not None:
        numbers = found.source_values().astype(given.numbered_type)
    ends, lengths = found.links().reshape(-1, 2), found.lengths()
    ranking = Importance(_native.Graph(node_weights, ends, lengths, given.threads), species)
    return Network(
        sources=len(areas),
        groups=int(ranking.group.max()),
        numbers=numbers,
        weights=node_weights,
        links=numbers[ends],
        lengths=lengths,
        landscape_area=found.landscape_area if landscape_area is None else float(landscape_area),
        _has_shares=weights is None or landscape_area is not None,
        _found=found,
        _importance=ranking,
        _frame=given.cells.frame,
    )
