# Most of Dask's functions have no annotations.
# mypy: allow-untyped-calls
"""`flood`, chunk by chunk: each tells how its border is joined, one task levels all borders, and each is flooded."""

from dataclasses import asdict, dataclass
from itertools import product
from operator import getitem
from typing import Any, NamedTuple

import dask.array as da
import numpy as np
from dask.base import tokenize
from dask.highlevelgraph import HighLevelGraph
from dask.typing import Key
from numpy.typing import NDArray

from landbridge._cells import Cells
from landbridge._dask_arrays import chunks_with_cells, lazy, lazy_mask, with_attributes_applied
from landbridge._dask_reread import Rereading
from landbridge._dask_tasks import Task, TaskRef
from landbridge._frame import Frame
from landbridge._help import plain_signature
from landbridge._keywords import Item, call, in_memory

Words = NDArray[np.uint64]


class LazyFlood(NamedTuple):
    """The levels of a flood, yet to be computed: Dask arrays with the input's chunks, or DataArrays of those."""

    level: Any
    """As in `landbridge.Flood`."""
    reached: Any
    """False for the invalid cells, and for those that they cut off from every start."""

    def __repr__(self) -> str:
        return f"LazyFlood(shape={self.level.shape}, dtype={self.level.dtype})"


@plain_signature
def flood(
    heights: Any,
    starts: Any = None,
    *,
    falling: bool = False,
    drain_voids: bool = False,
    connectivity: int = 8,
    nodata: float | None = None,
    valid: Any = None,
    threads: int | None = 1,
) -> LazyFlood:
    """Fill the depressions or flood from the starts, lazily. The result equals `landbridge.flood`'s, for any chunks.

    Each chunk is read twice and must be the same both times. Starts on invalid cells are left out. If no valid cell or
    no start is left, computing the result raises a ValueError.

    Parameters
    ----------
    heights
        A 2-D Dask array with any chunks, a DataArray, or anything else that `dask.array.asarray` takes.
    starts, valid
        Boolean arrays of any of those kinds, as in `landbridge.flood`. Their chunks need not match.
    threads
        The most threads for each task, or None for one for each core. Dask already runs tasks side by side.
    falling, drain_voids, connectivity, nodata
        As in `landbridge.flood`.

    Examples
    --------
    >>> import dask.array as da
    >>> heights = da.from_array([[9, 9, 9, 9],
    ...                          [9, 1, 2, 5],
    ...                          [9, 9, 9, 9]], chunks=2)
    >>> flood(heights).level.compute()[1].tolist()
    [9, 5, 5, 5]
    """
    frame = Frame.of(heights)
    heights, nodata, wraps = with_attributes_applied("heights", heights, nodata)
    rule = _Rule(bool(falling), bool(drain_voids), connectivity, nodata, threads, wraps)
    array = lazy("heights", heights)
    if 0 in array.shape:
        raise ValueError("the grid has no valid cell")
    inputs = [array, lazy_mask("starts", starts, array, frame), lazy_mask("valid", valid, array, frame)]
    # Flooding one cell raises now whatever the chunks would raise later, and gives the type of the levels.
    cell, start, mask = (None if given is None else np.ones((1, 1), given.dtype) for given in inputs)
    cells, _ = rule.take_step("survey", cell, start, mask)
    level_type = cells.as_given(np.empty((0, 0), cells.values.dtype), 0).dtype

    level, reached = _two_passes(array, inputs, rule, level_type)
    return LazyFlood(frame.dress(level, "level", nodata), frame.dress(reached, "reached"))


@dataclass(frozen=True)
class _Rule:
    """What every task knows."""

    falling: bool
    drain_voids: bool
    connectivity: int
    nodata: float | None
    threads: int | None
    wraps: bool
    """Whether the first column of the whole grid lies beside its last."""

    def take_step(self, step: str, heights: Any, starts: Any, valid: Any, *items: Item) -> tuple[Cells, Any]:
        cells = Cells.of("heights", heights, valid, self.nodata)
        if starts is not None:
            items = (*items, in_memory("starts", "raster", cells.mask_as_map("starts", starts)))
        return cells, call("flood", asdict(self), items).on_arrays(cells.as_numbers().as_map(), step).take()


def _words(name: str, words: Any) -> Item:
    # An array that came from another worker may be misaligned.
    return in_memory(name, "integers", np.require(words, np.uint64, ["A", "C"]))


def _survey(heights: Any, starts: Any, valid: Any, *, rule: _Rule) -> Words:
    return np.asarray(rule.take_step("survey", heights, starts, valid)[1])


def _join(surveys: list[Words], across: int, rule: _Rule) -> list[Words]:
    edges = np.cumsum([0, *map(len, surveys)])
    items = [_words("surveys", np.concatenate(surveys)), _words("edges", edges), _words("layout", [across, rule.wraps])]
    return list(call("flood", asdict(rule), items).on_arrays(None, "join").take())


def _finish(heights: Any, starts: Any, valid: Any, border: Words, rule: _Rule) -> tuple[NDArray[Any], NDArray[Any]]:
    cells, (level, reached) = rule.take_step("finish", heights, starts, valid, _words("border", border))
    return cells.as_given(level, heights), reached


def _two_passes(
    array: da.Array, inputs: list[da.Array | None], rule: _Rule, level_type: np.dtype[Any]
) -> list[da.Array]:
    """The levels, and which cells are reached."""
    token = tokenize(inputs, rule)
    # One list of words for each chunk, posing as an array so that Dask fuses reading and surveying into one task.
    surveys = da.map_blocks(
        _survey, *inputs, rule=rule, name=f"flood-survey-{token}", chunks=(1, 1), meta=np.empty((0, 0), object)
    )
    rows, cols = chunks_with_cells(array)
    chunks = list(product(rows, cols))
    joined = (f"flood-join-{token}",)
    tasks: dict[Key, Any] = {joined: (_join, [(surveys.name, *chunk) for chunk in chunks], len(cols), rule)}

    again = [None if given is None else Rereading(given, f"{place}-{token}") for place, given in enumerate(inputs)]
    for place, chunk in enumerate(chunks):
        border, both = (f"flood-border-{token}", *chunk), (f"flood-finish-{token}", *chunk)
        tasks[border] = Task(border, getitem, TaskRef(joined), place)
        parts = [None if given is None else given.chunk(chunk, border) for given in again]
        tasks[both] = Task(both, _finish, *parts, TaskRef(border), rule)
    for given in again:
        tasks |= {} if given is None else given.tasks
    shared = HighLevelGraph.from_collections(f"flood-finish-{token}", tasks, [surveys])

    def result(name: str, place: int, meta: Any) -> da.Array:
        picks: dict[Key, Any] = {}
        for row, col in product(range(array.numblocks[0]), range(array.numblocks[1])):
            key, both = (name, row, col), (f"flood-finish-{token}", row, col)
            if both in tasks:
                picks[key] = Task(key, getitem, TaskRef(both), place)
            else:
                picks[key] = Task(key, np.zeros, (array.chunks[0][row], array.chunks[1][col]), meta.dtype)
        graph = HighLevelGraph({**shared.layers, name: picks}, {**shared.dependencies, name: {f"flood-finish-{token}"}})
        return da.Array(graph, name, array.chunks, meta=meta)

    level = result(f"flood-level-{token}", 0, da.utils.meta_from_array(array, dtype=level_type))
    return [level, result(f"flood-reached-{token}", 1, np.empty((0, 0), np.bool_))]
