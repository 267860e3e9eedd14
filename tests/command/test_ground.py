"""What blocks a path, and what it crosses, by default."""

import csv
import json

import numpy as np
import pytest
import rasterio
from rasterio.transform import from_origin

pytestmark = pytest.mark.usefixtures("faults")
CORNERS = "--cell 0,0 --cell 8,8"
DIAGONAL = 8 * 30 * 2**0.5


@pytest.fixture
def summary(landbridge):
    def run(command, code=0):
        done = landbridge(*command.split(), "--json", code=code)
        assert "warning" not in done.stderr
        return json.loads(done.stdout)

    return run


@pytest.fixture
def raster(tmp_path):
    def write(name, values, nodata=None):
        values = np.array(values, np.float32)
        profile = {"count": 1, "dtype": values.dtype, "nodata": nodata, "crs": "EPSG:32612"}
        transform = from_origin(500_000, 4_100_000, 30, 30)
        with rasterio.open(tmp_path / name, "w", "GTiff", *values.shape[::-1], transform=transform, **profile) as file:
            file.write(values, 1)

    return write


def test_a_barrier_blocks_links_and_parts_patches(summary):
    assert summary("network wall.tif --select 1 --barrier 9")["groups"] == 2
    assert summary("spread wall.tif --select 1 --barrier 9", code=1)["groups"] == 2
    assert summary("spread wall.tif --select 1,2 --barrier 9", code=1)["sources"] == 2
    assert summary("spread wall.tif --select 1,2 --barrier 9 --squeeze")["sources"] == 1
    assert summary("spread wall.tif --select 1 --barrier 9 --metric straight")["groups"] == 1


@pytest.mark.parametrize(
    ("name", "flags", "length"),
    [("highway", "", 30344.56), ("highway", "--squeeze", 356.98), ("trail", "", DIAGONAL), ("river", "", DIAGONAL)],
)
def test_a_thin_road_is_paid_for_and_a_thin_trail_is_followed(summary, name, flags, length):
    found = summary(f"spread --cost {name}.tif {name}.tif {CORNERS} {flags}")
    assert found["longest_link"] == pytest.approx(length, abs=0.01)


def test_no_squeeze_closes_even_a_channel(summary, landbridge):
    assert summary(f"spread --cost river.tif river.tif {CORNERS} --no-squeeze", code=1)["groups"] == 2
    assert "--no-squeeze" in landbridge(*f"spread wall.tif {CORNERS} --squeeze --no-squeeze".split(), code=2).stderr


def test_a_map_is_measured_and_a_plain_grid_is_counted(landbridge, tmp_path):
    assert float(landbridge(*f"spread wall.tif {CORNERS}".split()).stdout) == pytest.approx(DIAGONAL)
    assert landbridge(*f"spread wall.tif {CORNERS} --metric steps".split()).stdout == "8\n"
    (tmp_path / "plain.csv").write_text("1,0,0,0,0,1\n0,9,0,0,0,0\n")
    assert landbridge("spread", "plain.csv", "--select", "1", "--barrier", "9").stdout == "2\n"


def test_nodata_between_patches_is_ground(summary):
    assert summary("network islands.tif --select 1")["landscape_area"] == 108_000
    assert summary("network islands.tif --select 1 --neighbours")["links"] == 1
    assert summary("spread islands.tif --select 1 --metric steps")["longest_link"] == 16
    assert summary("spread ones-on-nan.tif --select 1 --metric cost")["longest_link"] == 120
    assert summary("spread ones-on-nan.tif --select 1 --cost ones-on-nan.tif")["longest_link"] == 120
    assert summary("spread ones-on-nan.tif --select 1 --cost twos.tif")["longest_link"] == 240


def test_nodata_among_other_classes_blocks_unless_a_cost_raster_opens_it(summary, raster):
    raster("cover.tif", [[1, 2, np.nan, 2, 1]])
    assert summary("spread cover.tif --select 1 --metric cost", code=1)["groups"] == 2
    assert summary("spread cover.tif --select 1 --cost twos.tif")["longest_link"] == 240
    assert summary("spread cover.tif --cell 0,0 --cell 0,2 --cost twos.tif")["longest_link"] == 120


