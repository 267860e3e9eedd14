"""The tasks of `landbridge.dask.label`, in plain NumPy.

A *block* is a chunk, or up to 2 × 2 smaller blocks. Its *rim* is its cells that face another block, and a region is
*open* while it touches the rim. A block lists only its open regions. The others it just counts, by the row in which
they start, which is enough to number them in scan order. `outline` and `merge` go up the tree of blocks, and `share`
and `number` come down it.

Results are tuples of arrays because Dask can weigh those, and so spill them to disk.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from landbridge._arrays.label import Labels, label

Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]

TOP, BOTTOM, LEFT, RIGHT = range(4)
_EDGES: tuple[Any, ...] = (np.s_[0, :], np.s_[-1, :], np.s_[:, 0], np.s_[:, -1])


@dataclass(frozen=True)
class Rule:
    """What every task knows."""

    options: dict[str, Any]
    """The keywords of `label` that decide which neighbours join."""
    min_cells: int
    first_chunk: tuple[int, int]
    """The position of the first chunk that has cells."""
    last_chunk: tuple[int, int]
    dtype: np.dtype[Any]
    wraps: bool
    """Whether the first column of the whole raster lies beside its last."""

    def label(self, values: Any, valid: Any) -> Labels:
        return label(values, valid=valid, **self.options)

    def inner_sides(self, chunk: tuple[int, int]) -> list[int]:
        """The sides on which this chunk has a neighbour."""
        (row, col), (top, left), (bottom, right) = chunk, self.first_chunk, self.last_chunk
        has_neighbour = (row > top, row < bottom, col > left or self.wraps, col < right or self.wraps)
        return [side for side, inner in enumerate(has_neighbour) if inner]


class Side(NamedTuple):
    """The cells along one side of a block."""

    values: NDArray[Any]
    regions: Integers
    """Each cell's position among the open regions, or -1."""


class Outline(NamedTuple):
    """What a block tells its parent."""

    sides: dict[int, Side]
    starts: Integers
    """How many regions start in each row, leaving out the closed ones that are too small."""
    ranks: Integers
    """The place of each open region among those, from 0 and ascending."""
    sizes: Integers
    """The cells of each open region within the block, if `min_cells` needs them."""


class Merger(NamedTuple):
    """What a block remembers for the way down. Its *pieces* are its children's open regions, child after child."""

    starts: Integers
    """How many regions start in each (row, column of children)."""
    heights: list[int]
    """The rows in each row of children."""
    piece_ends: Integers
    """Where each child's pieces end."""
    ranks: Integers
    """The place of each piece among all that `starts` counts."""
    leaders: Integers
    """For each piece, the piece in which its region starts."""
    large: Flags
    """Whether the piece is a leader whose region has `min_cells` within the block."""
    open_pieces: Integers
    """The leader of each of the block's own open regions."""


class Numbering(NamedTuple):
    """What a block is told by its parent."""

    before: Integers
    """For each row, how many regions of the whole raster start before the block's first cell in it."""
    numbers: Integers
    """The final label of each open region."""
    owned: Flags
    """Whether each open region is kept and has its first cell in the block."""


class _Chunk:
    """A chunk labelled by itself. `sizes` and `kept` are indexed by label."""

    def __init__(self, values: Any, valid: Any, rule: Rule, position: tuple[int, int]) -> None:
        self.labels, count = rule.label(values, valid)
        self.edges = {side: self.labels[_EDGES[side]] for side in rule.inner_sides(position)}
        on_rim = np.zeros(count + 1, np.bool_)
        for edge in self.edges.values():
            on_rim[edge] = True
        self.sizes = np.bincount(self.labels.ravel()) if rule.min_cells > 1 else np.ones(count + 1, np.int64)
        self.kept = on_rim | (self.sizes >= rule.min_cells)
        self.kept[0] = on_rim[0] = False
        self.open = np.flatnonzero(on_rim)
        # Labels are in scan order, so the greatest so far is the number of regions that have started.
        self.started = np.concatenate([[0], np.maximum.accumulate(self.labels.max(axis=1))])


