"""What a DataArray's numbers stand for: their sign, scale and voids, and how much of that is applied already.

xarray and rioxarray move each attribute that they apply to `encoding`. They never apply a valid range, which stays in
stored numbers. Arithmetic, `where` and the like keep the attributes and drop the encoding.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Scaling = tuple[float, float]
_UNSCALED = (1.0, 0.0)
_MARKERS = ("_FillValue", "missing_value", "fill_value", "nodata")
_LIMITS = {"valid_min", "valid_max", "valid_range"}
# The range of the integers that are packed with a scale.
_MOST_STEPS = 2**16
# So many different stored numbers are not all multiples of one number by chance.
_MANY = 20


def decoded(array: Any, nodata: float | None) -> tuple[NDArray[Any], float | None, NDArray[np.bool_] | None]:
    """The real values, the one that marks a void, and which cells pass any other tests. `nodata` replaces those.

    The values are copied only if they must be changed.
    """
    array = with_its_sign(array)
    valid = None
    if nodata is None:
        nodata, valid = voids(array)
    values, (scale, offset) = array.values, scaling(array)
    if (scale, offset) == _UNSCALED or values.dtype == np.bool_:
        return values, nodata, valid
    real = values.astype(np.float64) * scale + offset
    if values.dtype.kind in "iu" and (digits := _decimals(scale, offset)) is not None:
        # A decimal scale is not exact in binary: 1234 × 0.1 should be 123.4.
        real = real.round(digits)
    if nodata is not None:
        real[values == nodata] = np.nan
    if valid is not None:
        real[~valid] = np.nan
    return real, None, None


def _decimals(*terms: float) -> int | None:
    return next((digits for digits in range(10) if all(round(term, digits) == term for term in terms)), None)


def is_plain(array: Any) -> bool:
    """Whether all that its attributes say of its numbers, if anything, is that one of them marks a void."""
    markers = {
        marker for name in (*_MARKERS, "nodatavals") for marker in _stored(array, name).tolist() if np.isfinite(marker)
    }
    is_scaled = _recorded(array, array.attrs) != _UNSCALED and _recorded(array, array.encoding) == _UNSCALED
    is_changed = is_scaled or _meant_type(array, array.attrs) is not None
    return len(markers) <= 1 and not is_changed and not array.attrs.keys() & _LIMITS


def is_in_doubt(array: Any) -> bool:
    """Whether only its cells can tell if its scale or its valid range applies to them."""
    says_something = _recorded(array, array.attrs) != _UNSCALED or bool(array.attrs.keys() & _LIMITS)
    return array.dtype.kind == "f" and _stored_type(array) is None and says_something


def with_its_sign(array: Any) -> Any:
    """The array with `_Unsigned` applied, by which netCDF keeps unsigned integers in a signed type or the reverse."""
    meant = _meant_type(array, array.attrs)
    if meant is None:
        return array
    if array.dtype.kind in "iu":
        return array.copy(data=array.values.astype(meant))
    # rioxarray's `masked=True` makes floats of the integers as they are stored.
    return array.copy(data=_wrapped(array.values, meant))


def scaling(array: Any) -> Scaling:
    """The scale and offset that are still to be applied."""
    if _applied(array) != _UNSCALED:
        return _UNSCALED
    recorded = _recorded(array, array.attrs)
    if recorded is None:
        raise ValueError("the array has a scale or an offset for each band, but no `band` to say which of them it is")
    return recorded


def voids(array: Any) -> tuple[float | None, NDArray[np.bool_] | None]:
    """The nodata value, and which cells pass the other tests that the attributes give, if they give any."""
    if array.dtype == np.bool_:
        return None, None
    markers = [marker for name in _MARKERS for marker in _stored(array, name).tolist()]
    markers += _of_its_band(array, _stored(array, "nodatavals")) or []
    markers = [marker for marker in dict.fromkeys(markers) if np.isfinite(marker)]
    limits = [_stored(array, name) for name in ("valid_min", "valid_max")]
    if (both := _stored(array, "valid_range")).size == 2:
        limits = [both[:1], both[1:]]
    if not markers and not any(limit.size for limit in limits):
        return None, None

    values = array.values
    applied = _applied(array)
    stored = values if applied == _UNSCALED else _unscaled(array, applied)
    valid = _within(array, stored, limits)
    if stored is not values and (is_marked := np.isin(stored, markers)).any():
        return None, ~is_marked if valid is None else valid & ~is_marked
    if markers[1:]:
        is_unmarked = ~np.isin(values, markers[1:])
        valid = is_unmarked if valid is None else valid & is_unmarked
    return (markers[0] if markers else None), valid


def _within(array: Any, stored: NDArray[Any], limits: list[NDArray[Any]]) -> NDArray[np.bool_] | None:
    """Which cells lie within the valid range, or None if there is none that applies to these numbers."""
    given = np.concatenate([limit for limit in limits if limit.size] or limits)
    if not given.size:
        return None
    values, stored_type = array.values, _stored_type(array)
    # Limits that are floats while the stored numbers are not are in real units. rioxarray makes floats of all.
    is_packed = stored_type is not None and stored_type.kind in "iu"
    if is_packed and given.dtype.kind == "f" and not ("rasterio_dtype" in array.encoding and _is_whole(given)):
        stored = values
    low, high = limits
    valid: NDArray[np.bool_] = np.ones(stored.shape, bool)
    if low.size:
        valid &= stored >= low.item(0)
    if high.size:
        valid &= stored <= high.item(0)
    may_be_decoded = stored is values and values.dtype.kind == "f" and stored_type is None
    if may_be_decoded and (not valid.any() or (given.dtype.kind != "f" and not _is_whole(values))):
        return None
    return valid


def _applied(array: Any) -> Scaling:
    """The scale and offset by which the cells have been decoded, as far as can be told."""
    encoded = _recorded(array, array.encoding) or _UNSCALED
    if encoded != _UNSCALED:
        return encoded
    recorded = _recorded(array, array.attrs) or _UNSCALED
    return recorded if recorded != _UNSCALED and _is_decoded_by_hand(array, recorded) else _UNSCALED


def _is_decoded_by_hand(array: Any, recorded: Scaling) -> bool:
    """Whether the cells are fractions that are just what this scale and offset make of integers."""
    stored_type = _stored_type(array)
    if array.dtype.kind != "f" or (stored_type is not None and stored_type.kind == "f") or _is_whole(array.values):
        return False
    scale, offset = recorded
    values = array.values[np.isfinite(array.values)]
    steps = (values.astype(np.float64) - offset) / scale
    whole = np.rint(steps)
    if abs(whole).max() > _MOST_STEPS or abs(steps - whole).max() > 0.05:
        return False
    # A mean of four stored numbers is a multiple of 0.01 too, but then of 25 of those.
    seen = np.flatnonzero(np.bincount((whole - whole.min()).astype(np.intp)))
    return bool(len(seen) < _MANY or np.gcd.reduce(seen) == 1)


def _unscaled(array: Any, applied: Scaling) -> NDArray[Any]:
    scale, offset = applied
    stored: NDArray[Any] = (array.values.astype(np.float64) - offset) / scale
    stored_type = _stored_type(array)
    return stored if stored_type is not None and stored_type.kind == "f" else np.rint(stored)


def _recorded(array: Any, record: Mapping[str, Any]) -> Scaling | None:
    """The scale and offset in the attributes or the encoding, or None if they depend on a band that is not known."""
    terms = []
    for for_each_band, for_all, default in [("scales", "scale_factor", 1.0), ("offsets", "add_offset", 0.0)]:
        term = _of_its_band(array, _numbers(record, for_each_band))
        if term is None:
            return None
        terms.append(float((term or _numbers(record, for_all).tolist() or [default])[0]))
    return terms[0], terms[1]


def _of_its_band(array: Any, numbers: NDArray[Any]) -> list[float] | None:
    """This band's number out of one for each, as a list that is empty if there are none."""
    if len(np.unique(numbers)) <= 1:
        return list(numbers[:1].tolist())
    band = array.coords["band"].values.tolist() if "band" in array.coords else None
    return [numbers.item(band - 1)] if isinstance(band, int) and 1 <= band <= len(numbers) else None