def test_straight_territories_reach_over_nodata(landbridge, raster, tmp_path):
    raster("cover.tif", [[1, 2, np.nan, np.nan, 2, 1]])
    landbridge("spread", "cover.tif", "--select", "1", "--out", "owner.tif", "--distance", "distance.tif")
    with rasterio.open(tmp_path / "owner.tif") as owner, rasterio.open(tmp_path / "distance.tif") as distance:
        assert owner.read(1, masked=True).tolist() == [[1, 1, 1, 2, 2, 2]]
        assert distance.read(1, masked=True).tolist() == [[0, 30, 60, 60, 30, 0]]


def test_habitat_keeps_the_cells_that_have_no_cost(summary):
    found = summary("network habitat.tif --select 1 --cost gaps.tif")
    assert (found["area"], found["sources"], found["groups"]) == (3600, 2, 1)


def test_a_negative_nodata_holds_for_costs_that_declare_none(summary, landbridge, raster):
    raster("cover.tif", [[1, 0, 1], [0, 0, 0]])
    raster("costs.tif", [[1, -9999, 1], [1, 1, 1]])
    command = "spread cover.tif --select 1 --cost costs.tif"
    assert summary(f"{command} --nodata -9999")["longest_link"] == pytest.approx(60 * 2**0.5)
    assert "-9999" in landbridge(*command.split(), code=2).stderr


def test_a_bridge_opens_nodata_and_barriers(summary, landbridge):
    bridge = "--sources parks.gpkg --burn bridge.gpkg --burn-cost 1"
    found = summary(f"spread --cost banks.tif {bridge}")
    assert found["longest_link"] == 210
    assert found["opened_cells"] == summary(f"network --cost banks.tif {bridge}")["opened_cells"] > 0
    assert summary(f"spread --cost plain.tif {bridge}")["opened_cells"] == 0


def test_weights_give_no_share_of_an_area(summary, landbridge):
    command = "network plain.tif --sources parks.gpkg --weight birds --dispersal 500"
    found = summary(command)
    assert (found["pc"], found["iic"]) == (None, None)
    assert summary(f"{command} --landscape-area 1e7")["pc"] == pytest.approx(found["eca"] ** 2 / 1e14)
    assert "--landscape-area" in landbridge(*f"{command} --landscape-area 5ha".split(), code=2).stderr


def test_links_reach_past_the_dispersal_distance(summary):
    assert summary("network plain.tif --sources parks.gpkg --dispersal 210 --probability 0.005")["links"] == 1


@pytest.mark.parametrize("analysis", ["spread", "network"])
def test_a_free_path_is_a_shortest_one(landbridge, tmp_path, analysis):
    landbridge(analysis, *"free.tif --cost free.tif --cell 1,0 --cell 1,2 --links l.csv".split())
    (link,) = csv.DictReader((tmp_path / "l.csv").open())
    assert (float(link["length"]), float(link["ground_length"])) == (0, 60)


def test_walls_on_real_resistances(landbridge, data, tmp_path):
    demo = data / "linkage-mapper"
    cores = ["--cost", demo / "lm_resistances.tif", "--sources", demo / "lm_cores.shp", "--id", "core_id"]
    forest = [data / "nlcd2011.tif", "--select", "41", "--cost-table", data / "nlcd-costs.csv", "--json"]
    for flags, total, patches in [([], 1170940.36, 2114), (["--squeeze"], 1161673.37, 2090)]:
        assert float(landbridge("spread", *cores, *flags).stdout) == pytest.approx(71431.487)
        landbridge("network", *cores, *flags, "--links", "links.csv")
        lengths = [float(link["length"]) for link in csv.DictReader((tmp_path / "links.csv").open())]
        assert (len(lengths), sum(lengths)) == (15, pytest.approx(total))
        assert json.loads(landbridge("spread", *forest, *flags).stdout)["sources"] == patches
