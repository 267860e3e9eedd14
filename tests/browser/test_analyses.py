"""Each kind of page shows the command's own values as it is played and dragged."""

import csv
import re

import numpy as np
import pytest
import rasterio
from playwright.sync_api import expect
from scipy import ndimage

SETTLE = "3 5 10\n10 15 20\n20 30 25\n40 22 10\n"
SPREAD = "7 4\n1 1\n2 1\n5 2\n7 7\n"
on_every_device = pytest.mark.parametrize("device", ["desktop", "phone"])


def value(shown, shape, row, col):
    return shown.hover(shape, row, col).split(": ")[1].replace(",", "")


def test_settle_plays_its_rounds(report):
    shown = report("settle", stdin=SETTLE)
    assert shown.numbers("#sentence") == [shown.answer[key] for key in ("rounds", "total_before", "total_after")]
    assert (shown.numbers("#status")[:2], value(shown, (3, 3), 2, 1)) == ([2, 2], "16")
    shown.keys("Home")
    assert value(shown, (3, 3), 2, 1) == "22"
    chart = shown.picture("chart")
    shown.page.keyboard.press("ArrowRight")
    assert (shown.numbers("#status"), value(shown, (3, 3), 2, 1)) == ([1, 2, 5], "20")
    assert re.search("Day.*countries", shown.text("#status"))
    assert shown.picture("chart") != chart
    shown.page.click("#play")
    expect(shown.page.locator("#status")).to_have_text(re.compile(r"Day 2\D+2\D+3 countries"))
    assert (shown.text("#play"), value(shown, (3, 3), 2, 1)) == ("Play", "16")
    shown.drag("#chart", 0.9, 0.01)
    assert value(shown, (3, 3), 2, 1) == "22"


@on_every_device
def test_each_round_has_the_regions_that_explain_prints(report, landbridge):
    values = np.random.default_rng(4).integers(0, 100, (5, 5))
    text = f"5 5 30\n{' '.join(map(str, values.flat))}\n"
    rounds = landbridge("settle", "--explain", stdin=text).stdout.split("\n\nDay ")[1:]
    shown = report("settle", stdin=text)
    shown.keys("Home")
    assert (len(rounds), shown.rows()) == (shown.answer["rounds"], [])
    assert len(rounds) > 2
    shown.tab_to("#map")
    for steps in rounds:
        shown.keys(".", *["ArrowUp"] * 4, *["ArrowLeft"] * 4)
        sums = re.findall(r"^  (\w+): (\d+) / (\d+) = (.*)", steps, re.MULTILINE)
        rows = shown.all_rows()
        assert [(row[0], row[1].replace(",", ""), *row[2:4]) for row in rows] == sums
        assert sum(int(row[4]) for row in rows) == shown.numbers("#status")[2] == int(steps.split()[2])

        # The top row, read by keyboard, has the old values and the letters of the drawing.
        for old, letter in re.findall(r"(\d+)([a-z]*)", steps.splitlines()[1]):
            said = shown.text("#detail")
            assert re.findall(r"Union (\w+)", said) == list(letter)
            assert (re.findall(r"Was (\d+)", said) or [shown.text("#cell").split(": ")[1]]) == [old]
            shown.keys("ArrowRight")


def test_settle_flags_the_changed_cells_of_a_contest_grid(report):
    shown = report("settle", stdin=SETTLE)

    def flags():
        return [shown.colour((3, 3), row - 0.47, col + 0.47)[:3] == [255, 96, 48] for row, col in np.ndindex(3, 3)]

    def values():
        return np.array([value(shown, (3, 3), *cell) for cell in np.ndindex(3, 3)])

    shown.keys("Home")
    before = values()
    assert not any(flags())
    shown.keys("ArrowRight")
    assert flags() == (values() != before).tolist()


@pytest.mark.parametrize("kind", ["int64", "float32", "float64"])
def test_settle_reaches_the_final_grid_and_comes_back(report, tmp_path, kind):
    values = (np.random.default_rng(1).uniform(-5, 5, (3, 4)) * (1e12 if kind == "int64" else 1)).astype(kind)
    np.save(tmp_path / "in.npy", values)
    shown = report("settle", "in.npy", "--max-diff", values.max() / 1.5, "--out", "out.npy")
    assert shown.answer["rounds"] > 0
    for key, expected in ("End", np.load(tmp_path / "out.npy")), ("Home", values):
        shown.page.keyboard.press(key)
        read = [value(shown, (3, 4), row, col) for row, col in np.ndindex(3, 4)]
        assert read == [str(cell) for cell in expected.flat]


def test_settle_says_when_it_skips_rounds(report, tmp_path):
    # Only a difference of 2 joins, so one pair after another evens out along the row.
    np.save(tmp_path / "in.npy", np.array([[2] + [0, 3] * 1500]))
    shown = report("settle", "in.npy", "--min-diff", 2, "--max-diff", 2)
    assert shown.answer["rounds"] == 3000
    assert re.search(r"2,000\D+3,000 rounds", shown.text("#notes"))
    shown.page.keyboard.press("End")
    assert re.search(r"Round 3,000\D+3,000\D+2 cells", shown.text("#status"))


