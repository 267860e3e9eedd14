"""Where a map's cells lie."""

import importlib
import re
import warnings
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

_ONLY_A_CODE = re.compile(r"\s*\+?init=(epsg:\d+)(\s+\+?(no_defs(=True)?|type=crs))*\s*", re.IGNORECASE)


class Transform(NamedTuple):
    """From a cell's corner to the map, in rasterio's order: x = a col + b row + c, and y = d col + e row + f."""

    a: float
    b: float
    c: float
    d: float
    e: float
    f: float

    @classmethod
    def from_gdal(cls, terms: Sequence[float]) -> "Transform":
        """From a GDAL geotransform."""
        c, a, b, f, d, e = terms
        return cls(a, b, c, d, e, f)

    def to_gdal(self) -> tuple[float, ...]:
        """As a GDAL geotransform."""
        return self.c, self.a, self.b, self.f, self.d, self.e


def as_transform(value: Any) -> Transform:
    """From an `Affine`, or from six numbers in its order."""
    if hasattr(value, "to_gdal"):
        return Transform.from_gdal(value.to_gdal())
    terms = [float(term) for term in value]
    if len(terms) != 6:
        raise ValueError(f"transform must be an Affine or its six numbers (a, b, c, d, e, f), not {value!r}")
    transform = Transform(*terms)
    # These two are the rotation in GDAL's order. In this order they would turn the map on its side.
    if transform.c == 0 and transform.e == 0:
        raise ValueError(f"the transform {value!r} seems to be in GDAL's order; use landbridge.Transform.from_gdal")
    return transform


def crs_text(crs: Any) -> str | None:
    """`EPSG:N` or WKT, from either of those, a code, a PROJ string or dict, or a CRS of pyproj or rasterio."""
    if crs is None:
        return None
    if isinstance(crs, Mapping) and not hasattr(crs, "to_wkt"):
        crs = " ".join(f"+{key}" if value is True else f"+{key}={value}" for key, value in crs.items())
    # pyproj keeps the text that it was given, and finds no code for a system from `+init=`.
    if only_a_code := _ONLY_A_CODE.fullmatch(str(getattr(crs, "srs", crs))):
        return only_a_code[1].upper()
    if isinstance(crs, str) and is_proj_string(crs):
        crs = through_pyproj(crs)
    if hasattr(crs, "to_wkt"):
        code = crs.to_epsg(100)
        return str(crs.to_wkt()) if code is None else f"EPSG:{code}"
    return crs if isinstance(crs, str) else f"EPSG:{crs}"


def is_proj_string(text: str) -> bool:
    return re.match(r"\s*(\+|proj=|init=)", text) is not None


def through_pyproj(given: str | dict[str, Any]) -> Any:
    """pyproj's CRS for a PROJ string, or for the attributes of a CF grid mapping."""
    try:
        pyproj = importlib.import_module("pyproj")
    except ImportError:
        raise ValueError(
            f"the coordinate system {given!r} needs pyproj to be read; install that, or give `crs` as EPSG:N or WKT"
        ) from None
    try:
        with warnings.catch_warnings():
            # This one is about the order of the axes after `+init=`, which plays no part here.
            warnings.simplefilter("ignore", FutureWarning)
            return pyproj.CRS(given) if isinstance(given, str) else pyproj.CRS.from_cf(given)
    except (pyproj.exceptions.CRSError, KeyError) as error:
        raise ValueError(f"the coordinate system {given!r} cannot be read: {error}") from None
