# Most of Dask's functions have no annotations.
# mypy: allow-untyped-calls
"""`label`, chunk by chunk."""

import math
import sys
from functools import partial
from itertools import product
from operator import getitem
from typing import Any, NamedTuple

import dask.array as da
import numpy as np
from dask.base import tokenize
from dask.highlevelgraph import HighLevelGraph
from dask.typing import Key

from landbridge import _arguments, _dask_blocks
from landbridge._arguments import Selection
from landbridge._arrays.label import label as label_in_memory
from landbridge._dask_arrays import chunks_with_cells, lazy, lazy_mask, with_attributes_applied
from landbridge._dask_blocks import Rule
from landbridge._dask_reread import Rereading
from landbridge._dask_tasks import Task, TaskRef
from landbridge._frame import Frame
from landbridge._help import plain_signature


class LazyLabels(NamedTuple):
    """The regions of a grid, yet to be computed."""

    labels: Any
    """A Dask array with the input's chunks, or a DataArray that holds one if the input was a DataArray."""
    count: da.Array  # type: ignore[assignment]  # It hides tuple.count on purpose.
    """The number of regions, as a 0-D Dask array."""

    def __repr__(self) -> str:
        return f"LazyLabels(shape={self.labels.shape}, dtype={self.labels.dtype})"


@plain_signature
def label(
    values: Any,
    *,
    min_diff: float = 0,
    max_diff: float = 0,
    connectivity: int = 4,
    background: float | None = None,
    select: Selection | None = None,
    min_cells: int = 1,
    nodata: float | None = None,
    valid: Any = None,
    threads: int | None = 1,
) -> LazyLabels:
    """Find the regions chunk by chunk, lazily. The result equals `landbridge.label`'s, numbering included.

    Labels are uint32, or uint64 if the array has 2**32 cells or more. Each chunk is read twice and must be the same
    both times. Compute `labels` and `count` in one call, so that they share the first reading.

    Parameters
    ----------
    values
        A 2-D Dask array with any chunks, a DataArray, or anything else that `dask.array.asarray` takes.
    valid
        A boolean array of any of those kinds, True where a cell is data. Its chunks need not match.
    threads
        The most threads for each task, or None for one for each core. Dask already runs tasks side by side.
    min_diff, max_diff, connectivity, background, select, min_cells, nodata
        As in `landbridge.label`. `min_cells` counts whole regions, across chunks.

    Examples
    --------
    >>> import dask
    >>> import dask.array as da
    >>> values = da.from_array([[1, 0, 1, 0],
    ...                         [1, 1, 1, 0],
    ...                         [0, 0, 0, 1]], chunks=2)
    >>> found = label(values > 0)
    >>> found
    LazyLabels(shape=(3, 4), dtype=uint32)
    >>> labels, count = dask.compute(*found)
    >>> labels
    array([[1, 0, 1, 0],
           [1, 1, 1, 0],
           [0, 0, 0, 2]], dtype=uint32)
    >>> int(count)
    2
    """
    frame = Frame.of(values)
    values, nodata, wraps = with_attributes_applied("values", values, nodata)
    array = lazy("values", values)
    mask = lazy_mask("valid", valid, array, frame)
    options: dict[str, Any] = {
        "min_diff": min_diff,
        "max_diff": max_diff,
        "connectivity": connectivity,
        "background": background,
        "select": None if select is None else _arguments.ranges("select", select),
        "nodata": nodata,
        "threads": threads,
    }
    # Labelling one cell raises now whatever the chunks would raise later.
    one_valid = None if mask is None else np.ones((1, 1), mask.dtype)
    label_in_memory(np.zeros((1, 1), array.dtype), valid=one_valid, min_cells=min_cells, **options)
    min_cells = min(int(min_cells), sys.maxsize)

    dtype = np.dtype(np.uint32 if math.prod(array.shape) < 2**32 else np.uint64)
    if 0 in array.shape:
        labels, count = da.zeros(array.shape, dtype=dtype, chunks=array.chunks), da.zeros((), dtype=np.int64)
    else:
        rows, cols = chunks_with_cells(array)
        rule = Rule(options, min_cells, (rows[0], cols[0]), (rows[-1], cols[-1]), dtype, wraps)
        labels, count = _two_passes(array, mask, rule)
    return LazyLabels(frame.dress(labels, "labels"), count)


