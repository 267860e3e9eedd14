"""The page of current says what the command's files say, on each device."""

import numpy as np
import pytest

pytestmark = pytest.mark.parametrize("device", ["desktop", "phone"])

SHAPE = (21, 21)


@pytest.fixture
def gate(tmp_path):
    """A wall with one gap."""
    cost = np.ones(SHAPE)
    cost[:, 10] = 1000
    cost[4, 10] = 1
    np.save(tmp_path / "cost.npy", cost)
    return ["current", "--cost", "cost.npy", "--out", "current.npy"]


def test_the_gap_in_a_wall_is_the_first_pinch_point(report, gate, tmp_path):
    shown = report(
        *gate, "--cell", "15,2", "--cell", "15,18", "--cell", "19,15", "--links", "l.csv", "--table", "t.csv"
    )
    current = np.load(tmp_path / "current.npy")
    assert [float(text) for text in shown.rows()[0]] == pytest.approx([1, current[4, 10], 4, 10], rel=5e-3)
    for cell in [(4, 10), (9, 3), (20, 20)]:
        shown.hover(SHAPE, *cell)
        assert shown.numbers("#detail") == pytest.approx([current[cell]], rel=5e-3)
    links = {(link["from"], link["to"]): float(link["resistance"]) for link in shown.table_file("l.csv")}
    assert {(start, end): float(text) for start, end, text in shown.rows("rows-pairs")} == pytest.approx(
        links, rel=1e-3
    )
    sources = {source["source"]: float(source["current"]) for source in shown.table_file("t.csv")}
    assert {name: float(text) for name, text in shown.rows("rows-sources")} == pytest.approx(sources, rel=5e-3)

    def brightness(row, col):
        return sum(shown.colour(SHAPE, row + 0.4, col + 0.4)[:3])

    assert brightness(4, 10) > 2 * brightness(8, 6) > 100
    shown.page.locator("#slider").fill("3")
    assert shown.numbers("#more") == pytest.approx([np.sort(current[current < 1.999])[-5]], rel=0.2)
    assert brightness(4, 10) > 500 > 60 > brightness(8, 6)
    shown.tab_to("#rows button")
    shown.keys("Enter")
    assert shown.text("#cell").startswith("Row 4, column 10")


def test_a_window_can_be_seen_normalised(report, gate, tmp_path):
    shown = report(*gate, "--radius", 6, "--block", 3, "--normalised", "ratio.npy")
    current, ratio = np.load(tmp_path / "current.npy"), np.load(tmp_path / "ratio.npy")
    shown.hover(SHAPE, 15, 10)
    assert shown.numbers("#detail") == pytest.approx([current[15, 10], ratio[15, 10]], rel=5e-3)
    shown.page.get_by_label("Show the normalised current").check()
    red, _, blue, _ = shown.colour(SHAPE, 4.4, 10.4)
    assert (ratio[4, 10] > 2, red > blue + 40) == (True, True)