def test_spread_grows_from_the_bottom_left(report):
    shown = report("spread", stdin=SPREAD)
    assert shown.text("#status") == f"Year {shown.answer['years']}: 1 civilisation"
    assert [row[2:] for row in shown.rows()] == [["1", "0", "3"], ["4", "2", "2"], ["7", "3", "1"]]
    assert shown.hover((7, 7), 6, 0).startswith("(1, 1): 0 steps")
    assert shown.hover((7, 7), 0, 5).startswith("(6, 7): 1 step")
    reached = shown.colour((7, 7), -0.3, 5.3)
    shown.drag("#slider", 0.99, 0.01)
    assert shown.text("#status") == "Year 0: 3 civilisations"
    assert shown.numbers("#more") == [1, 3, 33.3]
    assert shown.colour((7, 7), -0.3, 5.3) != reached


def test_civilisations_that_merge_take_one_colour(report):
    shown = report("spread", stdin=SPREAD)
    sources = [(6.3, 0.3), (5.3, 4.3), (0.3, 6.3)]
    assert len({tuple(shown.colour((7, 7), *source)) for source in sources}) == 1
    shown.keys("Home")
    assert len({tuple(shown.colour((7, 7), *source)) for source in sources}) == 3


@on_every_device
def test_the_table_of_links_follows_and_leads(report, tmp_path):
    np.save(tmp_path / "in.npy", np.random.default_rng(2).integers(0, 20, (30, 30)))
    shown = report("spread", "in.npy", "--select", 0, "--within", 4)
    assert re.search(rf"\b4 steps\D+{shown.answer['groups_within']} groups", shown.text("#status"))
    assert str(shown.answer["groups_within"]) in [row[-1] for row in shown.rows()]
    shown.keys("End")
    assert shown.rows()[-1][-1] == "1"

    # Several links close in the year of the second.
    shown.keys("Home")
    shown.page.press("#rows tr:nth-child(2) button", "Enter")
    assert shown.numbers("#status")[-1] == int(shown.chosen_row()[-1])
    shown.drawn()
    count_highlighted = """() => {
        const { data } = map.getContext("2d").getImageData(0, 0, map.width, map.height);
        return new Uint32Array(data.buffer).filter((word) => word === 0xffffe500).length;
    }"""
    assert shown.page.evaluate(count_highlighted) > 20

    shown.page.press("#headings th:nth-child(3) button", "Enter")
    assert int(shown.rows()[0][2]) == shown.answer["longest_link"]
    shown.page.locator("#search").press_sequentially("10")
    assert all("10" in row[:2] for row in shown.rows())
    assert shown.rows()


def test_a_map_shows_its_owners_only_on_request(report, tmp_path):
    (tmp_path / "in.csv").write_text("1,0,0,0,0,0,1\n0,0,0,0,0,0,0\n")
    shown = report("spread", "in.csv", "--select", 1)
    ground = shown.colour((2, 7), 1.3, 1.3)
    assert ground[:3] == [242, 242, 238]
    shown.page.get_by_label("Colour the ground").check()
    owned = shown.colour((2, 7), 1.3, 1.3)
    assert ground != owned == report("spread", "in.csv", "--select", 1, "--show-owners").colour((2, 7), 1.3, 1.3)


def test_spread_pages_its_links_and_starts_at_within(report, tmp_path):
    np.save(tmp_path / "in.npy", np.random.default_rng(2).integers(0, 40, (30, 30)))
    shown = report("spread", "in.npy", "--select", 0, "--metric", "straight", "--within", 4.2, "--links", "links.csv")
    assert shown.numbers("#status") == [4.2, shown.answer["groups_within"]]
    rows = shown.all_rows()
    with (tmp_path / "links.csv").open() as file:
        links = [[link[key] for key in ("from", "to", "length", "groups_left")] for link in csv.DictReader(file)]
    assert len(links) > 16
    np.testing.assert_allclose(np.array(rows, float), np.array(links, float), rtol=1e-5)


