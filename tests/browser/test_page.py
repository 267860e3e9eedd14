"""What every page must do: move, fit, keep names as text and cope with odd grids."""

import csv

import numpy as np
import pytest
from playwright.sync_api import expect

NAMES = ["</script><script>document.write(1)</script>", "<!--<script>", "a\u2028b", '<img src=x>&amp;"\\{data}']


def test_the_map_zooms_and_pans(report, tmp_path):
    np.save(tmp_path / "in.npy", np.arange(61 * 61).reshape(61, 61))
    shown = report("label", "in.npy")

    def beside_the_middle():
        return shown.hover((61, 61), 30, 42).split(":")[0]

    assert beside_the_middle() == "Row 30, column 42"
    shown.page.click("#zoom-in")
    assert beside_the_middle() == "Row 30, column 36"
    shown.page.mouse.move(0, 0)
    shown.page.keyboard.press("+")
    assert beside_the_middle() == "Row 30, column 33"
    shown.drag("#map", 0.5, 0.01)
    assert beside_the_middle() > "Row 30, column 39"
    shown.page.keyboard.press("0")
    assert beside_the_middle() == "Row 30, column 42"
    whole = shown.picture()
    shown.page.mouse.wheel(0, -240)
    expect(shown.page.locator("#map")).to_have_class("zoomed")
    assert shown.picture() != whole
    assert beside_the_middle() == "Row 30, column 42"


def test_space_plays_and_pauses(report):
    shown = report("spread", stdin="60 2\n1 1\n60 60\n")
    shown.page.keyboard.press("Space")
    expect(shown.page.locator("#status")).to_contain_text("2 civilisations")
    shown.page.keyboard.press("Space")
    paused = shown.picture()
    shown.page.wait_for_timeout(300)
    assert (shown.text("#play"), shown.picture()) == ("Play", paused)


@pytest.mark.parametrize("command", ["band", "spread", "network"])
def test_names_stay_text_and_fit_a_dark_phone(report, tmp_path, command):
    file_name = "&lt;b&gt; '{script}' " + "w" * 80 + ".npy"
    np.save(tmp_path / file_name, np.zeros((4, 4), "uint8"))
    with (tmp_path / "sites.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("name", "row", "col"), *((name, at, at) for at, name in enumerate(NAMES))])
    shown = report(command, file_name, "--sites", "sites.csv")
    assert shown.text("#name") == file_name
    assert set(NAMES) <= {text for row in shown.rows() for text in row}
    assert (shown.page.locator("script").count(), shown.page.locator("img").count()) == (2, 0)

    light = shown.picture("chart")
    shown.page.emulate_media(color_scheme="dark")
    assert shown.picture("chart") != light
    shown.page.set_viewport_size({"width": 320, "height": 700})
    assert shown.page.evaluate("document.documentElement.scrollWidth") == 320


def test_huge_integers_are_marked_and_bands_stay_exact(report, tmp_path):
    np.save(tmp_path / "in.npy", np.array([[2**63 + 1, 2**63 + 3, 2**63 + 2]], "uint64"))
    shown = report("band", "in.npy", "--cell", "0,0", "--cell", "0,2")
    assert "≈9.22337203685478e+18" in shown.hover((1, 3), 0, 1)
    assert [int(shown.text(f"#{end}-value").replace(",", "")) for end in ("low", "high")] == [2**63 + 1, 2**63 + 3]
    shown.page.press("#high", "ArrowLeft")
    assert [row[-1] for row in shown.rows()] == ["yes", "no"]
    assert "borders" in report("settle", "in.npy", "--max-diff", 1).text("#notes")


@pytest.mark.parametrize(
    ("grid", "arguments", "code", "selector", "expected"),
    [
        ("1,0,1", "band --cell 0,0 --cell 0,2", 1, "#verdict", "1 of 2 sites"),
        ("7", "band --cell 0,0", 0, "#status", "at height 7"),
        ("1,0,2,1", "spread --select 1", 1, "#status", "2 groups, and no link"),
        ("1\n2\n2", "spread --select 1 --metric cost", 0, "#status", "1 group"),
        ("1,5,9", "settle --max-diff 1", 0, "#status", "0 rounds"),
        ("0,0", "settle --max-diff 1", 0, "#legend", "No data"),
        ("7", "flood", 0, "#status", "Water at 7: 1 cell"),
        ("1,0,1", "flood --cell 0,0 --falling --level 9", 0, "#status", "Sea at 1: 0 cells"),
        ("7", "peaks", 0, "#status", "1 of 1 peak"),
        ("1,2", "peaks --min-prominence 5", 0, "#sentence", "0 peaks"),
        ("1,0,2,1", "network --select 1 --metric steps --within 5 --importance", 0, "#status", "0 links"),
        ("0,0", "sieve --min-cells 2", 0, "#more", "0 cells changed"),
        ("0,0", "label", 0, "#sentence", "0 regions"),
    ],
)
def test_runs_in_which_little_happens(report, tmp_path, grid, arguments, code, selector, expected):
    (tmp_path / "in.csv").write_text(grid + "\n")
    shown = report(*arguments.split(), "in.csv", "--nodata", 0, code=code)
    shown.page.keyboard.press("End")
    shown.drag("#map", 0.4, 0.6)
    assert expected in shown.text(selector)
    assert "NaN" not in shown.page.inner_text("body")


def test_the_readout_shows_only_a_cell_that_was_meant(report, tmp_path):
    np.save(tmp_path / "in.npy", np.arange(61 * 61).reshape(61, 61) % 7)
    shown = report("band", "in.npy", "--cell", "3,4", "--cell", "50,52")
    hint = shown.text("#cell")
    shown.hover((61, 61), 30, 42)
    shown.keys("+")
    shown.drawn()
    assert shown.text("#cell").startswith("Row 30, column 42")
    shown.page.click("#zoom-in")
    shown.drawn()
    assert shown.text("#cell") == hint
    shown.page.click("#rows tr:nth-child(2)")
    shown.page.click("#zoom-out")
    shown.drawn()
    assert (shown.text("#cell").split(":")[0], shown.text("#detail")) == ("Row 50, column 52", "Site 2")


@pytest.mark.parametrize("device", ["phone"])
def test_a_tap_near_a_site_names_it(report, tmp_path):
    np.save(tmp_path / "in.npy", np.zeros((200, 200), "uint8"))
    (tmp_path / "sites.csv").write_text("name,row,col\n서울,20,20\nBusan,150,170\n", encoding="utf-8")
    shown = report("spread", "in.npy", "--sites", "sites.csv")
    x, y = shown.point((200, 200), 23, 22)
    shown.page.tap("#map", position={"x": x, "y": y})
    assert shown.text("#detail") == "서울"


@pytest.mark.parametrize("device", ["phone"])
def test_a_swipe_over_the_chart_scrolls_and_a_tap_picks(report):
    shown = report("settle", stdin="3 5 10\n10 15 20\n20 30 25\n40 22 10\n")
    shown.keys("Home")
    shown.page.locator("#chart").scroll_into_view_if_needed()
    box = shown.page.locator("#chart").bounding_box()
    x, y = box["x"] + 0.9 * box["width"], box["y"] + 40
    touches = shown.page.context.new_cdp_session(shown.page)
    touches.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    for down in range(5, 80, 5):
        touches.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [{"x": x, "y": y + down}]})
    touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert "start" in shown.text("#status")
    shown.page.tap("#chart", position={"x": 0.9 * box["width"], "y": 40})
    assert shown.text("#status").startswith("Day 2")
