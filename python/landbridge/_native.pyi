from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from landbridge._arrays import Cells

VERSION: str

def command(arguments: list[str]) -> int: ...
def label(
    cells: Cells,
    differences: tuple[float, float],
    select: list[tuple[float, float]] | None,
    min_cells: int,
    diagonal: bool,
    threads: int | None,
) -> tuple[NDArray[np.uint32], int]: ...
def settle(
    cells: Cells,
    differences: tuple[float, float],
    floor: bool | None,
    max_rounds: int | None,
    diagonal: bool,
    threads: int | None,
) -> tuple[int, bool, NDArray[Any], float, float]: ...
def place_sites(cells: Cells, sites: list[list[int]], snap: int) -> list[tuple[int, tuple[int, int]]]: ...

@final
class Band:
    def __new__(
        cls, cells: Cells, sites: list[tuple[int, int]], goal: int, diagonal: bool, threads: int | None
    ) -> Band: ...
    def ends(self) -> tuple[float, float, float]: ...
    def pass_cell(self) -> tuple[int, int] | None: ...
    def corridor(self) -> NDArray[np.bool_]: ...
    def route(self, cell_size: tuple[float, float], one_way: bool) -> NDArray[np.int64]: ...

@final
class Spread:
    def __new__(
        cls,
        cells: Cells,
        min_cells: int | None,
        metric: int,
        costs: Cells | None,
        cell_size: tuple[float, float],
        diagonal: bool | None,
        threads: int | None,
    ) -> Spread: ...
    def summary(self) -> tuple[int, int, int | None, float, float]: ...
    def source_values(self) -> list[int]: ...
    def lengths(self) -> NDArray[np.float64]: ...
    def links(self) -> NDArray[np.uint32]: ...
    def groups_within(self, length: float) -> NDArray[np.uint32]: ...
    def path(self, link: int) -> NDArray[np.int64]: ...
    def nearest(self) -> tuple[NDArray[np.uint32], NDArray[np.float64]]: ...
