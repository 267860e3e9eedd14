"""What is given with a map: sites, lists of values and cost tables, from files or from memory."""

import json
import math
import os
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

from landbridge import _arguments, _native
from landbridge._frame import is_data_array
from landbridge._transform import crs_text, is_proj_string

PathLike = str | os.PathLike[str]


def is_path(value: object) -> bool:
    return isinstance(value, (str, os.PathLike))


def files(*given: Any) -> list[Path]:
    """The files behind some arguments, which no output may then overwrite."""
    paths = [value.encoding.get("source") if is_data_array(value) else value for value in given]
    return [Path(path).absolute() for path in paths if is_path(path)]


def values(name: str, given: _arguments.Selection | str | None) -> list[tuple[float, float]] | None:
    if given is None:
        return None
    return _native.parse_values(given) if isinstance(given, str) else _arguments.ranges(name, given)


def levels(given: Any) -> list[float]:
    if given is None:
        return []
    is_list = isinstance(given, Iterable) and not isinstance(given, str) and getattr(given, "shape", 0) != ()
    return [_arguments.number("level", level) for level in (given if is_list else [given])]


def sites(sites: Any, cells: Any, snap: int, skip_invalid: bool) -> dict[str, Any] | None:
    if sites is not None and cells is not None:
        raise ValueError("give sites or cells, not both")
    if sites is None and cells is None:
        if snap or skip_invalid:
            raise ValueError("snap and skip_invalid need sites or cells")
        return None
    listed = _native.Sites.of_cells(_arguments.cells("cells", cells)) if sites is None else _sites(sites)
    return {"list": listed, "snap": _arguments.count("snap", snap), "skip_invalid": bool(skip_invalid)}


def _sites(given: Any) -> _native.Sites:
    if is_path(given):
        return _native.Sites.read(Path(given))
    if is_features(given):
        return _native.Sites.of_geojson(*_geojson(given))
    points = _arguments.pairs("sites", given, "(x, y)")
    if points.dtype.kind not in "iuf":
        raise TypeError(f"sites must be a path, (x, y) pairs of numbers or have __geo_interface__, not {points.dtype}")
    return _native.Sites.of_points(points.astype(float, order="C"))


def _system_of(sites: Any) -> str | None:
    # Fiona has an empty system where there is none.
    crs = getattr(sites, "crs", None) or None
    text = crs_text(crs)
    # pyproj rewrites WKT but keeps what it was given, by which a map knows a system of its own that has no code.
    given = str(getattr(crs, "srs", ""))
    if text is not None and text.endswith("]") and given.endswith("]"):
        return given
    return text


def area(name: str, given: float | str | None) -> str | None:
    """As the command takes it."""
    return given if given is None or isinstance(given, str) else str(_arguments.length(name, given))


def size(min_cells: int, min_area: float | str | None) -> dict[str, Any]:
    return {"min_area": area("min_area", min_area), "min_cells": _arguments.count("min_cells", min_cells)}


def layer(name: str, given: Any, field: str | None = None) -> _native.Layer:
    if is_path(given):
        return _native.Layer.read(Path(given), field)
    if not is_features(given):
        raise TypeError(f"{name} must be a path or have __geo_interface__, but is a {type(given).__name__}")
    # pandas gives each feature its row number as an `id`, which as a name would be taken for the source's own ID.
    has_row_numbers = getattr(getattr(given, "index", None), "inferred_type", None) == "integer"
    text, system = _geojson(given, without_ids=has_row_numbers and field != "id")
    return _native.Layer.of_geojson(name, text, system, field)


def is_features(given: Any) -> bool:
    """Whether it is GeoJSON, has that interface, or is a list of things that have, among which may be None."""
    if _is_geojson(given):
        return True
    if not isinstance(given, Collection) or getattr(given, "shape", 0) == ():
        return False
    return _is_geojson(next((part for part in given if part is not None), None))


