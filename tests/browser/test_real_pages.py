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
    assert [shown.text(part) for part in ("#low-value", "#high-value")] == ["922", "2106"]
    assert shown.text("#verdict") == "All 8 sites connect"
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
