"""What a person sees when standard error is a terminal."""

import os
import re
import select
import subprocess

import numpy as np
import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


@pytest.fixture
def summary(landbridge):
    def run(text, *arguments):
        screen, terminal = os.openpty()
        command = [landbridge.path, *arguments]
        subprocess.run(command, input=text.encode(), stderr=terminal, check=True)
        has_text = select.select([screen], [], [], 0.2)[0]
        shown = os.read(screen, 1 << 16).decode() if has_text else ""
        os.close(screen)
        os.close(terminal)
        return shown

    return run


@pytest.mark.also_from_pip
def test_a_summary_has_units_unless_quiet(summary):
    assert "3 steps" in summary("4 2 1 1 1 4", "spread")
    assert summary("4 2 1 1 1 4", "spread", "--quiet") == ""


def test_one_source_is_not_said_to_merge(summary):
    assert "one civilisation" in summary("3 1 2 2", "spread")


def test_a_kept_total_is_not_rounded_into_another(summary):
    shown = summary("2 1 1 12345671 12345672 0 0", "settle", "--rounding", "none")
    assert re.findall(r"24,69[\d,.]*\d", shown) == ["24,691,343"] * 2


@pytest.mark.also_from_pip
@pytest.mark.parametrize("no_color", ["", "1"])
def test_steps_have_colour_on_a_terminal_unless_no_color_is_set(landbridge, no_color):
    screen, terminal = os.openpty()
    command, environment = [landbridge.path, "settle", "--explain"], os.environ | {"NO_COLOR": no_color}
    subprocess.run(command, input=b"2 20 50 50 30 20 40", stdout=terminal, env=environment, check=True)
    shown = os.read(screen, 1 << 16).decode()
    os.close(screen)
    os.close(terminal)
    assert "50a" in shown
    assert ("\x1b[" in shown) == (not no_color)


@pytest.mark.also_from_pip
def test_the_bar_names_the_stage_and_shows_a_true_fraction(landbridge, tmp_path):
    """The route would take hours, so whatever the machine's speed, it is under way when the bar appears."""
    wall = np.zeros((300, 300))
    wall[:-1, 150] = np.nan
    np.save(tmp_path / "wall.npy", wall)
    (tmp_path / "sites.csv").write_text("row,col\n" + "0,149\n0,151\n" * 100_000)
    screen, terminal = os.openpty()
    command = [landbridge.path, "band", "wall.npy", "--sites", "sites.csv", "--route", "r.csv"]
    shown = b""
    with subprocess.Popen(command, cwd=tmp_path, stderr=terminal, env=os.environ | {"TERM": "xterm"}) as process:
        while b"route" not in shown and select.select([screen], [], [], 60)[0]:
            shown += os.read(screen, 1 << 16)
        process.terminate()
    os.close(screen)
    os.close(terminal)
    assert re.search(r"\] +0% .*r\.csv.*route", shown.decode(errors="replace"))


@pytest.mark.parametrize("outputs", [[], ["--table", "t.csv"]])
def test_a_count_of_regions_comes_with_their_area_and_the_largest(summary, tmp_path, monkeypatch, outputs):
    monkeypatch.chdir(tmp_path)
    np.save("in.npy", np.repeat([[4, 7, 7, 7, 0]], 100, axis=1))
    shown = summary("", "label", "in.npy", "--nodata", "0", *outputs)
    assert re.findall(r"\d+", shown.splitlines()[-1].split("regions")[1]) == ["400", "2", "7", "300", "75"]
