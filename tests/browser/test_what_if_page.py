"""The page of losses and gains says what the command's files say, on each device."""

import json

import numpy as np
import pytest

pytestmark = pytest.mark.parametrize("device", ["desktop", "phone"])

SHAPE = (21, 21)


def save_boxes(path, boxes):
    """Each box has a name, its first row and column, and those after its last."""

    def feature(name, top, left, bottom, right):
        ring = [[left, top], [right, top], [right, bottom], [left, bottom], [left, top]]
        ring = (np.array(ring) * [1, -1] + [0, SHAPE[0]]).tolist()
        return {"type": "Feature", "properties": {"name": name}, "geometry": {"type": "Polygon", "coordinates": [ring]}}

    path.write_text(json.dumps({"type": "FeatureCollection", "features": [feature(*box) for box in boxes]}))


@pytest.fixture
def woods(tmp_path):
    """A large wood, a small one beside it, and a road between them."""
    cover = np.full(SHAPE, 3)
    cover[2:19, 1:7] = cover[8:13, 15:20] = 1
    header = f"ncols {SHAPE[1]}\nnrows {SHAPE[0]}\nxllcorner 0\nyllcorner 0\ncellsize 1"
    np.savetxt(tmp_path / "cover.asc", cover, "%d", header=header, comments="")
    save_boxes(tmp_path / "road.geojson", [("road", 0, 10, 21, 11)])
    save_boxes(
        tmp_path / "parcels.geojson", [("<b>far</b>", 0, 18, 2, 20), ("near", 9, 7, 12, 9), ("off", 40, 40, 41, 41)]
    )
    road = ["--burn", "road.geojson", "--burn-cost", "+30"]
    return ["network", "--cost", "cover.asc", "--crs", "none", "--select", 1, "--dispersal", 20, *road]


def test_each_source_shows_its_loss(report, woods):
    shown = report(*woods, "--compare", "--table", "t.csv")
    rows = shown.table_file("t.csv")
    changes = {
        row["source"]: 100 * (float(row["connected_after"]) / float(row["connected_before"]) - 1) for row in rows
    }
    assert {row[0]: float(row[1]) for row in shown.rows()} == pytest.approx(changes, rel=5e-3)
    shown.hover(SHAPE, 10, 17)
    assert shown.numbers("#detail")[-1] == pytest.approx(changes["2"], rel=5e-3)
    red, green, _, _ = shown.colour(SHAPE, 12, 19)
    assert red > green + 100
    shown.click(SHAPE, 10, 17)
    assert shown.chosen_row()[0] == "2"


def test_candidates_and_places_come_with_the_best_first(report, woods, tmp_path):
    shown = report(*woods, "--add", "parcels.geojson", "--gains", "g.csv", "--restore", "r.npy", "--radius", 2)
    gains, savings = {row["name"]: float(row["dpc"]) for row in shown.table_file("g.csv")}, np.load(tmp_path / "r.npy")
    rows = shown.rows("rows-candidates")
    assert [row[0] for row in rows] == ["near", "<b>far</b>", "off"]
    assert [float(row[1]) for row in rows[:2]] == pytest.approx([gains["near"], gains["<b>far</b>"]], rel=5e-3)
    assert rows[2][1] == "off the map"
    _, saving, x, y = map(float, shown.rows("rows-places")[0])
    assert [saving, savings[int(SHAPE[0] - y), int(x)]] == pytest.approx([savings.max()] * 2, rel=5e-3)
    shown.hover(SHAPE, 10, 11)
    assert shown.numbers("#detail") == pytest.approx([savings[10, 11]], rel=5e-3)
