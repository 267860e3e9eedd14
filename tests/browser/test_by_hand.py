"""Each widget, driven as a hand does in Chromium and in Firefox, says what the command and its inputs say."""

import base64
import csv
import io
import re
from pathlib import Path

import numpy as np
import pytest
import rasterio
from PIL import Image
from rasterio.warp import transform

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
HILLS, VILLAGES = EXAMPLES / "hills.tif", EXAMPLES / "villages.csv"
PHONE = (390, 720)
JOBS = {
    "settle": ["settle", EXAMPLES / "settle.txt"],
    "spread": ["spread", EXAMPLES / "spread.txt"],
    "label": ["label", EXAMPLES / "landuse.asc"],
    "sieve": ["sieve", EXAMPLES / "landuse.asc", "--min-cells", 4],
    "band": ["band", HILLS, "--sites", VILLAGES],
    "network": ["network", HILLS, "--select", "1200..", "--dispersal", 2000, "--importance"],
    "flood": ["flood", HILLS, "--from-rim", "--level", "1000,1100"],
    "peaks": ["peaks", HILLS],
    "drain": ["drain", HILLS, "--min-area", "10ha"],
    "route": ["route", HILLS, "--walk", "--sites", VILLAGES],
    "current": ["current", "--cost", HILLS, "--sites", VILLAGES],
}
every_page = pytest.mark.parametrize("job", JOBS.values(), ids=JOBS)
SAID = """[...document.querySelectorAll(".status, .more, .under-map, h2, #rows, #scale, output")]
    .map((e) => e.textContent)"""
KEEP_DOWNLOADS = """void (HTMLAnchorElement.prototype.click = () => {},
    URL.createObjectURL = (blob) => (window.saved = blob, "about:blank"))"""
SAVED = """new Promise((done) => setInterval(() => window.saved && Object.assign(new FileReader(), {
    onload() { done(this.result.split(",")[1]); } }).readAsDataURL(window.saved), 50))"""


def numbers(text):
    return [float(found.replace(",", "")) for found in re.findall(r"-?\d+(?:,\d{3})*(?:\.\d+)?", text)]


def cell_read(hand):
    return tuple(map(int, re.match(r"Row (\d+), column (\d+)", hand.text("#cell")).groups()))


def saved_by(hand, button):
    hand.evaluate(KEEP_DOWNLOADS)
    hand.click_on(button)
    return base64.b64decode(hand.evaluate(SAVED))


def save_map(path, values, crs, corner, side):
    place = {"crs": crs, "transform": rasterio.Affine(side, 0, corner[0], 0, -side, corner[1])}
    rows, cols = values.shape
    with rasterio.open(path, "w", height=rows, width=cols, count=1, dtype=values.dtype, **place) as file:
        file.write(values, 1)


@pytest.fixture
def numbered(tmp_path):
    """A tall map, which leaves room beside it on a wide screen. Each cell's height tells which it is."""
    heights = np.arange(900 * 300).reshape(900, 300)
    np.save(tmp_path / "in.npy", heights)
    return heights


@pytest.mark.parametrize("at", [(0.42, 0.1), (0.55, 0.93)])
def test_the_wheel_and_a_double_click_keep_the_place_under_the_pointer(by_hand, numbered, at):
    hand = by_hand("peaks", "in.npy")
    point = hand.within("#map", *at)
    hand.move(*point)
    cell = cell_read(hand)
    hand.click(*point, 2)
    for _ in range(10):
        hand.wheel(*point, -120)
        assert cell_read(hand) == cell
    assert numbers(hand.text("#cell"))[2] == numbered[cell]
    # Some cells further on is now some cells further on.
    hand.move(point[0] + 60, point[1])
    assert 1 <= cell_read(hand)[1] - cell[1] <= 4
    assert cell_read(hand)[0] == cell[0]


def test_the_reading_follows_a_map_that_moves_under_a_still_pointer(by_hand, numbered):
    hand = by_hand("peaks", "in.npy")
    point = hand.within("#map", 0.45, 0.3)
    hand.click_on("#zoom-in")
    hand.move(*point)
    before = cell_read(hand)
    hand.press("#zoom-in", "0")
    after = cell_read(hand)
    hand.move(0, 0)
    hand.move(*point)
    assert before != after == cell_read(hand)