def _is_geojson(given: Any) -> bool:
    # The class is asked first, since a GeoDataFrame builds all its features for this attribute.
    return (
        isinstance(given, Mapping) or hasattr(type(given), "__geo_interface__") or hasattr(given, "__geo_interface__")
    )


def _geojson(given: Any, without_ids: bool = False) -> tuple[str, str | None]:
    """The text and its coordinate system."""

    def plain(value: Any) -> Any:
        return value.tolist() if hasattr(value, "tolist") else str(value)

    if _is_geojson(given):
        whole = _tree(given)
    else:
        whole = {"type": "FeatureCollection", "features": [_feature(part) for part in given]}
    if without_ids:
        whole = whole | {"features": [part | {"id": None} for part in whole["features"]]}
    text = json.dumps(whole, default=plain)
    if "NaN" in text or "Infinity" in text:
        # JSON has neither. NaN is what pandas makes of a missing value, and a file's infinity is read as one too.
        text = json.dumps(json.loads(text, parse_constant=lambda _: None))
    return text, _system_of(given) or _system_in(whole)


def _tree(given: Any) -> Any:
    """Plain GeoJSON, which has no LinearRing."""
    tree = getattr(given, "__geo_interface__", given)
    if not isinstance(tree, Mapping):
        return tree
    kind = tree.get("type")
    if kind == "LinearRing":
        return {**tree, "type": "LineString"}
    if kind == "Feature":
        return {**tree, "geometry": _tree(tree.get("geometry"))}
    for member, convert in [("features", _feature), ("geometries", _tree)]:
        if isinstance(tree.get(member), (list, tuple)):
            return {**tree, member: [convert(part) for part in tree[member]]}
    return tree if isinstance(tree, dict) else dict(tree)


def _feature(given: Any) -> Any:
    """None is a feature with no shape, so that the rest keep their numbers."""
    tree = _tree(given)
    is_feature = isinstance(tree, dict) and str(tree.get("type")).lower() == "feature"
    return tree if is_feature else {"type": "Feature", "properties": {}, "geometry": tree}


def _system_in(tree: Any) -> str | None:
    """The system of a `crs` member, where it has a form that a GeoJSON file's cannot."""
    crs = tree.get("crs") if isinstance(tree, dict) else None
    if isinstance(crs, dict) and "properties" in crs:
        name = (crs["properties"] or {}).get("name")
        return crs_text(name) if isinstance(name, str) and is_proj_string(name) else None
    return crs_text(crs or None)


def cost_table(given: PathLike | Mapping[Any, float | None]) -> tuple[str, list[tuple[float, float, float]]]:
    """What messages call the table, and its rows."""
    if isinstance(given, (str, os.PathLike)):
        return os.fspath(given), _native.read_cost_table(Path(given))
    if not hasattr(given, "items") or hasattr(given, "columns"):
        advice = '; try dict(zip(table["value"], table["cost"]))' if hasattr(given, "columns") else ""
        raise TypeError(f"cost_table must be a path or a dict from value to cost, not {type(given).__name__}{advice}")
    rows = []
    for value, cost in given.items():
        real_cost = math.nan if cost is None else float(_arguments.number("a cost in cost_table", cost))
        ranges = values("a key of cost_table", value if isinstance(value, str) else [value]) or []
        rows += [(low, high, real_cost) for low, high in ranges]
    return "cost_table", rows


def none_for_its_name(value: Any) -> Any:
    """The command's `none` is Python's None."""
    return None if isinstance(value, str) and value.lower() == "none" else value


def label_options(
    min_diff: float,
    max_diff: float,
    select: _arguments.Selection | str | None,
    min_cells: int,
    min_area: float | str | None,
    connectivity: int,
) -> dict[str, Any]:
    return {
        "differences": _arguments.differences(min_diff, max_diff),
        "select": values("select", select),
        "size": size(min_cells, min_area),
        "connectivity": _arguments.connectivity(connectivity),
    }
