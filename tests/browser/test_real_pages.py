"""Pages of real rasters are small, keep every cell and show the known answers."""

import pytest


@pytest.fixture
def real_report(report, data):
    def open_report(command, name, *arguments):
        shown = report(command, data / name, *arguments)
        assert shown.path.stat().st_size < 10_000_000
        assert "reduced" not in shown.text("#notes")
        return shown

    return open_report


def test_band_of_andorra(real_report, data):
    shown = real_report("band", "N42E001.hgt", "--sites", data / "andorra-towns.csv")
    assert [shown.text(part) for part in ("#low-value", "#high-value")] == ["922", "2,106"]
    assert "All 8" in shown.text("#verdict")
    shown.drag("#high", 0.99, 0.4)
    assert "of 8 sites" in shown.text("#verdict")


def test_band_of_floats_has_the_commands_digits(real_report):
    shown = real_report("band", "lidar-dem.tif", "--cell", "20,20", "--cell", "380,380")
    assert shown.numbers("#low-value") + shown.numbers("#high-value") == [shown.answer["low"], shown.answer["high"]]


def test_settle_keeps_every_round(real_report):
    shown = real_report("settle", "N42E001.hgt", "--min-diff", 5, "--max-diff", 20)
    shown.page.keyboard.press("End")
    assert shown.text("#status").startswith("Round 290 of 290")
    assert shown.page.get_attribute("#slider", "max") == "290"


def test_spread_by_cost(real_report, data):
    shown = real_report("spread", "nlcd2011.tif", "--select", 41, "--cost-table", data / "nlcd-costs.csv")
    assert shown.numbers("#status") == pytest.approx([shown.answer["longest_link"], 1], rel=1e-5)
    shown.page.keyboard.press("Home")
    assert shown.numbers("#status") == [0, shown.answer["sources"]]


def test_label_of_half_a_million_regions(real_report):
    shown = real_report("label", "N42E001.hgt", "--max-diff", 10)
    assert shown.numbers("#status") == [594212, 1]


def test_spread_opens_on_the_groups_of_its_heading(real_report):
    shown = real_report("spread", "nlcd2011.tif", "--select", 41, "--metric", "steps", "--within", 10)
    assert shown.numbers("#sentence")[-1] == shown.numbers("#status")[-1] == shown.answer["groups_within"] == 297
    assert "6,146 sources" in shown.text("#sentence")
    assert "21,988 steps" in shown.text("#sentence")


@pytest.mark.parametrize("device", ["phone"])
@pytest.mark.parametrize(
    "job",
    [
        "spread nlcd2011.tif --select 41 --cost-table nlcd-costs.csv",
        "network nlcd2011.tif --select 41 --min-area 5ha --cost-table nlcd-costs.csv --dispersal 5000 --neighbours"
        " --importance",
        "label afripop2020.tif --select 300..",
        "sieve nlcd2011.tif --min-area 1ha",
        "band N42E001.hgt --sites andorra-towns.csv",
        "flood N42E001.hgt",
        "peaks N42E001.hgt",
        "current nlcd2011.tif --select 41 --min-area 100ha --cost-table nlcd-costs.csv",
    ],
)
def test_tables_fit_a_small_phone_and_a_finger(real_report, data, job):
    shown = real_report(*(data / word if word.endswith(".csv") else word for word in job.split()))
    boxes = shown.page.eval_on_selector_all("tr", "rows => rows.map(row => row.getBoundingClientRect().toJSON())")
    assert len(boxes) > 5
    assert all(box["height"] >= 44 and box["right"] <= 320 for box in boxes)
    assert shown.page.evaluate("document.documentElement.scrollWidth") == 320


def test_the_sea_rises_on_the_riviera(real_report):
    shown = real_report("flood", "N43E007.hgt", "--site", "7.5,43.2", "--level", "0,1,2,5")
    shown.keys("ArrowLeft", "ArrowLeft", "ArrowLeft")
    assert (shown.numbers("#status")[0], shown.numbers("#more")[-1]) == (2, 1061770)
