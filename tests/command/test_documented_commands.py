"""Every `$` line in a console block of the manual prints what the manual says, and its files are there."""

import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
import rasterio

ROOT = Path(__file__).resolve().parents[2]
DATA_FILE = re.compile(r"\.hgt|lm_|nlcd2011|nlcd-costs|zion|lidar-dem|afripop2020|africa-airports|andorra-towns")


def commands(page):
    """Each command with its output. A backslash continues a command's line."""
    text = page.read_text(encoding="utf-8")
    blocks = re.findall(r"^```console\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    command = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
    return [command.findall(block) for block in blocks]


def download(data, folder):
    """Puts the real data in a folder as a reader of the guides has it: side by side, with the tiles zipped."""
    for file in [*data.iterdir(), *(data / "linkage-mapper").iterdir()]:
        (folder / file.name).symlink_to(file)
    for tile in "N42E001.hgt", "N43E007.hgt":
        with zipfile.ZipFile(folder / f"{tile}.zip", "x") as archive:
            archive.write(data / tile, tile)


PAGES = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/**/*.md"))]


@pytest.mark.skipif(os.name != "posix", reason="the commands are for a POSIX shell")
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if commands(page)],
    ids=lambda page: str(page.relative_to(ROOT)),
)
def test_page(page, landbridge, tmp_path, tmp_path_factory, request):
    programs = tmp_path_factory.mktemp("bin")
    (programs / "landbridge").symlink_to(landbridge.path)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    path = f"{programs}{os.pathsep}{os.environ['PATH']}"
    has_data = False
    # A page's blocks share a folder, so a later one can read what an earlier one wrote.
    for block in commands(page):
        assert block, "a console block has no command"
        if not has_data and any(DATA_FILE.search(command) for command, _ in block):
            assert page.name != "README.md", "the README's commands must run in a fresh clone"
            download(request.getfixturevalue("data"), tmp_path)
            has_data = True
        for command, expected in block:
            done = subprocess.run(
                command,
                shell=True,
                cwd=tmp_path,
                env={**os.environ, "PATH": path},
                input="",
                capture_output=True,
                encoding="utf-8",
                check=False,
            )
            context = f"$ {command}\n{done.stderr}"
            assert done.stdout.splitlines() == expected.splitlines(), context
            assert expected or done.returncode == 0, context


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_and_examples_exist(page):
    text = page.read_text(encoding="utf-8")
    linked = [page.parent / link for link in re.findall(r"\]\((?!https:)([^)#]+)", text)]
    named = [ROOT / name for name in re.findall(r"examples/[\w-]+\.\w+", text)]
    assert [path for path in linked + named if not path.exists()] == []


def test_the_script_makes_the_hills(tmp_path):
    examples = ROOT / "examples"
    subprocess.run([sys.executable, examples / "make_hills.py", tmp_path / "hills.tif"], check=True)
    with rasterio.open(tmp_path / "hills.tif") as made, rasterio.open(examples / "hills.tif") as kept:
        assert (made.crs, made.transform) == (kept.crs, kept.transform)
        np.testing.assert_array_equal(made.read(), kept.read(), strict=True)
