"""The sources and the ground of `spread` and `network`, from plain arrays."""

import math
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from landbridge import _arguments, _cell_sizes, _native
from landbridge._arguments import Selection
from landbridge._arrays import Cells
from landbridge._cell_sizes import CellSize

_CELLS_AT_A_TIME = 1 << 14


@dataclass(frozen=True)
class Ground:
    """What lies between the sources, as the user gave it."""

    metric: str | None
    cost: ArrayLike | None
    barrier: ArrayLike | None
    squeeze: bool
    no_squeeze: bool
    cell_size: CellSize | None
    connectivity: int | None

    def chosen_metric(self, counts_steps: bool) -> str:
        """As on a map: with `counts_steps`, only costs change the default from steps."""
        asked = None if self.metric is None else _arguments.metric(self.metric)
        if self.cost is not None and asked not in (None, "cost"):
            raise ValueError(f'cost needs the cost metric, not metric="{asked}"')
        return _native.chosen_metric(asked, self.cost is not None, self.barrier is not None, counts_steps)


@dataclass(frozen=True)
class ArraySources:
    given: Any
    nodata: float | None
    cells: Cells
    """Numbers, or booleans whose patches are the sources."""
    threads: int | None

    @classmethod
    def of(
        cls, given: Any, select: Selection | None, nodata: float | None, valid: ArrayLike | None, threads: int | None
    ) -> "ArraySources":
        cells, threads = Cells.of("sources", given, valid, nodata), _arguments.threads(threads)
        if select is not None:
            cells = _selected(cells, select, threads)
        elif _is_a_mask(cells):
            cells = _as_mask(cells)
        elif nodata is None and cells.nodata == [0]:
            # In a raster of IDs, such as `label` writes, that fill value only says that a cell is no source.
            cells = replace(cells, nodata=[])
        if cells.values.dtype.kind == "f" and cells.values.size:
            kind = cells.values.dtype
            raise TypeError(f"sources must hold booleans or integers, not {kind}; say which with `select`")
        return cls(given, nodata, cells, threads)

    @property
    def numbered_type(self) -> np.dtype[Any] | None:
        return None if self.cells.is_boolean else self.cells.values.dtype

    @property
    def grid(self) -> Cells:
        return self.cells.as_numbers() if self.cells.nodata else self.cells

    def request(self, ground: Ground, min_cells: int, may_count_steps: bool) -> dict[str, Any]:
        min_cells = _arguments.count("min_cells", min_cells)
        if min_cells > 1 and not self.cells.is_boolean:
            raise ValueError("min_cells drops patches, so sources must be a mask")
        metric = ground.chosen_metric(may_count_steps and not _cell_sizes.is_placed(self.given, ground.cell_size))
        needs_lengths = metric != "steps" or not may_count_steps
        barrier = None if ground.barrier is None else self.cells.mask("barrier", ground.barrier)
        return {
            "is_numbered": not self.cells.is_boolean,
            "min_cells": min_cells,
            "metric": metric,
            "cost": None if ground.cost is None else self._costs(ground.cost),
            "is_own_cost": ground.cost is self.given,
            "barrier": None if barrier is None else Cells(barrier, None, [0], self.cells.frame),
            "squeeze": bool(ground.squeeze),
            "no_squeeze": bool(ground.no_squeeze),
            "georeference": _cell_sizes.georeference(
                self.given, self.cells.values.shape, ground.cell_size, needs_lengths
            ),
            "connectivity": None if ground.connectivity is None else _arguments.connectivity(ground.connectivity),
            "threads": self.threads,
        }

    def _costs(self, cost: ArrayLike) -> Cells:
        costs = Cells.of("cost", self.cells.frame.align(cost, "cost")).as_numbers()
        # No cost is negative, so a negative nodata value can only be meant for the costs too.
        if self.nodata is not None and (cost is self.given or (self.nodata < 0 and not costs.nodata)):
            costs = replace(costs, nodata=[costs.stored(self.nodata)])
        return costs


def _is_a_mask(cells: Cells) -> bool:
    """Whether its valid cells are all 0 or 1 or, as image libraries make a mask of bytes, 0 or 255."""
    if cells.is_boolean or not cells.values.size:
        return False
    if np.isfortran(cells.values):
        cells = replace(cells, values=cells.values.T, valid=None if cells.valid is None else cells.valid.T)
    values = cells.values
    # A few rows at a time, which takes no memory to speak of and ends early on a grid of numbers.
    step = max(1, _CELLS_AT_A_TIME // values.shape[1])
    blocks = [slice(first, first + step) for first in range(0, len(values), step)]

    def holds_only(on: int, rows: slice) -> bool:
        is_other, is_data = (values[rows] != 0) & (values[rows] != on), _data_in(cells, rows)
        return not np.any(is_other if is_data is None else is_other & is_data)

    return any(all(holds_only(on, rows) for rows in blocks) for on in ((1, 255) if values.dtype == np.uint8 else (1,)))


def _data_in(cells: Cells, rows: slice) -> NDArray[np.bool_] | None:
    """Which cells of some rows are valid, or None if all are."""
    values = cells.values[rows]
    tests = [values != nodata for nodata in cells.nodata]
    tests += [np.isfinite(values)] if values.dtype.kind == "f" else []
    tests += [] if cells.valid is None else [cells.valid[rows]]
    return reduce(np.logical_and, tests) if tests else None


def _as_mask(cells: Cells) -> Cells:
    is_on = cells.values.view(np.bool_) if cells.values.itemsize == 1 else cells.values != 0
    return replace(cells, values=is_on, valid=_data_in(cells, slice(None)), nodata=[])


def _selected(cells: Cells, select: Selection, threads: int | None) -> Cells:
    """A boolean grid of the selected cells, with the same invalid cells. The engine decides both, as for `label`."""

    def holding(ranges: list[tuple[float, float]]) -> NDArray[np.bool_]:
        return _native.label(cells.as_numbers(), (0, 0), ranges, 1, 4, threads)[0].astype(np.bool_)

    return replace(cells, values=holding(cells.selection(select)), valid=holding([(-math.inf, math.inf)]), nodata=[])