def test_the_wheel_scrolls_the_page_once_the_whole_map_shows(by_hand):
    hand = by_hand(*JOBS["network"], size=(1280, 600))
    hand.click_on("#zoom-fit")
    hand.wheel(*hand.within("#map"), 200)
    hand.rest(600)
    assert hand.evaluate("scrollY") > 0
    hand.wheel(*hand.within("#map"), -400)
    hand.rest(600)
    assert (hand.evaluate("scrollY"), hand.of("#map", "className")) == (0, "")


def test_every_reading_of_a_reduced_map_is_that_of_the_cell_it_names(by_hand, tmp_path):
    heights = np.random.default_rng(1).integers(0, 9000, (12, 9000)).astype("int16")
    np.save(tmp_path / "in.npy", heights)
    hand = by_hand("band", "in.npy", "--cell", "0,0", "--cell", "5,4502")
    assert "3 × 3" in hand.text("#notes")
    hand.click_on("#rows tr:nth-child(2)")
    assert numbers(hand.text("#cell")) == [5, 4502, heights[5, 4502]]
    for across in np.linspace(0.1, 0.9, 9):
        hand.move(*hand.within("#map", across))
        assert numbers(hand.text("#cell"))[2] == heights[cell_read(hand)]
    hand.type("#go-to", "3 3000")
    assert numbers(hand.text("#cell") + " " + hand.text("#detail")) == [3, 3000, 4, 3001, heights[4, 3001]]

    hand = by_hand("peaks", "in.npy", "--table", "t.csv")
    for place, peak in enumerate(hand.report.table_file("t.csv")[:4], 1):
        hand.click_on(f"#rows tr:nth-child({place})")
        assert numbers(hand.text("#cell")) == [int(peak[key]) for key in ("row", "col", "height")]


def test_a_reduced_spread_reads_the_commands_distances(by_hand, tmp_path):
    np.save(tmp_path / "in.npy", np.random.default_rng(2).integers(0, 30, (9, 9000)))
    hand = by_hand("spread", "in.npy", "--select", 0, "--distance", "d.npy", "--out", "o.npy")
    distances, owners = np.load(tmp_path / "d.npy"), np.load(tmp_path / "o.npy")
    hand.type("#go-to", "4 4501")
    for _ in range(25):
        hand.press("#map", "ArrowRight")
        assert numbers(hand.text("#cell"))[-2:] == [distances[cell_read(hand)], owners[cell_read(hand)]]


@every_page
def test_a_double_click_on_a_row_chooses_it_and_moves_nothing(by_hand, job):
    hand = by_hand(*job)
    row = "#rows tr:last-child"
    hand.of(row, "scrollIntoView({ block: 'nearest' })")
    place, before = hand.box(row), (hand.box("#map"), hand.text(row))
    hand.click(*hand.within(row), 2)
    hand.rest()
    # In Firefox, a row at the window's very edge may shift by a pixel.
    assert hand.box(row) == pytest.approx(place, abs=1)
    assert (hand.box("#map"), hand.text("#rows [aria-current]")) == before


@every_page
def test_a_link_restores_the_view_and_the_choice(by_hand, job):
    hand = by_hand(*job)
    if not hand.of("#player", "hidden"):
        hand.press("#slider", "End", "ArrowLeft")
    hand.click_on("#headings th:last-child button")
    hand.click_on("#rows tr")
    if hand.evaluate("document.querySelector('#legend input') !== null"):
        hand.click_on("#legend input")
    hand.click_on("#zoom-in")
    hand.rest(400)
    said, picture = hand.evaluate(SAID), hand.of("#map", "toDataURL()")
    hand.open(hand.evaluate("location.href"))
    hand.rest()
    assert hand.evaluate(SAID) == said
    before, after = (
        np.asarray(Image.open(io.BytesIO(base64.b64decode(one.split(",")[1]))), float)
        for one in (picture, hand.of("#map", "toDataURL()"))
    )
    assert abs(before - after).mean() < 0.1


def test_a_link_restores_any_chosen_cell_and_a_damaged_one_does_no_harm(by_hand):
    hand = by_hand(*JOBS["drain"])
    hand.click(*hand.within("#map", 0.45, 0.6))
    hand.click_on("#link")
    chosen = hand.text("#chosen")
    hand.open(hand.evaluate("location.href"))
    assert hand.text("#chosen") == chosen
    assert "covers" in chosen
    hand.open(hand.report.path.as_uri() + "#view=NaN,x&outlet=-1&row=1e9&sort=99&cursor=9999999,1&%=")
    assert hand.text("#chosen").startswith("Choose")


