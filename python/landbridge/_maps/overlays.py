"""The sources on a map and the ground between them, which may come as other rasters."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from landbridge import _arguments, _native
from landbridge._arguments import Selection
from landbridge._arrays import is_data_array
from landbridge._maps import inputs
from landbridge._maps.arrays import map_of_data_array, parts_of


@dataclass(frozen=True)
class Overlays:
    """Reads what is laid over one map. A file is read within that map's bounds."""

    map: _native.Map
    threads: int | None

    def sources(
        self,
        select: Selection | str | None,
        sites: Any,
        cells: Any,
        snap: int,
        sources: Any,
        id: str | None,
        skip_invalid: bool,
    ) -> dict[str, Any]:
        is_vector = _native.is_vector(Path(sources)) if inputs.is_path(sources) else inputs.is_features(sources)
        if id is not None and not is_vector:
            raise ValueError("id names a field, so sources must be features; a raster's IDs are its values")
        return {
            "select": inputs.values("select", select),
            "sites": inputs.sites(sites, cells, snap, skip_invalid and sources is None),
            "layer": inputs.layer("sources", sources, id) if is_vector else None,
            "raster": None if is_vector or sources is None else self._raster("sources", sources),
            "has_ids": id is not None,
            "skip_invalid": bool(skip_invalid),
        }

    def ground(
        self,
        barrier: Selection | str | None,
        cost: Any,
        cost_table: Any,
        burn: Any,
        burn_cost: float | None,
        squeeze: bool,
        no_squeeze: bool,
    ) -> dict[str, Any]:
        return {
            "barrier": inputs.values("barrier", barrier),
            "costs": self._costs(cost, cost_table),
            "burn": None if burn is None else inputs.layer("burn", burn),
            "burn_cost": None if burn_cost is None else _arguments.length("burn_cost", burn_cost),
            "squeeze": bool(squeeze),
            "no_squeeze": bool(no_squeeze),
        }

    def _costs(self, cost: Any, cost_table: Any) -> Any:
        if cost is None:
            return None if cost_table is None else inputs.cost_table(cost_table)
        if cost_table is not None:
            raise ValueError("give cost or cost_table, not both")
        if inputs.is_path(cost):
            return self.map.read_cost_raster(Path(cost), _arguments.threads(self.threads))
        return self._raster("cost", cost)

    def _raster(self, name: str, raster: Any) -> _native.Map:
        """From a path, a Map, a DataArray or an array."""
        if inputs.is_path(raster):
            return self.map.open_companion(Path(raster), _arguments.threads(self.threads))
        if is_data_array(raster):
            return map_of_data_array(name, raster, ..., ...)[0]
        # Map stands above this module, so it is known by what it holds.
        held = getattr(raster, "_native", None)
        if isinstance(held, _native.Map):
            return held
        return _native.Map(parts_of(name, raster, None, None, None, None))