def outline(values: Any, valid: Any, *, rule: Rule, block_id: tuple[int, int]) -> Outline:
    """The first pass over a chunk."""
    chunk = _Chunk(values, valid, rule, block_id)
    kept_so_far = np.cumsum(chunk.kept)
    sides = {
        # A view would keep the whole chunk alive.
        side: Side(np.asarray(values)[_EDGES[side]].copy(), np.searchsorted(chunk.open, edge, "right") - 1)
        for side, edge in chunk.edges.items()
    }
    return Outline(sides, np.diff(kept_so_far[chunk.started]), kept_so_far[chunk.open] - 1, chunk.sizes[chunk.open])


def merge(rule: Rule, is_whole: bool, children: list[list[Outline]]) -> tuple[Outline, Merger]:
    """Joins up to 2 × 2 blocks into one."""
    flat = [child for row in children for child in row]
    piece_ends = np.cumsum([len(child.ranks) for child in flat])
    starts, ranks = _interleave(children)
    sides, seams = _sides_and_seams(children, piece_ends)
    if is_whole and rule.wraps:
        seams.append((sides.pop(RIGHT), sides.pop(LEFT)))

    # Named by their places in scan order, the least piece of a region is the one in which it starts.
    in_order = np.argsort(ranks)
    places = np.empty_like(in_order)
    places[in_order] = np.arange(len(ranks))
    links = np.hstack([np.empty((2, 0), np.int64), *(_links(rule, *seam) for seam in seams)])
    leaders = in_order[_least_connected(len(ranks), places[links])[places]]

    sizes = np.zeros(len(ranks), np.int64)
    np.add.at(sizes, leaders, np.concatenate([child.sizes for child in flat]))
    large = sizes >= max(rule.min_cells, 1)
    on_rim = np.zeros(len(ranks), np.bool_)
    for side in sides.values():
        on_rim[leaders[side.regions[side.regions >= 0]]] = True
    open_pieces = in_order[on_rim[in_order]]

    # The last entry turns -1 into -1.
    renamed = np.full(len(ranks) + 1, -1)
    renamed[open_pieces] = np.arange(len(open_pieces))
    renamed[:-1] = renamed[leaders]
    gone = np.sort(ranks[~(large | on_rim)])
    merged = Outline(
        {name: Side(side.values, renamed[side.regions]) for name, side in sides.items()},
        _without(starts.sum(axis=1), gone),
        ranks[open_pieces] - np.searchsorted(gone, ranks[open_pieces]),
        sizes[open_pieces],
    )
    heights = [len(row[0].starts) for row in children]
    return merged, Merger(starts, heights, piece_ends, ranks, leaders, large, open_pieces)


def total(whole: Outline) -> NDArray[np.int64]:
    """The number of regions, from the block that is the whole raster."""
    return np.asarray(whole.starts.sum(), np.int64)


def begin(whole: Outline) -> Numbering:
    """The numbering of the block that is the whole raster, which has no rim."""
    return Numbering(_sums_before(whole.starts), np.empty(0, np.int64), np.empty(0, np.bool_))


def share(merger: Merger, numbering: Numbering) -> list[Numbering]:
    """The numbering of each child of a block, row by row."""
    owned = merger.large.copy()
    owned[merger.open_pieces] = numbering.owned
    gone = np.sort(merger.ranks[~owned])
    starts = _without(merger.starts.ravel(), gone).reshape(merger.starts.shape)

    rows = np.searchsorted(np.cumsum(merger.starts.sum(axis=1)), merger.ranks, "right")
    outside = numbering.before - _sums_before(starts.sum(axis=1))
    numbers = np.where(owned, outside[rows] + merger.ranks - np.searchsorted(gone, merger.ranks) + 1, 0)
    numbers[merger.open_pieces] = numbering.numbers

    before = numbering.before[:, None] + np.cumsum(starts, axis=1) - starts
    befores = [column for band in np.split(before, np.cumsum(merger.heights)[:-1]) for column in band.T]
    cuts = merger.piece_ends[:-1]
    children = zip(befores, np.split(numbers[merger.leaders], cuts), np.split(owned, cuts), strict=True)
    return [Numbering(before.copy(), numbers.copy(), owned.copy()) for before, numbers, owned in children]


