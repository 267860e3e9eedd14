"""`flood` and `peaks` on arrays, beside scikit-image and SciPy."""

import landbridge as lb
import numpy as np
import pytest
import xarray as xr
from scipy import ndimage
from skimage.morphology import local_maxima, reconstruction

TYPES = [
    "bool",
    "uint8",
    "int8",
    "uint16",
    "int16",
    "uint32",
    "int32",
    "uint64",
    "int64",
    "float16",
    "float32",
    "float64",
]


@pytest.mark.parametrize("kind", TYPES)
@pytest.mark.parametrize("connectivity", [4, 8])
@pytest.mark.parametrize("falling", [False, True])
def test_levels_are_a_reconstruction(kind, connectivity, falling):
    rng = np.random.default_rng(1)
    heights, starts = rng.integers(0, 6, (30, 70)).astype(kind).T, rng.random((70, 30)) < 0.01
    seed = np.where(starts, heights, heights.min() if falling else heights.max())
    around = ndimage.generate_binary_structure(2, connectivity // 4)
    expected = reconstruction(seed.astype(float), heights.astype(float), "dilation" if falling else "erosion", around)
    found = lb.flood(heights, starts, falling=falling, connectivity=connectivity)
    np.testing.assert_array_equal(found.level, expected.astype(kind), strict=True)
    assert found.reached.all()


def test_cells_that_are_never_reached_are_past_every_level():
    heights = np.ma.masked_equal([[1, 5, 2, -1, 3]], -1)
    starts = np.array([[True, False, False, False, False]])
    found = lb.flood(heights.astype("int16"), starts)
    assert found.level.tolist() == [[1, 5, 5, None, 32767]]
    assert found.reached.tolist() == [[True, True, True, False, False]]
    assert lb.flood(heights.astype(float), starts, falling=True).level[0, 4] == -np.inf


def test_a_data_array_keeps_its_coordinates():
    heights = xr.DataArray([[0, 4], [3, 1], [9, 9]], {"y": [30, 20, 10], "x": [0, 10]}, ("y", "x"))
    found = lb.flood(heights, (heights == 0).T, connectivity=4)
    assert (int(found.level.sel(x=10, y=20)), found.reached.dims) == (3, ("y", "x"))


def test_bad_starts_and_grids():
    heights = np.array([[1.0, np.nan]])
    with pytest.raises(ValueError, match=r"start.*valid"):
        lb.flood(heights, np.isnan(heights))
    with pytest.warns(UserWarning, match="1 of the starts"):
        lb.flood(heights, np.ones((1, 2), bool))
    with pytest.raises(TypeError, match=r"starts.*boolean"):
        lb.flood(heights, [(0, 0)])
    for analysis in lb.flood, lb.peaks:
        for grid in heights[:, 1:], heights[:0]:
            with pytest.raises(ValueError, match="no valid cell"):
                analysis(grid)
    with pytest.raises(ValueError, match="min_prominence"):
        lb.peaks(heights, min_prominence=-1)
    with pytest.raises(ValueError, match=r"level.*finite"):
        lb.Map.from_array(heights).flood(level=[1, np.nan])


@pytest.mark.parametrize("kind", ["uint8", "int64", "float32"])
def test_each_peak_joins_its_parent_at_its_saddle(kind):
    heights = np.random.default_rng(2).integers(0, 9, (25, 30)).astype(kind)
    eight = np.ones((3, 3))
    found = lb.peaks(heights)
    assert len(found) == ndimage.label(local_maxima(heights), eight)[1]
    assert found.prominence.dtype == (float if kind == "float32" else np.int64)
    assert (found.parent[0], found.saddles[0].tolist(), found.prominence[0]) == (-1, [-1, -1], 8)
    for summit, saddle, parent in zip(found.cells[1:], found.saddles[1:], found.parent[1:], strict=True):
        ends = tuple(np.transpose([summit, found.cells[parent]]))
        level = heights[tuple(saddle)]
        joined, apart = (ndimage.label(above, eight)[0][ends] for above in (heights >= level, heights > level))
        assert (joined[0] == joined[1], apart[0] == apart[1]) == (True, False)
    np.testing.assert_array_equal(lb.peaks(8 - heights, pits=True).saddles, found.saddles)
    np.testing.assert_array_equal(lb.peaks(heights, min_prominence=3).cells, found.cells[found.prominence >= 3])


def test_a_prominence_never_overflows():
    assert lb.peaks(np.array([[-(2**63), 2**63 - 1]])).prominence.tolist() == [2**64 - 1]


def test_a_map_gives_its_parts():
    coast = lb.Map.from_array([[0, 1, 4, -2, 6, -99, 3]], nodata=-99)
    found = coast.flood(cells=[(0, 0)], level=2)
    assert (found.answer, found.curve["volume"].tolist(), found.table["total_cells"].tolist()) == (2, [3], [2])
    assert coast.flood(cells=[(0, 0)]).table["outlet_x"].tolist() == [2]
    assert found.level[found.reached].tolist() == [0, 1, 4, 4, 6]
    assert found.level[0, 6] == -99
    np.testing.assert_array_equal(found.depth[0, :3], [2, 1, np.nan])
    assert coast.peaks().__geo_interface__["features"][0]["geometry"] == {"type": "Point", "coordinates": (4, 0)}


def test_a_climb_bends_the_route():
    heights = [[0, 5, 0], [0, 0, 0], [5, 5, 5]]
    band = {"sites": [(0, 0), (0, 2), (2, 2)], "one_way": True}
    assert lb.band(heights, **band).route[1].tolist() == [0, 1]
    assert lb.band(heights, **band, climb=1).route[1].tolist() == [1, 1]