@pytest.mark.parametrize("connectivity", [4, 8])
def test_band_handles_connect_what_scipy_connects(report, tmp_path, connectivity):
    heights = np.random.default_rng(3).integers(0, 10, (12, 15))
    sites = [(0, 0), (11, 14), (0, 14), (11, 0), (6, 7), (5, 14), (6, 0)]
    heights[tuple(zip(*sites, strict=True))] = 5
    np.save(tmp_path / "in.npy", heights)
    cells = [f"--cell={row},{col}" for row, col in sites]
    shown = report("band", "in.npy", *cells, "--connectivity", connectivity)
    best = [shown.answer["low"], shown.answer["high"]]
    assert shown.numbers("#low-value") + shown.numbers("#high-value") == best
    for low, high in (0, 9), (0, 5), (1, 6), (2, 7), (3, 7), (4, 9), (5, 5), (6, 9):
        shown.page.fill("#low", str(low))
        shown.page.fill("#high", str(high))
        neighbours = ndimage.generate_binary_structure(2, connectivity // 4)
        labels = ndimage.label((low <= heights) & (heights <= high), neighbours)[0]
        assert [row[-1] == "yes" for row in shown.rows()] == [labels[site] == labels[0, 0] != 0 for site in sites]
    shown.page.click("#best")
    assert "All 7" in shown.text("#verdict")
    shown.page.press("#high", "ArrowLeft")
    assert shown.numbers("#high-value") == [best[1] - 1]
    assert "All" not in shown.text("#verdict")
    assert shown.numbers("#width") == [shown.answer["width"] - 1, shown.answer["width"]]
    assert shown.text("#cut-off").split(": ")[1] == ", ".join(row[0] for row in shown.rows() if row[-1] == "no")
    for end, height in ("low", 9), ("high", 1):
        shown.page.fill(f"#{end}", str(height))
        assert shown.numbers("#low-value") + shown.numbers("#high-value") == [height, height]


@on_every_device
def test_band_walks_the_route_in_moves_while_the_band_holds_it(report):
    shown = report("band", "--route", "route.csv", stdin="3\nP.K\n...\n...\n5 1 6\n4 9 4\n2 7 8\n")
    for moves, cell in enumerate(shown.table_file("route.csv")):
        assert shown.numbers("#status") == [moves, 8, float(cell["height"])]
        shown.keys("ArrowRight")
    on_the_route = (3, 3), 1.5, 0.5
    assert shown.colour(*on_the_route)[:3] == [176, 16, 48]
    shown.page.press("#high", "ArrowLeft")
    assert shown.colour(*on_the_route)[:3] != [176, 16, 48]


def test_under_the_highest_band_lies_water(report, tmp_path):
    (tmp_path / "in.csv").write_text("5,3,5\n0,0,0\n")
    shown = report("band", "in.csv", "--cell", "0,0", "--cell", "0,2", "--goal", "highest")
    assert re.search(r"pass\D+3\b", shown.text("#sentence"))
    (red, _, blue, _), (land_red, _, land_blue, _) = (shown.colour((2, 3), row + 0.3, 1.3) for row in (1, 0))
    assert (blue > red + 40, land_red > land_blue + 40) == (True, True)


def test_a_reduced_band_map_tells_what_the_engine_found(report, tmp_path):
    # The wall is in a column that the reduced map leaves out, so a flood of that map would cross it.
    heights = np.zeros((4, 5000), "int16")
    heights[:, 2500] = 9
    np.save(tmp_path / "in.npy", heights)
    shown = report("band", "in.npy", "--cell", "0,0", "--cell", "3,4999")
    assert "reduced" in shown.text("#notes")
    assert shown.text("#high-value") == "9"
    assert "All 2" in shown.text("#verdict")
    shown.page.press("#high", "ArrowLeft")
    assert (shown.text("#high-value"), [row[-1] for row in shown.rows()]) == ("8", ["yes", "no"])


def test_label_lists_and_hides_regions(report, tmp_path):
    (tmp_path / "in.csv").write_text("1,1,5,5\n2,1,5,9\n2,2,1,9\n")
    shown = report("label", "in.csv")
    assert shown.numbers("#status") == [shown.answer["regions"], 1]
    assert [row[:2] for row in shown.rows()] == [["1", "3"], ["2", "3"], ["3", "3"], ["4", "2"], ["5", "1"]]
    assert re.search(r"Row 1, column 3\D+9\D+region 4\D+2 cells", shown.hover((3, 4), 1, 3))
    small, large = shown.colour((3, 4), 1.3, 3.3), shown.colour((3, 4), 0.3, 0.3)
    shown.drag("#slider", 0.01, 0.99)
    assert shown.numbers("#status") == [3, 3]
    assert shown.colour((3, 4), 1.3, 3.3) != small
    assert shown.colour((3, 4), 0.3, 0.3) == large


@on_every_device
def test_label_ranks_by_area_on_the_globe(report, tmp_path):
    # Three cells near the pole are smaller than two near the equator.
    values = np.zeros((8, 3), "uint8")
    values[0] = values[7, :2] = 1
    place = {"crs": "EPSG:4326", "transform": rasterio.Affine(10, 0, 0, 0, -10, 80)}
    with rasterio.open(tmp_path / "in.tif", "w", height=8, width=3, count=1, dtype="uint8", **place) as file:
        file.write(values, 1)
    shown = report("label", "in.tif", "--select", 1, "--table", "t.csv")
    assert [row[:2] for row in shown.rows()] == [["2", "2"], ["1", "3"]]
    assert "Area (km²)" in shown.text("#headings")
    areas = [float(region["area"]) / 1e6 for region in reversed(shown.table_file("t.csv"))]
    assert [float(row[3].replace(",", "")) for row in shown.rows()] == pytest.approx(areas, rel=1e-5)
