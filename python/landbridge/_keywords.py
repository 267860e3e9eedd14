"""Keywords spelled as the command's flags, so that one parser checks both. What is in memory goes beside them."""

import math
import os
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, cast

from landbridge import _arguments, _geojson, _native
from landbridge._copied_maps import map_of_data_array, parts_of
from landbridge._frame import is_data_array
from landbridge._transform import crs_text

Item = tuple[str, str, str, Any]
"""An option, the path that stands for it, the form of what is in memory, and that."""


def in_memory(option: str, form: str, value: Any) -> Item:
    return option, option, form, value


def call(analysis: str, keywords: Mapping[str, Any], items: Iterable[Item] = ()) -> _native.Call:
    """Takes the keywords that are the analysis' options, and `threads`. It passes over any others."""
    spelling = _Spelling(analysis, keywords)
    threads = _arguments.threads(keywords.get("threads"))
    return _native.Call(analysis, spelling.flags, [*spelling.items, *items], threads)


def reading_flags(keywords: Mapping[str, Any]) -> list[str]:
    return _Spelling(None, keywords).flags


def run_on_files(analysis: str, keywords: dict[str, Any]) -> int:
    """The keywords that are no options name the raster and the outputs."""
    others = keywords.keys() - {"path", "threads", *_declared(analysis), *_declared(None)}
    wanted = [(option, Path(file)) for option, file in keywords.items() if option in others and file is not None]
    paths = _arguments.paths(keywords["path"])
    return cast(int, call(analysis, keywords).on_files(paths, reading_flags(keywords), wanted))


def files_named(analysis: str, keywords: Mapping[str, Any]) -> list[Path]:
    """The files behind the keywords of an analysis, which no output may then overwrite."""
    kinds = {"Sites", "Features", "Raster", "Sources", "CostTable"}
    return files_behind(*(keywords.get(name) for name, (_, kind, _) in _declared(analysis).items() if kind in kinds))


def files_behind(*given: Any) -> list[Path]:
    paths = [value.encoding.get("source") if is_data_array(value) else value for value in given]
    # Map stands above this module, so it is known by what it holds.
    of_maps = [path for value in given for path in getattr(value, "_files", [])]
    return [Path(path).absolute() for path in paths if _arguments.is_path(path)] + of_maps


@cache
def _declared(analysis: str | None) -> dict[str, tuple[str, str, str | None]]:
    """Each keyword's flag, kind and default."""
    return {name: (flag, kind, default) for name, flag, kind, default in _native.keywords(analysis)}


