"""The one way from arrays to an analysis."""

from collections.abc import Iterable, Mapping
from typing import Any

from numpy.typing import ArrayLike

from landbridge import _arguments, _keywords, _native
from landbridge._cells import Cells
from landbridge._keywords import Item


def cells_of(name: str, values: ArrayLike, options: Mapping[str, Any]) -> Cells:
    return Cells.of(name, values, options.get("valid"), options.get("nodata"))


def run(
    analysis: str, cells: Cells, map: _native.Map, options: Mapping[str, Any], items: Iterable[Item] = ()
) -> _native.Parts:
    sites = options.get("sites")
    if sites is not None and not _arguments.is_path(sites) and not map.is_placed():
        raise ValueError("sites are (x, y), but the array has no coordinates here; give (row, col) pairs as `cells`")
    if cells.was_half and options.get("select") is not None:
        options = {**options, "select": cells.selection(options["select"])}
    return _keywords.call(analysis, options, items).on_arrays(map, None)
