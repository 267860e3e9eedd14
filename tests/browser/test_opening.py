"""Each page opens on its answer, and never says two things at once."""

import re

import numpy as np
import pytest
import rasterio


def test_a_large_network_opens_on_the_links_that_matter(report, data):
    options = ["--cost-table", data / "nlcd-costs.csv", "--dispersal", 1000, "--within", 1000, "--importance"]
    shown = report("network", data / "nlcd2011.tif", "--select", 41, *options, "--links", "l.csv", "--table", "t.csv")
    losses = np.array([float(link["dpc"]) for link in shown.table_file("l.csv")])
    assert shown.numbers("#status") == [(losses >= 0.01).sum(), len(losses)]
    best = max(shown.table_file("t.csv"), key=lambda source: float(source["dpc"]))
    assert f"Source {best['source']} matters most" in shown.text("#sentence")
    shown.page.click("#latest-links")
    shown.page.click("#rows-links tr:last-child")
    assert not re.search(r"\de-\d", shown.page.inner_text("body"))


def test_with_no_importance_it_opens_on_the_backbone(report, tmp_path):
    np.save(tmp_path / "in.npy", np.random.default_rng(1).integers(0, 30, (90, 90)))
    shown = report("network", "in.npy", "--select", 0, "--within", 7)
    assert shown.numbers("#status") == [shown.answer["sources"] - shown.answer["groups"], shown.answer["links"]]


def test_a_rise_is_counted_from_the_sea_as_it_stands(report, data):
    coast = ["flood", data / "N43E007.hgt", "--site", "7.5,43.2"]
    shown = report(*coast, "--level", "0,2")
    lost = pytest.approx(shown.answer["levels"][1]["added_area"] / 1e6, rel=1e-3)
    shown = report(*coast, "--level", 2)
    assert shown.numbers("#sentence")[:3] == [0, 2, lost]
    assert shown.numbers("#status") == [2, lost]
    with shown.page.expect_download() as saving:
        shown.page.click("#csv-land")
    assert np.loadtxt(saving.value.path(), delimiter=",", skiprows=1)[:, 1].sum() / 100 == lost

    shown = report(*coast)
    shown.drag("#slider", 0.5, 0.11)
    assert shown.numbers("#status")[0] == 2


@pytest.mark.parametrize(
    ("heights", "falling", "words"), [("-9,-1,1,2,7", [], [0, 2, 2]), ("9,1,-1,-3,-7", ["--falling"], [0, -2, 1])]
)
def test_a_start_off_the_shore_still_counts_from_height_0(report, tmp_path, heights, falling, words):
    (tmp_path / "in.csv").write_text(heights)
    shown = report("flood", "in.csv", "--cell", "0,0", f"--level={words[1]}", *falling)
    assert shown.numbers("#sentence")[:3] == words


def test_one_site_shows_its_distances(report, tmp_path):
    np.save(tmp_path / "in.npy", np.zeros((31, 31), "uint8"))
    shown = report("spread", "in.npy", "--cell", "0,0", "--distance", "d.npy")
    assert shown.numbers("#sentence") == [np.load(tmp_path / "d.npy").max()]
    near, middling, far = (sum(shown.colour((31, 31), at + 0.3, at + 0.3)[:3]) for at in (4, 15, 29))
    assert near > middling + 100 > far + 200


def test_nearly_all_merges_are_not_all(report, tmp_path):
    values = np.zeros((130, 160), "uint8")
    values[::2, :130:2] = values[0, -1] = 1
    np.save(tmp_path / "in.npy", values)
    shown = report("spread", "in.npy", "--select", 1, "--within", 5)
    assert (shown.numbers("#status")[-1], "100%" in shown.text("#more")) == (2, False)


def test_a_pale_class_can_be_seen_alone_and_regions_have_their_class(report, tmp_path):
    values = np.repeat([[1, 2]], 4, axis=1).repeat(4, axis=0).astype("uint8")
    place = {"transform": rasterio.Affine(30, 0, 5e5, 0, -30, 4e6), "crs": "EPSG:32631"}
    with rasterio.open(tmp_path / "in.tif", "w", height=4, width=8, count=1, dtype="uint8", **place) as file:
        file.write(values, 1)
        file.write_colormap(1, {1: (250, 250, 250), 2: (20, 90, 20)})
    shown = report("sieve", "in.tif", "--min-cells", 2)
    shown.page.click("#rows tr")
    assert sum(shown.colour((4, 8), 1.3, 1.3)[:3]) > sum(shown.colour((4, 8), 1.3, 6.3)[:3]) + 400
    shown = report("label", "in.tif")
    assert [row[:3] for row in shown.rows()] == [["1", "16", "1"], ["2", "16", "2"]]
    assert shown.numbers("#sentence") == [2, 2.88, 1, 1, 1.44, 50]


def test_every_scale_has_a_unit_and_a_saddle_its_coordinates(report, data):
    shown = report("peaks", data / "N42E001.hgt", "--min-prominence", 900, "--table", "t.csv")
    assert "Height (m)" in shown.text("#legend")
    shown.page.click("#rows tr:nth-child(2)")
    peak = shown.table_file("t.csv")[1]
    assert shown.numbers("#chosen")[6:8] == pytest.approx([float(peak["saddle_x"]), float(peak["saddle_y"])], abs=1e-5)


def test_what_lies_outside_a_mask_is_not_missing_data(report, tmp_path):
    np.save(tmp_path / "in.npy", np.ones((4, 4), "uint8"))
    np.save(tmp_path / "mask.npy", 1 - np.eye(4, dtype="uint8"))
    shown = report("label", "in.npy", "--mask", "mask.npy")
    assert "outside the mask" in shown.hover((4, 4), 1, 1)
    assert ("Outside" in shown.text("#legend"), "No data" in shown.text("#legend")) == (True, False)


def test_a_region_of_several_selected_values_has_no_class(report, tmp_path):
    (tmp_path / "in.csv").write_text("1,2,0,2\n")
    shown = report("label", "in.csv", "--select", "1,2")
    assert "class" not in (shown.text("#sentence") + shown.text("#headings")).lower()


def test_a_phone_on_its_side_can_reach_the_whole_legend(report, tmp_path):
    (tmp_path / "in.csv").write_text("0,1,4,-2,6\n")
    shown = report("flood", "in.csv", "--cell", "0,0", "--level", 2)
    shown.page.set_viewport_size({"width": 720, "height": 390})
    for key in shown.page.locator("#legend li").all():
        key.hover(timeout=2000)