def _two_passes(array: da.Array, mask: da.Array | None, rule: Rule) -> tuple[da.Array, da.Array]:
    """The labels and their count."""
    token = tokenize(array, mask, rule)
    # One Python object for each chunk, posing as an array so that Dask fuses reading and labelling into one task.
    outlines = da.map_blocks(
        partial(_dask_blocks.outline, rule=rule),
        array,
        mask,
        name=f"label-outline-{token}",
        chunks=(1, 1),
        meta=np.empty((0, 0), object),
    )
    tree = _Tree(outlines, rule, chunks_with_cells(array), token)
    count_name, name = f"label-count-{token}", f"label-number-{token}"
    upward = {**tree.up, (count_name,): (_dask_blocks.total, tree.whole)}
    count = da.Array(HighLevelGraph.from_collections(count_name, upward, [outlines]), count_name, (), np.int64)

    values = Rereading(array, f"values-{token}")
    valid = None if mask is None else Rereading(mask, f"valid-{token}")
    tasks = dict(tree.down)
    for chunk in product(range(array.numblocks[0]), range(array.numblocks[1])):
        key, numbering = (name, *chunk), (tree.numbering_name, *chunk)
        if numbering in tree.down:
            inputs = values.chunk(chunk, numbering), None if valid is None else valid.chunk(chunk, numbering)
            tasks[key] = Task(key, _dask_blocks.number, *inputs, TaskRef(numbering), rule, chunk)
        else:
            tasks[key] = Task(key, np.zeros, (array.chunks[0][chunk[0]], array.chunks[1][chunk[1]]), rule.dtype)
    tasks |= values.tasks | ({} if valid is None else valid.tasks)
    graph = HighLevelGraph.from_collections(name, tasks, [count])  # type: ignore[list-item]
    return da.Array(graph, name, array.chunks, meta=np.empty((0, 0), rule.dtype)), count


class _Tree:
    """The tasks between the passes: `up` merges blocks 2 × 2 until one is left, and `down` hands the numbers back."""

    def __init__(self, outlines: da.Array, rule: Rule, positions: list[list[int]], token: str) -> None:
        self._rule, self._token = rule, token
        self.numbering_name = f"label-numbering-{token}"
        self.up: dict[Key, Any] = {}
        self.down: dict[Key, Any] = {}
        rows, cols = positions
        # A block is the keys of its outline and of its numbering.
        blocks: list[list[tuple[Key, Key]]]
        blocks = [[((outlines.name, row, col), (self.numbering_name, row, col)) for col in cols] for row in rows]
        level = 0
        while level == 0 or len(blocks) > 1 or len(blocks[0]) > 1:
            level += 1
            is_whole = len(blocks) <= 2 and len(blocks[0]) <= 2
            blocks = [
                [
                    self._parent([line[col : col + 2] for line in blocks[row : row + 2]], (level, row, col), is_whole)
                    for col in range(0, len(blocks[0]), 2)
                ]
                for row in range(0, len(blocks), 2)
            ]
        self.whole, numbering = blocks[0][0]
        self.down[numbering] = (_dask_blocks.begin, self.whole)

    def _parent(
        self, children: list[list[tuple[Key, Key]]], place: tuple[int, int, int], is_whole: bool
    ) -> tuple[Key, Key]:
        merged, outline, merger, numbering, shared = (
            (f"label-{step}-{self._token}", *place) for step in ("merge", "rim", "merger", "inherit", "share")
        )
        self.up[merged] = (
            partial(_dask_blocks.merge, self._rule, is_whole),
            [[key for key, _ in row] for row in children],
        )
        # Taken apart, so that the rim is freed as soon as the next level has used it.
        self.up[outline], self.up[merger] = (getitem, merged, 0), (getitem, merged, 1)
        self.down[shared] = (_dask_blocks.share, merger, numbering)
        for position, (_, child) in enumerate(child for row in children for child in row):
            self.down[child] = (getitem, shared, position)
        return outline, numbering
