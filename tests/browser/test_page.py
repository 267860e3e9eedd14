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
    expect(shown.page.locator("#status")).to_contain_text("2 groups")
    shown.page.keyboard.press("Space")
    paused = shown.picture()
    shown.page.wait_for_timeout(300)
    assert (shown.text("#play"), shown.picture()) == ("Play", paused)


@pytest.mark.parametrize("command", ["band", "spread"])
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
    shown.page.set_viewport_size({"width": 360, "height": 700})
    assert shown.page.evaluate("document.documentElement.scrollWidth") == 360


def test_huge_integers_are_marked_and_bands_stay_exact(report, tmp_path):
    np.save(tmp_path / "in.npy", np.array([[2**63 + 1, 2**63 + 3, 2**63 + 2]], "uint64"))
    shown = report("band", "in.npy", "--cell", "0,0", "--cell", "0,2")
    assert "≈9.22337203685478e+18" in shown.hover((1, 3), 0, 1)
    assert [int(shown.text(f"#{end}-value")) for end in ("low", "high")] == [2**63 + 1, 2**63 + 3]
    shown.page.press("#high", "ArrowLeft")
    assert [row[-1] for row in shown.rows()] == ["yes", "no"]
    assert "Open borders are left out" in report("settle", "in.npy", "--max-diff", 1).text("#notes")


@pytest.mark.parametrize(
    ("grid", "arguments", "code", "selector", "expected"),
    [
        ("1,0,1", "band --cell 0,0 --cell 0,2", 1, "#verdict", "1 of 2 sites connected"),
        ("7", "band --cell 0,0", 0, "#status", "at height 7"),
        ("1,0,1", "spread --select 1", 1, "#status", "Year 0: 2 groups"),
        ("1\n2\n2", "spread --select 1 --metric cost", 0, "#status", "1 group"),
        ("1,5,9", "settle --max-diff 1", 0, "#status", "0 rounds"),
        ("0,0", "settle --max-diff 1", 0, "#legend", "No data"),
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