def _numbers(record: Mapping[str, Any], name: str) -> NDArray[Any]:
    numbers = np.ravel(record.get(name, []))
    return numbers if numbers.dtype.kind in "iuf" else np.empty(0)


def _stored(array: Any, name: str) -> NDArray[Any]:
    """An attribute that holds stored numbers, with `_Unsigned` applied."""
    numbers = _numbers(array.attrs, name)
    meant = _meant_type(array, array.attrs | array.encoding)
    if meant is None:
        return numbers
    return _wrapped(numbers, meant) if numbers.dtype.kind == "f" else numbers.astype(meant)


def _stored_type(array: Any) -> np.dtype[Any] | None:
    name = array.encoding.get("rasterio_dtype", array.encoding.get("dtype"))
    return None if name is None else np.dtype(name)


def _meant_type(array: Any, record: Mapping[str, Any]) -> np.dtype[Any] | None:
    kind = {"true": "u", "false": "i"}.get(str(record.get("_Unsigned")).lower())
    stored_type = array.dtype if array.dtype.kind in "iu" else _stored_type(array)
    if kind is None or stored_type is None or stored_type.kind not in "iu":
        return None
    return np.dtype(f"{kind}{stored_type.itemsize}")


def _wrapped(numbers: NDArray[Any], meant: np.dtype[Any]) -> NDArray[Any]:
    """Whole floats as a cast to an integer type would leave them."""
    span = np.iinfo(meant)
    count = float(span.max - span.min + 1)
    return np.where(numbers < span.min, numbers + count, np.where(numbers > span.max, numbers - count, numbers))


def _is_whole(values: NDArray[Any]) -> bool:
    return bool(np.array_equal(values, np.rint(values), equal_nan=True))
