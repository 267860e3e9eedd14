"""Every form of array gives the same results, is not changed, and is not copied without need."""

import tracemalloc

import numpy as np
import pytest
from landbridge import band, label, settle, spread
from numpy.testing import assert_array_equal, assert_equal

VALUES = np.random.default_rng(0).integers(0, 6, (21, 70))
VALID = np.random.default_rng(1).random(VALUES.shape) < 0.9
VALID[0, 0] = VALID[-1, -1] = True


def analyse(values, **options):
    """What all four analyses find. Settled values count only where `VALID` holds."""
    settled = settle(values, 1, 2, rounding="floor", **options)
    grown = spread(values, select=1, cost=values, **options)
    found = band(values, [(0, 0), (20, 69)], **options)
    return [
        *label(values, max_diff=1, background=3, **options),
        *label(values, background=0, **options),
        *(settled.rounds, settled.total_after, np.asarray(settled.values)[VALID]),
        *(grown.lengths, grown.distance, found.low, found.high, found.corridor),
    ]


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


def record_field(array):
    records = np.zeros(array.shape, [("pad", "u1"), ("value", array.dtype)])
    records["value"] = array
    return records["value"]


LAYOUTS = {
    "plain": np.array,
    "fortran": np.asfortranarray,
    "strided": lambda array: array.repeat(2, 0).repeat(3, 1)[::2, ::3],
    "reversed": lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    "window": lambda array: np.pad(array, 3)[3:-3, 3:-3],
    "swapped": lambda array: array.astype(array.dtype.newbyteorder()),
    "misaligned": lambda array: np.frombuffer(b"." + array.tobytes(), array.dtype, offset=1).reshape(array.shape),
    "record field": record_field,
    "read-only": read_only,
    "matrix": lambda array: array.copy().view(np.matrix),
    "unmasked": np.ma.array,
    "lists": np.ndarray.tolist,
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", "?bBhHiIlLqQefd")
def test_types_and_layouts(dtype, layout):
    typed = VALUES.astype(dtype)
    values, valid = LAYOUTS[layout](typed), LAYOUTS[layout](VALID)
    assert_equal(analyse(values, valid=valid), analyse(typed.astype(int), valid=VALID))
    if typed.dtype.kind != "f":
        assert_array_equal(spread(values).owner, spread(typed).owner)
    assert_array_equal(values, typed)
    assert_array_equal(valid, VALID)


def test_memory_map(tmp_path):
    np.save(tmp_path / "values.npy", VALUES)
    assert_equal(analyse(np.load(tmp_path / "values.npy", mmap_mode="r")), analyse(VALUES))


def test_broadcast():
    values = np.broadcast_to(VALUES[0], VALUES.shape)
    assert_equal(analyse(values), analyse(values.copy()))


@pytest.mark.parametrize(
    ("values", "options"),
    [
        (np.ma.array(VALUES, mask=~VALID), {}),
        (np.ma.array(VALUES, mask=~VALID & (VALUES > 2)), {"valid": VALID | (VALUES > 2)}),
        (VALUES, {"valid": np.ma.array(VALUES >= 0, mask=~VALID)}),
        *((np.where(VALID, VALUES, hole), {}) for hole in (np.nan, np.inf, -np.inf)),
        *((np.where(VALID, VALUES, -9999).astype(dtype), {"nodata": -9999}) for dtype in "hefd"),
        *((np.where(VALID, VALUES, 0.1).astype(dtype), {"nodata": 0.1}) for dtype in "efd"),
    ],
)
def test_ways_to_be_invalid(values, options):
    assert_equal(analyse(values, **options), analyse(VALUES, valid=VALID))


@pytest.mark.parametrize("dtype", "efd")
def test_values_are_matched_in_the_arrays_precision(dtype):
    values = np.array([[0.1, 0.2]], dtype)
    assert label(values, select=0.1).labels.tolist() == label(values, background=0.2).labels.tolist() == [[1, 0]]


@pytest.mark.parametrize("dtype", "Bhqf")
@pytest.mark.parametrize("fill_value", [None, 9])
def test_settle_keeps_type_mask_and_fill_value(dtype, fill_value):
    values = np.ma.array([[2, 4, 9]], dtype, mask=[[0, 0, 1]], fill_value=fill_value)
    final = settle(values, 1, 9).values
    assert (final.dtype, final.tolist(), final.fill_value) == (values.dtype, [[3, 3, None]], values.fill_value)
    assert not np.shares_memory(final.mask, values.mask)


def test_any_byte_is_true():
    odd, plain = (VALUES * 51).astype("u1").view(bool), VALUES > 0
    valid = (VALID * (VALUES * 2 + 2)).astype("u1").view(bool)
    assert_equal(analyse(odd, valid=valid), analyse(plain, valid=VALID))
    assert_equal(analyse(np.ma.array(odd, mask=False), valid=valid), analyse(plain, valid=VALID))
    assert_array_equal(label(odd).labels, label(plain).labels)
    assert_array_equal(spread(odd).owner, spread(plain).owner)
    assert_array_equal(spread(~plain, barrier=odd).owner, spread(~plain, barrier=plain).owner)
    with pytest.raises(ValueError, match=r"no .*source"):
        spread(odd, nodata=True)


@pytest.mark.parametrize("values", [np.zeros((0, 0), bool), np.zeros((0, 3), int), np.zeros((3, 0)), [[]]])
def test_empty(values):
    labels, count = label(values)
    found = settle(values, 1, 2)
    assert (labels.shape, count, found.values.shape, found.rounds) == (np.shape(values), 0, np.shape(values), 0)
    with pytest.raises(ValueError, match=r"no .*source"):
        spread(values)
    with pytest.raises(ValueError, match="outside"):
        band(values, [(0, 0)])


def allocated_by_numpy(work):
    """NumPy reports its allocations to tracemalloc; the engine, which makes the results, does not."""
    work()
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", ["?", "u1", "i8", np.dtype("i2").newbyteorder()])
def test_contiguous_arrays_are_not_copied(order, dtype):
    values = np.full((400, 400), 2, dtype, order)
    valid = np.ones_like(values, bool)
    for work in (
        lambda: label(values, valid=valid),
        lambda: settle(values, 1, 2),
        lambda: spread(values, cost=values),
        lambda: band(values, [(0, 0), (9, 9)]),
    ):
        assert (allocated_by_numpy(work) > values.size / 2) == (not values.dtype.isnative)


@pytest.mark.parametrize("metric", ["steps", "straight", "cost"])
def test_results_outlive_changes_to_the_input(metric):
    def results(spoil):
        values, valid, cost, sites = VALUES.copy(), VALID.copy(), VALUES + 1.0, np.array([(0, 0), (20, 69)])
        grown = spread(values, metric=metric, cost=cost if metric == "cost" else None, valid=valid)
        found, settled, regions = band(values, sites, valid=valid), settle(values, 9, 9), label(values)
        assert not {"owner", "distance", "_nearest", "corridor", "route"} & {*vars(grown), *vars(found)}
        for array in (values, valid, cost, sites) if spoil else ():
            array[:] = 0
        lazy = [grown.owner, grown.distance, grown.links, grown.path(0), grown.linkage(), found.corridor, found.route]
        return [*lazy, settled.values, regions.labels]

    assert_equal(results(spoil=True), results(spoil=False))