@every_page
def test_a_phone_shows_a_control_and_its_effect_together(by_hand, job):
    hand = by_hand(*job, size=PHONE)
    assert hand.evaluate("document.documentElement.scrollWidth <= innerWidth")
    for selector in ["#rows tr:last-child"] + ([] if hand.of("#player", "hidden") else ["#slider"]):
        hand.click_on(selector)
        map_box, words, box = map(hand.box, ("#map", ".under-map", selector))
        assert 0 <= map_box["top"] < map_box["bottom"] <= words["top"] < words["bottom"] <= box["top"]
        assert box["bottom"] <= PHONE[1] + 1
    assert hand.box("#headings button")["height"] >= 44
    assert hand.of(".words", "scrollHeight") <= hand.box(".words")["height"] + 1


@pytest.mark.parametrize("device", ["phone"])
@pytest.mark.parametrize(("job", "slider", "said"), [("peaks", "#slider", "#status"), ("band", "#high", "#high-value")])
def test_a_swipe_moves_a_slider_only_sideways(by_hand, job, slider, said):
    hand = by_hand(*JOBS[job], size=PHONE)
    hand.of(slider, "scrollIntoView({ block: 'nearest' })")
    before, (x, y) = hand.text(said), hand.within(slider, 0.9)
    hand.swipe([(x, y), *((x - 10 * step, y) for step in range(1, 4)), (x, y)])
    moved = hand.text(said)
    assert moved != before
    x, y = hand.within(slider, 0.2)
    hand.swipe([(x + step // 3, y - 8 * step) for step in range(10)])
    assert hand.text(said) == moved


def test_a_band_moves_by_single_heights_and_never_plays_a_route_that_it_cuts(by_hand):
    hand = by_hand(*JOBS["band"])
    hand.click_on("#high-lower")
    assert numbers(hand.text("#high-value"))[0] == hand.report.answer["high"] - 1
    hand.click_on("#play")
    hand.press("#slider", "ArrowRight")
    assert ("not shown" in hand.text("#status"), hand.text("#play")) == (True, "Play")
    hand.click_on("#high-higher")
    assert numbers(hand.text("#status"))[0] == 0


def test_a_click_on_the_map_keeps_the_year_which_the_chart_counts_too(by_hand):
    hand = by_hand("spread", stdin="41 3\n1 21\n7 21\n41 21\n")
    status, side = hand.text("#status"), hand.box("#map")["height"] - 16
    x, y = hand.within("#map")
    hand.click(round(x - 17 * side / 41), y)
    assert (hand.text("#status"), numbers(hand.text("#chosen"))) == (status, [1, 21, 7, 21, 6, 3])
    hand.click(*hand.within("#chart", 0.52))
    assert numbers(hand.text("#status")) == pytest.approx([hand.report.answer["years"] / 2, 2], abs=0.6)


def test_find_takes_a_place_however_its_numbers_are_parted(by_hand):
    hand = by_hand("spread", stdin="20 12\n" + "".join(f"{x} {x + 7}\n" for x in range(1, 13)))
    for text in "3 10", "(3,10)":
        hand.type("#search", text)
        assert (hand.of("#rows", "rows.length"), hand.text("#rows").count("(3, 10)")) == (2, 2)


def test_a_table_keeps_the_focus_and_says_how_it_is_sorted(by_hand):
    hand = by_hand(*JOBS["peaks"])
    assert "most prominent first" in hand.text("#table-title")
    hand.click_on("#headings th:nth-child(2) button")
    assert re.fullmatch(r"Peaks, by Height.*, the greatest first", hand.text("#table-title"))
    hand.press("#latest", "Enter")
    assert (hand.evaluate("document.activeElement.id"), hand.of("#latest", "ariaDisabled")) == ("latest", "true")


def test_the_speed_of_playing_can_be_chosen(by_hand):
    hand = by_hand("spread", stdin="400 2\n1 1\n400 400\n")
    years = []
    for key in "Home", "End":
        hand.press("#speed", key)
        hand.press("#slider", "Home")
        hand.click_on("#play")
        hand.rest(500)
        assert hand.of("#play", "scrollHeight") <= hand.box("#play")["height"]
        years.append(numbers(hand.text("#status"))[0])
    assert 5 * (years[0] + 1) < years[1]


@pytest.mark.parametrize(
    ("crs", "corner", "side"),
    [("EPSG:32631", (380000, 4720000), 1), ("EPSG:3413", (-2e6, 2e6), 2e4), ("EPSG:4326", (170, 70), 0.1)],
)
def test_going_to_a_coordinate_finds_the_cell_that_gdal_finds(by_hand, tmp_path, crs, corner, side):
    save_map(tmp_path / "in.tif", np.zeros((200, 200), "uint8"), crs, corner, side)
    hand = by_hand("label", "in.tif")
    for row, col in (3, 190), (150, 20):
        x, y = corner[0] + (col + 0.5) * side, corner[1] - (row + 0.5) * side
        (lon,), (lat,) = transform(crs, "EPSG:4326", [x], [y])
        west = (lon + 180) % 360 - 180
        letters = f"{lat:.7f}N {abs(west):.7f}{'EW'[west < 0]}"
        minutes = f"N {int(lat)}° {lat % 1 * 60:.5f}\u2019 {'EW'[west < 0]} {int(abs(west))} {abs(west) % 1 * 60:.5f}"
        for text in f"{x}, {y}", f"{lon:.7f} {lat:.7f}", letters, minutes, f"row {row}, column {col}":
            hand.type("#go-to", "row 0 col 0")
            hand.type("#go-to", text)
            assert numbers(hand.text("#cell"))[:4] == pytest.approx([row, col, x, y], abs=1e-6), text
    # As plain numbers, the far side of the Earth would be some metres from a polar map's middle.
    hand.type("#go-to", f"{lat:.5f}S {180 - abs(west):.5f}{'WE'[west < 0]}")
    assert hand.text("#cell").startswith("Nothing")


def test_going_to_a_name(by_hand, tmp_path):
    np.save(tmp_path / "in.npy", np.arange(100).reshape(10, 10))
    (tmp_path / "s.csv").write_text("name,row,col\nSant Julià,2,3\n<b>Sant</b>,7,8\n", encoding="utf-8")
    for command in "band", "spread", "network", "drain":
        hand = by_hand(command, "in.npy", "--sites", "s.csv")
        for text, cell in ("<B>sant", (7, 8)), ("julia", (2, 3)):
            hand.type("#go-to", text)
            assert cell_read(hand) == cell


def test_the_scale_bar_holds_where_the_view_is(by_hand, tmp_path):
    save_map(tmp_path / "in.tif", np.zeros((700, 700), "uint8"), "EPSG:4326", (0, 70), 0.1)
    hand = by_hand("label", "in.tif")
    for row in 50, 650:
        hand.type("#go-to", f"row {row} col 350")
        x, y = hand.within("#map")
        hand.move(x - 300, y)
        left = cell_read(hand)[1]
        hand.move(x + 300, y)
        kilometres = (cell_read(hand)[1] - left) * 11.13 * np.cos(np.radians(70 - row / 10))
        assert hand.text("#scale").endswith(" km")
        assert numbers(hand.text("#scale"))[0] / hand.box("#scale")["width"] == pytest.approx(
            kilometres / 600, rel=0.03
        )


def test_a_saved_table_has_the_commands_rows_and_names_stay_text(by_hand, tmp_path):
    np.save(tmp_path / "in.npy", np.zeros((40, 40), "uint8"))
    names = ["=1+1", 'a "b", c', "서울", "007", *(f"site{at}" for at in range(20))]
    with (tmp_path / "s.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [("name", "row", "col"), *((name, at, at * at % 37) for at, name in enumerate(names))]
        )
    hand = by_hand("spread", "in.npy", "--sites", "s.csv", "--metric", "straight", "--links", "l.csv")
    _, *rows = csv.reader(io.StringIO(saved_by(hand, "#csv").decode("utf-8-sig")))
    links = hand.report.table_file("l.csv")
    assert [row[:2] for row in rows] == [[link["from_name"], link["to_name"]] for link in links]
    assert [float(row[2]) for row in rows] == pytest.approx([float(link["length"]) for link in links])


def test_a_saved_picture_has_the_view_with_words_above_and_below(by_hand):
    hand = by_hand(*JOBS["band"])
    hand.click_on("#zoom-in")
    saved = np.asarray(Image.open(io.BytesIO(saved_by(hand, "#save"))).convert("RGB"), float)
    shown = Image.open(io.BytesIO(base64.b64decode(hand.of("#map", "toDataURL()").split(",")[1])))
    middle = np.asarray(shown.convert("RGB"), float)[200, 100:-100]
    gaps = abs(saved[:, 116 : 116 + len(middle)] - middle).mean(axis=(1, 2))
    top = gaps.argmin() - 200
    assert gaps.min() < 2
    assert max(saved[: top - 4].min(), saved[top + shown.height + 4 :].min()) < 100
