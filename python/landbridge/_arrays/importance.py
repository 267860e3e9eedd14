"""Which nodes and links hold a graph together?"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from landbridge import _native
from landbridge._cells import refuse_pickling
from landbridge._help import plain_signature
from landbridge._keywords import call, in_memory

Floats = NDArray[np.float64]


class _Losses(NamedTuple):
    nodes: Floats
    intra: Floats
    flux: Floats
    connector: Floats
    links: Floats


@dataclass(frozen=True, eq=False)
class Importance:
    """What each node and link is worth: the percentage of an index that is lost when it alone is removed.

    Each part is worked out when first asked for. Those of PC need `dispersal`.
    """

    _graph: _native.Parts = field(repr=False)

    @cached_property
    def total(self) -> float:
        """The numerator of PC, whose square root is the ECA."""
        return float(self._graph.part("probability_sum"))

    @cached_property
    def iic_total(self) -> float:
        """The numerator of IIC."""
        return float(self._graph.part("hop_sum"))

    @property
    def dpc(self) -> Floats:
        """Each node's share of PC: the sum of `intra`, `flux` and `connector`."""
        return self._of_pc.nodes

    @property
    def intra(self) -> Floats:
        """The part of `dpc` for the node's own weight."""
        return self._of_pc.intra

    @property
    def flux(self) -> Floats:
        """The part of `dpc` for the ways that start or end in the node."""
        return self._of_pc.flux

    @property
    def connector(self) -> Floats:
        """The part of `dpc` for the ways between others on which the node is a stepping stone."""
        return self._of_pc.connector

    @property
    def link_dpc(self) -> Floats:
        """Each link's share of PC."""
        return self._of_pc.links

    @property
    def diic(self) -> Floats:
        """Each node's share of IIC."""
        return self._of_iic.nodes

    @property
    def link_diic(self) -> Floats:
        """Each link's share of IIC."""
        return self._of_iic.links

    @cached_property
    def critical(self) -> NDArray[np.bool_]:
        """Whether removing each node splits its group."""
        return np.asarray(self._graph.part("critical_nodes"))

    @cached_property
    def link_critical(self) -> NDArray[np.bool_]:
        """Whether removing each link splits its group."""
        return np.asarray(self._graph.part("critical_links"))

    @cached_property
    def group(self) -> NDArray[np.uint32]:
        """Each node's group, numbered from 1."""
        return np.asarray(self._graph.part("groups"))

    def __reduce__(self) -> NoReturn:
        refuse_pickling(self)

    @cached_property
    def _of_pc(self) -> _Losses:
        return _Losses(*self._graph.part("dpc"))

    @cached_property
    def _of_iic(self) -> _Losses:
        return _Losses(*self._graph.part("diic"))


@plain_signature
def importance(
    weights: ArrayLike,
    links: ArrayLike,
    lengths: ArrayLike,
    *,
    dispersal: float | None = None,
    probability: float = 0.5,
    threads: int | None = None,
) -> Importance:
    """Rank the nodes and links of any graph, such as that of Conefor's two files, by what their loss would cost.

    Parameters
    ----------
    weights
        Each node's weight, zero or more, such as a patch's area.
    links
        Pairs of indices into `weights`. A link goes both ways.
    lengths
        Each link's length, zero or more.
    dispersal, probability
        A move of the length `dispersal` has this probability, which falls exponentially with length.
    threads
        The most threads to use; by default one for each core.

    Examples
    --------
    >>> found = importance([10, 1, 10], [(0, 1), (1, 2)], [500, 500], dispersal=1000)
    >>> found.connector.round(1)
    array([ 0. , 30.4,  0. ])
    """
    ends = np.asarray(links) if np.size(links) else np.empty((0, 2), np.int64)
    if ends.ndim != 2 or ends.shape[1] != 2:
        raise ValueError(f"links must be pairs of indices into weights, but have shape {ends.shape}")
    if ends.dtype.kind not in "iu":
        raise TypeError(f"links must be integers, not {ends.dtype}")
    node_weights, link_lengths = floats("weights", weights), floats("lengths", lengths)
    if len(link_lengths) != len(ends):
        raise ValueError(f"there are {len(ends)} links, but {len(link_lengths)} lengths")
    if ends.size and not 0 <= ends.min() <= ends.max() < len(node_weights):
        span = f"from {ends.min()} to {ends.max()}"
        raise ValueError(f"links must be indices into the {len(node_weights)} weights, from 0, but go {span}")
    items = [
        in_memory("weights", "floats", node_weights),
        in_memory("links", "integers", ends.astype(np.uint64, order="C").ravel()),
        in_memory("lengths", "floats", link_lengths),
    ]
    options = {"dispersal": dispersal, "probability": probability, "threads": threads}
    return Importance(call("network", options, items).on_arrays(None, "graph"))


def floats(name: str, values: Any) -> Floats:
    array = np.asarray(values)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must be numbers, not {array.dtype}")
    if array.ndim != 1:
        raise ValueError(f"{name} must be a list of numbers, but have shape {array.shape}")
    if np.ma.is_masked(values):
        raise ValueError(f"some {name} are masked")
    return array.astype(np.float64)