class _Spelling:
    """It has a method for each kind of value in crates/analyses/src/shared/keywords.rs, which gives the flag's text."""

    def __init__(self, analysis: str | None, keywords: Mapping[str, Any]) -> None:
        self.flags: list[str] = []
        self.items: list[Item] = []
        self._keywords = keywords
        for name, (flag, kind, default) in _declared(analysis).items():
            value = keywords.get(name, ...)
            if value is ... or (value is None and kind not in ("Nodata", "Crs")):
                continue
            if kind == "Flag":
                self.flags += [flag] if value else []
                continue
            text = getattr(self, f"_{kind.lower()}")(name, value)
            # A default is left out, since given as a flag it may conflict with another.
            is_default = text == default or (kind == "Number" and default is not None and float(text) == float(default))
            if text is not None and not is_default:
                self.flags.append(f"{'--sites' if kind == 'Cells' else flag}={text}")

    def _hold(self, option: str, form: str, value: Any) -> str:
        self.items.append(in_memory(option, form, value))
        return option

    def _count(self, name: str, value: Any) -> str:
        return str(min(_arguments.integer(name, value), 2**63 - 1))

    def _number(self, name: str, value: Any) -> str:
        return repr(_arguments.number(name, value))

    def _numbers(self, name: str, value: Any) -> str | None:
        is_list = isinstance(value, Iterable) and not isinstance(value, str) and getattr(value, "shape", 0) != ()
        return ",".join(self._number(name, number) for number in (value if is_list else [value])) or None

    def _text(self, name: str, value: Any) -> str:
        if not isinstance(value, str):
            raise TypeError(f"{name} must be a text, not {type(value).__name__}")
        return value

    def _choice(self, _: str, value: Any) -> str:
        return str(value)

    def _connectivity(self, _: str, value: Any) -> str:
        return str(value).removesuffix(".0")

    def _values(self, name: str, value: Any) -> str:
        # No valid cell is infinite, so that stands for an empty list.
        return ",".join(f"{low!r}..{high!r}" for low, high in _arguments.ranges(name, value)) or "inf"

    def _area(self, name: str, value: Any) -> str:
        return value if isinstance(value, str) else self._number(name, value)

    def _bounds(self, name: str, value: Any) -> str:
        return ",".join(self._number(name, edge) for edge in value)

    def _nodata(self, name: str, value: Any) -> str:
        return "none" if _arguments.none_for_its_name(value) is None else self._number(name, value)

    def _crs(self, _: str, value: Any) -> str:
        return crs_text(_arguments.none_for_its_name(value)) or "none"

    def _cells(self, name: str, value: Any) -> str:
        if self._keywords.get("sites") is not None:
            raise ValueError("give sites or cells, not both")
        return self._hold("sites", "cells", _arguments.cells(name, value))

    def _sites(self, name: str, value: Any) -> str:
        if _arguments.is_path(value):
            return os.fsdecode(value)
        if _geojson.is_features(value):
            return self._hold(name, "geojson", _geojson.text_and_system(value))
        points = _arguments.pairs(name, value, "(x, y)")
        if points.dtype.kind not in "iuf":
            raise TypeError(f"{name} must be a path, (x, y) pairs or have __geo_interface__, not {points.dtype}")
        return self._hold(name, "points", points.astype(float, order="C"))

    def _features(self, name: str, value: Any) -> str:
        if _arguments.is_path(value):
            return os.fsdecode(value)
        if not _geojson.is_features(value):
            raise TypeError(f"{name} must be a path or have __geo_interface__, but is a {type(value).__name__}")
        # pandas gives each feature its row number as an `id`, which as a name would be taken for the source's own ID.
        has_row_numbers = getattr(getattr(value, "index", None), "inferred_type", None) == "integer"
        is_id_named = any(isinstance(field, str) and field == "id" for field in self._keywords.values())
        return self._hold(name, "geojson", _geojson.text_and_system(value, has_row_numbers and not is_id_named))

    def _raster(self, name: str, value: Any) -> str:
        if _arguments.is_path(value):
            return os.fsdecode(value)
        if is_data_array(value):
            return self._hold(name, "raster", map_of_data_array(name, value, ..., ...)[0])
        raster = getattr(value, "_native", value)
        if not isinstance(raster, _native.Map):
            raster = _native.Map(parts_of(name, value, None, ..., None, None))
        return self._hold(name, "raster", raster)

    def _sources(self, name: str, value: Any) -> str:
        is_features = not _arguments.is_path(value) and _geojson.is_features(value)
        return self._features(name, value) if is_features else self._raster(name, value)

    def _costtable(self, name: str, value: Any) -> str:
        if _arguments.is_path(value):
            return os.fsdecode(value)
        if not hasattr(value, "items") or hasattr(value, "columns"):
            advice = '; try dict(zip(table["value"], table["cost"]))' if hasattr(value, "columns") else ""
            raise TypeError(f"{name} must be a path or a dict from value to cost, not {type(value).__name__}{advice}")
        rows = []
        for key, cost in value.items():
            real_cost = math.nan if cost is None else float(_arguments.number(f"a cost in {name}", cost))
            ranges = _arguments.ranges(f"a key of {name}", key if isinstance(key, str) else [key])
            rows += [(low, high, real_cost) for low, high in ranges]
        return self._hold(name, "costs", rows)
