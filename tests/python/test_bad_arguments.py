"""Bad arguments raise ValueError or TypeError with the cause."""

from functools import partial

import numpy as np
import pytest
from landbridge import band, label, settle, spread

GRID = np.array([[1, 0, 2], [0, 0, 3]])
LABEL, SETTLE, SPREAD, BAND = ANALYSES = [
    label,
    partial(settle, min_diff=1, max_diff=2),
    spread,
    partial(band, sites=[(0, 0)]),
]


@pytest.mark.parametrize("analysis", ANALYSES)
@pytest.mark.parametrize(
    ("values", "options", "error", "cause"),
    [
        ([1, 2], {}, ValueError, r"2-D.*\(2,\)"),
        (GRID[None], {}, ValueError, "squeeze"),
        ([[1, 2], [3]], {}, ValueError, "rectangular"),
        (None, {}, TypeError, "not object"),
        ("heights.tif", {}, TypeError, "integers"),
        (GRID * 1j, {}, TypeError, "not complex"),
        (GRID.astype("m8[s]"), {}, TypeError, "not timedelta"),
        (np.broadcast_to(1, (10**5, 10**5)), {}, ValueError, "limit"),
        (GRID, {"connectivity": 2}, ValueError, "connectivity.*4 or 8"),
        (GRID, {"connectivity": np.ones((3, 3))}, ValueError, "connectivity.*4 or 8"),
        (GRID, {"threads": 0}, ValueError, "threads.* 1"),
        (GRID, {"threads": 1.5}, TypeError, "threads.*integer"),
        (GRID, {"valid": GRID}, TypeError, "valid.*boolean"),
        (GRID, {"valid": GRID.T > 0}, ValueError, r"valid.*\(3, 2\)"),
        (GRID, {"nodata": "0"}, TypeError, "nodata.*number"),
        (GRID, {"nodata": np.ma.masked}, TypeError, "nodata.*number"),
    ],
)
def test_common_arguments(analysis, values, options, error, cause):
    with pytest.raises(error, match=cause):
        analysis(values, **options)


@pytest.mark.parametrize(
    ("analysis", "options", "error", "cause"),
    [
        (LABEL, {"min_diff": 2}, ValueError, "min_diff.*max_diff"),
        (LABEL, {"max_diff": np.nan}, ValueError, "max_diff.*nan"),
        (LABEL, {"select": 1, "max_diff": 1}, ValueError, "select.*max_diff"),
        (LABEL, {"select": ["1"]}, TypeError, "select.*number"),
        (LABEL, {"select": [(3, 1)]}, ValueError, "low <= high"),
        (LABEL, {"select": [(1, 2, 3)]}, ValueError, r"\(low, high\)"),
        (LABEL, {"min_cells": -1}, ValueError, "min_cells"),
        (SETTLE, {"min_diff": -1}, ValueError, "min_diff.*-1"),
        (SETTLE, {"max_rounds": -1}, ValueError, "max_rounds"),
        (SETTLE, {"rounding": "up"}, ValueError, "rounding.*floor"),
        (SPREAD, {"metric": "euclidean"}, ValueError, "metric.*straight"),
        (SPREAD, {"cost": -GRID}, ValueError, "row 0, column 0"),
        (SPREAD, {"cost": GRID.T}, ValueError, "cost.*shape"),
        (SPREAD, {"cost": GRID, "metric": "straight"}, ValueError, "cost.*metric"),
        (SPREAD, {"cost": GRID, "metric": "steps"}, ValueError, "cost.*metric"),
        (SPREAD, {"cell_size": (30, -30)}, ValueError, "cell_size"),
        (SPREAD, {"min_cells": 2}, ValueError, "a mask"),
        (SPREAD, {"within": np.nan}, ValueError, "within.*zero"),
        (SPREAD, {"select": 9}, ValueError, "no .*source"),
        (BAND, {"goal": "widest"}, ValueError, "goal.*lowest"),
        (BAND, {"sites": []}, ValueError, "one or more"),
        (BAND, {"sites": (0, 0)}, ValueError, "pairs"),
        (BAND, {"sites": [(0, 0), (1,)]}, ValueError, "pairs"),
        (BAND, {"sites": [(0.5, 0)]}, TypeError, "sites.*integers"),
        (BAND, {"sites": [(0, 0), (-1, 0)]}, ValueError, "site 2 .* outside"),
        (BAND, {"sites": np.array([(0, 2**64 - 1)], "u8"), "snap": 1}, ValueError, "site 1 .* outside"),
        (BAND, {"nodata": 1}, ValueError, "site 1 .* nodata"),
        (BAND, {"nodata": 1, "skip_invalid": True}, ValueError, "no site"),
    ],
)
def test_own_arguments(analysis, options, error, cause):
    with pytest.raises(error, match=cause):
        analysis(GRID, **options)


def test_values_that_do_not_suit():
    with pytest.raises(TypeError, match="select"):
        spread(GRID / 2)
    with pytest.raises(ValueError, match="whole values"):
        SETTLE(GRID / 2, rounding="floor")


def test_arguments_of_a_result():
    found = spread(GRID)
    assert found.path(-1).tolist() == found.path(np.uint8(1)).tolist()
    with pytest.raises(IndexError, match="no link 2"):
        found.path(2)
    with pytest.raises(TypeError, match=r"link.*integer"):
        found.path(0.5)
    with pytest.raises(ValueError, match="within"):
        found.group_of(np.nan)
