"""The pages of network, flood, peaks and sieve say what the command's files say, on each device and by keyboard."""

import numpy as np
import pytest

pytestmark = pytest.mark.parametrize("device", ["desktop", "phone"])


def number(text):
    return float(text.replace(",", "").rstrip("?") or "nan")


def is_water(colour):
    red, green, blue, _ = colour
    return blue > red + 40 and blue > green


def test_a_network_is_ranked_and_leads_to_the_map_and_back(report, tmp_path):
    values = np.random.default_rng(5).integers(0, 25, (21, 21))
    values[10, 10] = 0
    np.save(tmp_path / "in.npy", values)
    options = ["--select", 0, "--within", 5, "--dispersal", 3, "--importance", "--table", "t.csv", "--links", "l.csv"]
    shown = report("network", "in.npy", *options, "--corridor-width", 1)
    assert shown.numbers("#status") + shown.numbers("#more") == [shown.answer["links"], shown.answer["groups"]]
    assert shown.answer["groups"] > 1

    sources = {source["source"]: source for source in shown.table_file("t.csv")}
    rows = shown.all_rows()
    assert len(rows) == len(sources) > 8
    ranked = sorted((float(source["dpc"]) for source in sources.values()), reverse=True)
    assert [number(row[1]) for row in rows] == pytest.approx(ranked, rel=5e-3)
    for name, _, area, group, critical in rows:
        assert [area, group, str(int(critical == "yes"))] == [
            sources[name][key] for key in ("area", "group", "critical")
        ]
    links = {(link["from"], link["to"]): link for link in shown.table_file("l.csv")}
    link_rows = shown.all_rows("-links")
    assert len(link_rows) == len(links)
    for *ends, loss, length, critical in link_rows:
        link = links[tuple(ends)]
        assert [number(loss), number(length)] == pytest.approx([float(link["dpc"]), float(link["length"])], rel=5e-3)
        assert (critical == "yes") == (link["critical"] == "1")

    # The cursor starts on the middle cell, which is a source.
    shown.page.reload()
    shown.page.wait_for_selector("body:not([aria-busy])")
    shown.tab_to("#map")
    shown.keys("Enter")
    assert shown.text("#chosen").startswith(f"Source {shown.chosen_row()[0]}:")
    assert shown.text("#detail") == shown.text("#chosen")
    shown.tab_to("#rows button")
    shown.keys("Enter")
    first = sources[shown.chosen_row()[0]]
    assert shown.text("#cell").startswith(f"Row {first['row']}, column {first['col']}:")


def test_water_rises_and_low_land_stays_dry(report, tmp_path):
    (tmp_path / "in.csv").write_text("0,1,4,-2,6\n")
    shown = report("flood", "in.csv", "--cell", "0,0", "--level", "0,2.5")

    def water():
        return [is_water(shown.colour((1, 5), 0.35, col + 0.35)) for col in range(5)]

    assert shown.numbers("#status") == [2.5, shown.answer["levels"][1]["added_area"]]
    assert water() == [True, True, False, False, False]
    shown.tab_to("#map")
    shown.keys("ArrowRight")
    assert ("Dry" in shown.text("#detail"), shown.numbers("#detail")) == (True, [4])
    shown.keys("Enter", ".")
    assert (shown.numbers("#status"), water()) == ([4, 3], [True] * 4 + [False])
    assert shown.chosen_row() == ["1", "1", "6", "4", "6"]
    assert "row 0, column 2" in shown.text("#chosen")


def test_a_land_bridge_rises_as_the_sea_drops(report, tmp_path):
    (tmp_path / "in.csv").write_text("9,2,7,0\n")
    shown = report("flood", "in.csv", "--cell", "0,0", "--falling", "--level", 5)

    def water():
        return [is_water(shown.colour((1, 4), 0.35, col + 0.35)) for col in range(4)]

    assert "land" in shown.text("#status")
    assert (shown.numbers("#status"), water()) == ([5, 1], [False, True, False, True])
    shown.keys("ArrowRight")
    assert (shown.numbers("#status"), water()) == ([2, 1], [False, True, False, True])
    shown.keys("ArrowRight")
    assert (shown.numbers("#status"), water()) == ([0, 3], [False, False, False, True])


def test_depressions_that_are_shown_full_are_said_to_be(report, tmp_path):
    (tmp_path / "in.csv").write_text("0,5,5,5\n5,5,2,5\n5,5,5,5\n")
    shown = report("flood", "in.csv")
    assert is_water(shown.colour((3, 4), 1.3, 2.3))
    assert "full" in shown.text("#more")
    assert "Volume (cells × height)" in shown.text("#headings")
    shown.page.get_by_label("Fill every depression").uncheck()
    assert not is_water(shown.colour((3, 4), 1.3, 2.3))
    assert "full" not in shown.text("#more")


def test_islands_within_the_slider_come_first(report, tmp_path):
    slope = list(range(90, 10, -1))
    (tmp_path / "in.csv").write_text(",".join(map(str, [99, 95, 98, 98, 98, *slope, 4, 7, 0])))
    shown = report("flood", "in.csv", "--cell", "0,0", "--falling", "--level", 5)
    assert [row[:3] for row in shown.rows()] == [["2", "1", "4"], ["1", "3", "95"]]
    shown.page.click("#rows tr:last-child button")
    assert "slider" in shown.text("#chosen")


def test_a_peak_shows_its_saddle_and_its_parent(report, tmp_path):
    np.save(tmp_path / "in.npy", np.random.default_rng(6).integers(0, 5000, (13, 13)))
    shown = report("peaks", "in.npy", "--table", "t.csv")
    peaks = shown.table_file("t.csv")
    keys = "peak", "height", "prominence", "saddle_height", "parent"
    rows = shown.all_rows()
    np.testing.assert_array_equal(
        [list(map(number, row)) for row in rows], [[number(peak[key]) for key in keys] for peak in peaks]
    )
    assert [row[2].endswith("?") for row in rows] == [peak["certain"] == "0" for peak in peaks]

    for _ in range(4):
        count, whole, least = shown.numbers("#status")
        assert [count, whole] == [sum(int(peak["prominence"]) >= least for peak in peaks), shown.answer["peaks"]]
        shown.page.press("#slider", "ArrowRight")
    assert count < whole

    peak = peaks[2]
    shown.click((13, 13), int(peak["row"]), int(peak["col"]))
    assert shown.chosen_row()[0] == "3"
    wanted = [
        int(peak[key])
        for key in ("peak", "height", "prominence", "saddle_height", "saddle_row", "saddle_col", "parent")
    ]
    assert shown.numbers("#chosen") == [*wanted, int(peaks[int(peak["parent"]) - 1]["height"])]


def test_a_sieve_goes_from_before_to_after(report, tmp_path):
    (tmp_path / "in.csv").write_text("1,1,1,5,5\n1,1,2,5,9\n1,1,1,5,5\n")
    shown = report("sieve", "in.csv", "--min-cells", 2)
    assert shown.numbers("#more") == [shown.answer["changed_cells"]]
    assert shown.rows() == [list(row) for row in ("18019", "21100", "55016", "91100")]
    shown.tab_to("#map")
    assert (shown.numbers("#cell"), shown.numbers("#detail")) == ([1, 2, 1], [2, 1])
    after = shown.colour((3, 5), 1.25, 2.25)
    assert after == shown.colour((3, 5), 0.25, 0.25)
    shown.keys("Home")
    assert ("Before" in shown.text("#status"), shown.numbers("#cell")) == (True, [1, 2, 2])
    assert shown.colour((3, 5), 1.25, 2.25) != after
