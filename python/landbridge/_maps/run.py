"""One run of an analysis on a map, which can be pickled though the engine's state cannot."""

import warnings
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from landbridge import _native
from landbridge._frame import Frame


@dataclass
class Run:
    """The call holds all its inputs in memory, and results are the same bit for bit, so a copy can make it again."""

    call: _native.Call
    map: _native.Map
    threads: int | None
    frame: Frame
    inputs: list[Path]
    map_class: type
    """Map, which stands above this module."""
    _found: _native.AnalysisResult | None = field(default=None, repr=False)

    def start(self) -> _native.AnalysisResult:
        self._found = self.call.on_map(self.map)
        return self._found

    @property
    def found(self) -> _native.AnalysisResult:
        if self._found is not None:
            return self._found
        # The first run gave the warnings.
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return self.start()

    @property
    def frame_of_the_result(self) -> Frame:
        """A mask cuts the map."""
        placed = self.found.map().georeference()
        ((top, left), whole), ((row, col), shape) = self.map.georeference().window(), placed.window()
        return self.frame if shape == whole else self.frame.cut((row - top, col - left), shape, placed.transform())

    def __getstate__(self) -> dict[str, Any]:
        return vars(replace(self, _found=None))