def number(values: Any, valid: Any, numbering: Numbering, rule: Rule, position: tuple[int, int]) -> NDArray[Any]:
    """The second pass over a chunk: its final labels."""
    chunk = _Chunk(values, valid, rule, position)
    if len(chunk.open) != len(numbering.numbers):
        raise ValueError(f"chunk {position} changed between its two readings; store or persist the array first")
    owned = chunk.kept
    owned[chunk.open] = numbering.owned
    numbers = np.cumsum(owned)
    numbers[1:] += np.repeat(numbering.before - numbers[chunk.started[:-1]], np.diff(chunk.started))
    numbers[~owned] = 0
    numbers[chunk.open] = numbering.numbers
    labels: NDArray[Any] = numbers.astype(rule.dtype)[chunk.labels]
    return labels


def _sums_before(counts: Integers) -> Integers:
    return np.cumsum(counts) - counts


def _without(counts: Integers, gone: Integers) -> Integers:
    """The lengths of consecutive runs, once the items at the sorted places `gone` are taken out."""
    return counts - np.diff(np.searchsorted(gone, np.cumsum(counts)), prepend=0)


def _interleave(children: list[list[Outline]]) -> tuple[Integers, Integers]:
    """Puts all the children's regions in one scan order: the `starts` and `ranks` of a `Merger`."""
    starts = np.vstack([np.column_stack([child.starts for child in row]) for row in children])
    before = _sums_before(starts.ravel()).reshape(starts.shape)
    ranks, top = [], 0
    for row in children:
        for col, child in enumerate(row):
            rows = np.searchsorted(np.cumsum(child.starts), child.ranks, "right")
            ranks.append(before[top + rows, col] + child.ranks - _sums_before(child.starts)[rows])
        top += len(row[0].starts)
    return starts, np.concatenate(ranks)


def _sides_and_seams(
    children: list[list[Outline]], piece_ends: Integers
) -> tuple[dict[int, Side], list[tuple[Side, Side]]]:
    """The merged block's sides, and the pairs of sides that face each other within it, with pieces for regions."""
    grid = np.arange(len(piece_ends)).reshape(len(children), -1)
    flat = [child for row in children for child in row]

    def joined(line: Integers, name: int) -> Side:
        parts = [(flat[child].sides[name], piece_ends[child] - len(flat[child].ranks)) for child in line]
        return Side(
            np.concatenate([side.values for side, _ in parts]),
            np.concatenate([np.where(side.regions < 0, -1, side.regions + first) for side, first in parts]),
        )

    lines = {name: grid[edge] for name, edge in enumerate(_EDGES)}
    sides = {name: joined(line, name) for name, line in lines.items() if name in flat[line[0]].sides}
    # Each seam runs the block's whole length, so it holds the diagonal links where four children meet.
    seams = [
        (joined(lines[near], far), joined(lines[far], near))
        for (near, far), length in zip(((TOP, BOTTOM), (LEFT, RIGHT)), grid.shape, strict=True)
        if length == 2
    ]
    return sides, seams


def _links(rule: Rule, one: Side, other: Side) -> Integers:
    """Pairs of pieces, as two rows, that connect all that joins across a seam."""
    pieces = np.stack([one.regions, other.regions])
    present = pieces >= 0
    labels, count = rule.label(np.stack([one.values, other.values]), present)
    labels, pieces = labels[present], pieces[present]
    member = np.empty(count + 1, np.int64)
    member[labels] = pieces
    return np.stack([pieces, member[labels]])


def _least_connected(count: int, links: Integers) -> Integers:
    """The least node that each node is connected to. Every two rounds at least halve the trees that have a link."""
    roots = np.arange(count)
    while (links := links[:, links[0] != links[1]]).size:
        np.minimum.at(roots, links.max(axis=0), links.min(axis=0))
        while not np.array_equal(above := roots[roots], roots):
            roots = above
        links = roots[links]
    return roots
