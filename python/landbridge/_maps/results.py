"""What the result of any analysis of a map does. `_analyses.py` adds the outputs of each."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from landbridge._frame import GridResult
from landbridge._maps.run import Run
from landbridge._warnings import warn


class MapResult:
    """What every analysis of a map gives. Its tables and grids are worked out when first asked for."""

    summary: dict[str, Any]
    """The object that the command prints with --json."""
    answer: float | None
    """The number that the command prints, or None if the places can never connect."""

    def __init__(self, run: Run) -> None:
        found = run.start()
        self.summary = json.loads(found.json())
        self.answer = found.answer()
        self._sentence = found.sentence()
        self._run = run
        if found.is_empty():
            warn(self._sentence)

    def explain(self) -> str:
        """Tell step by step how the answer comes about, as --explain does."""
        return self._run.found.explain()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._sentence}>"

    def _repr_png_(self) -> bytes:
        """A notebook shows the picture."""
        return self._run.found.picture()

    def _grid(self, option: str, attribute: str) -> GridResult:
        grid, has_map_values, known = self._run.found.grid(option)
        map, frame = self._run.found.map(), self._run.frame_of_the_result
        if known is not None and map.nodata() is not None and not np.array_equal(known, map.valid()):
            grid = np.where(known, grid, grid.dtype.type(map.nodata()))
        name = type(self).__name__.removeprefix("Map").lower() if attribute == "values" else attribute
        # Without the fill value and the scale, a DataArray that is saved would hold wrong values.
        dressed = frame.dress(grid, name, map.nodata() if has_map_values else None)
        if has_map_values and frame.dims and (scaling := map.scaling()):
            dressed.attrs["scale_factor"], dressed.attrs["add_offset"] = scaling
        return dressed

    def _to_map(self, grid: str, options: dict[str, str]) -> Any:
        if grid not in options:
            raise ValueError(f"grid must be {' or '.join(map(repr, options))}, not {grid!r}")
        run = self._run
        return run.map_class(run.found.grid_as_map(options[grid]), run.frame_of_the_result, run.inputs)

    def _write(self, arguments: dict[str, Any]) -> None:
        outputs = {option: path for option, path in arguments.items() if option != "self"}
        wanted = [(option, Path(path)) for option, path in outputs.items() if path is not None]
        if not wanted:
            raise TypeError(f"write() needs a file for one or more of {', '.join(outputs)}")
        self._run.found.write(wanted, self._run.inputs, self._run.threads)
