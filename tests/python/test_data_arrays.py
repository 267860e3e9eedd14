"""The array functions read what a DataArray says, and give DataArrays back."""

import dask
import landbridge as lb
import landbridge.dask
import numpy as np
import pyproj
import pytest
import rioxarray
import xarray as xr
from landbridge import band, label, settle, spread
from numpy.testing import assert_array_equal

GRIDS = {
    "labels": lambda values: label(values).labels,
    "settled": lambda values: settle(values, 1, 2).values,
    "owner": lambda values: spread(values, cell_size=1).owner,
    "distance": lambda values: spread(values, cell_size=1).distance,
    "corridor": lambda values: band(values, [(0, 0), (2, 2)]).corridor,
}


@pytest.fixture
def grid():
    coords = {
        "y": ("y", [30.0, 20.0, 10.0], {"units": "m"}),
        "x": [1, 2, 3],
        "lon": (("y", "x"), np.arange(9.0).reshape(3, 3)),
        "spatial_ref": ((), 0, {"crs_wkt": pyproj.CRS(32612).to_wkt()}),
    }
    return xr.DataArray([[1, 0, 2], [0, 0, 2], [5, 3, 4]], coords, ("y", "x"), attrs={"units": "feet"})


@pytest.mark.parametrize("name", GRIDS)
@pytest.mark.parametrize("form", [xr.DataArray.copy, xr.DataArray.transpose, xr.DataArray.chunk])
def test_coordinates_are_kept(grid, name, form):
    values = form(grid)
    expected = xr.DataArray(GRIDS[name](values.values), values.coords, values.dims, name)
    xr.testing.assert_identical(GRIDS[name](values), expected)


def test_no_coordinates(grid):
    assert label(xr.DataArray(grid.values, dims=("a", "b"))).labels.dims == ("a", "b")


def test_later_changes_to_coordinates_are_not_seen(grid):
    found = spread(grid)
    grid.lon.values[:] = -1
    assert found.owner.lon.min() == 0


def test_second_arrays_are_matched_by_dimension(grid):
    assert_array_equal(label(grid, valid=(grid > 0).T).labels, label(grid, background=0).labels)
    assert_array_equal(spread(grid, cost=grid.T).lengths, spread(grid, cost=grid.values).lengths)


@pytest.mark.parametrize("name", ["valid", "barrier", "cost"])
def test_second_arrays_must_lie_in_the_same_place(grid, name):
    with pytest.raises(ValueError, match=f"{name}.*'y' coordinates"):
        spread(grid, **{name: (grid > 2).sortby("y")})


HOLLOW = [[50, 50, 50, 50, 50], [50, 10, -9999, 20, 40], [50, 50, 50, 50, 50]]


@pytest.mark.parametrize("attribute", ["_FillValue", "missing_value"])
@pytest.mark.parametrize("scale", [{}, {"scale_factor": 0.1, "add_offset": 100}])
def test_voids_and_scales_are_read_as_for_a_map(attribute, scale):
    dem = xr.DataArray(np.int16(HOLLOW), dims=("y", "x"), attrs={attribute: -9999} | scale)
    expected = [104, 104, 104] if scale else [40, 40, 40]
    for found in (lb.flood(dem), landbridge.dask.flood(dem.chunk(2))):
        assert found.level.values[1, [1, 3, 4]].tolist() == expected
        assert found.reached.values[1].tolist() == [True, True, False, True, True]
        assert not lb.Map.from_xarray(found.level).valid[1, 2]
    assert label(dem).count == int(landbridge.dask.label(dem.chunk(2)).count) == lb.Map.from_xarray(dem).label().answer
    assert band(dem, [(1, 1), (1, 3)]).width == lb.Map.from_xarray(dem).band(cells=[(1, 1), (1, 3)]).answer
    assert label(dem, nodata=10).labels.values[1, 1:3].tolist() == [0, 2]


def test_dask_refuses_a_scale_that_may_have_been_applied():
    floats = xr.DataArray(np.float32(HOLLOW), dims=("y", "x"), attrs={"scale_factor": 0.1})
    with pytest.raises(ValueError, match="apply or drop"):
        landbridge.dask.flood(floats.chunk(2))


@pytest.mark.parametrize("name", ["wall", "north", "modis", "world"])
@pytest.mark.parametrize("turn", [xr.DataArray.copy, xr.DataArray.transpose])
def test_coordinates_give_lengths_and_areas(faults, name, turn):
    cells = rioxarray.open_rasterio(faults / f"{name}.tif").squeeze()
    mask = xr.zeros_like(cells, bool)
    mask[0, 0] = mask[2, -2] = True
    if name == "world" and turn is xr.DataArray.transpose:
        with pytest.raises(ValueError, match="transpose it"):
            spread(turn(mask))
        return
    on_a_map = lb.Map.from_xarray(mask)
    for metric in (None, "cost"):
        expected = on_a_map.spread(select=1, metric=metric).answer
        assert spread(turn(mask), metric=metric).longest_link == pytest.approx(expected)
    assert lb.network(turn(mask)).weights.sum() == pytest.approx(on_a_map.network(select=1).summary["area"])
    assert spread(turn(mask)).owner.rio.crs == cells.rio.crs


def test_coordinates_that_cannot_be_measured_name_the_way_out():
    for x in ([0, 0.1, 0.2], [0, 5, 30]):
        mask = xr.DataArray([[True, False, True], [False] * 3], {"y": [0.1, 0], "x": x})
        with pytest.raises(ValueError, match="cell_size"):
            spread(mask)
        assert spread(mask, metric="steps").longest_link == spread(mask, cell_size=1).longest_link == 2
        assert label(mask).count == 2


def test_heights_in_feet_are_converted_for_a_climb():
    heights = xr.DataArray([[0, 60, 0], [0, 0, 0], [99, 99, 99]], {"y": [60, 30, 0], "x": [0, 30, 60]})
    heights = heights.rio.write_crs(32612)

    def route(unit):
        found = band(heights.assign_attrs(units=unit), [(0, 0), (0, 2), (0, 1)], climb=0.4, one_way=True)
        return found.route[1].tolist()

    assert (route("m"), route("ft")) == ([1, 1], [0, 1])


@pytest.mark.parametrize("chunks", [1, 3, (2, 12), 99])
def test_a_world_map_has_no_edge_in_memory_or_on_dask(rng, connectivity, chunks):
    world = xr.DataArray(rng.integers(0, 3, (7, 12)), {"lat": np.arange(7.0), "lon": np.arange(15, 360, 30)})
    world[3, [0, -1]] = 3
    options = {"connectivity": connectivity, "min_cells": 2}
    expected = lb.Map.from_xarray(world).label(**options).labels
    assert (expected != label(world.values, **options).labels).any()
    assert_array_equal(label(world, **options).labels, expected)
    chunked = world.copy(data=dask.array.from_array(world.values, chunks))
    assert_array_equal(landbridge.dask.label(chunked, **options).labels, expected)
