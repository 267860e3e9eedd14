"""The next run removes the temporary files of a killed one, and never those of one that is alive."""

import os
import signal
import subprocess
import time
import zipfile
from contextlib import suppress

import numpy as np
import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs signals")


def paused_with_bytes_in(folder, pattern, landbridge, *arguments):
    process = subprocess.Popen([landbridge.path, *arguments], cwd=landbridge.folder, stdout=subprocess.DEVNULL)
    while True:
        assert process.poll() is None, "it ended before it could be paused"
        with suppress(FileNotFoundError):
            if any(path.stat().st_size for path in folder.glob(pattern)):
                process.send_signal(signal.SIGSTOP)
                return process
        time.sleep(0.001)


def hidden(folder):
    return {path.name for path in folder.glob(".*")}


@pytest.mark.parametrize("output", [["--table", "t.csv"], ["--polygons", "p.gpkg"]])
def test_beside_the_outputs(landbridge, tmp_path, output):
    np.save(tmp_path / "noise.npy", np.random.default_rng(1).integers(0, 100, (600, 600), np.uint8))
    (tmp_path / "small.csv").write_text("1,2\n")
    (tmp_path / ".landbridge-notes.tmp").write_text("the user's own")
    alive = paused_with_bytes_in(tmp_path, ".landbridge-*-*", landbridge, "label", "noise.npy", *output)
    try:
        of_the_living = hidden(tmp_path)
        ours = next(name for name in of_the_living if name.endswith(".lock")).removesuffix(".lock")
        landbridge("label", "small.csv", "--out", "o.csv")
        assert hidden(tmp_path) == of_the_living >= {f"{ours}.tmp"}
    finally:
        alive.kill()
        alive.wait()
    landbridge("label", "small.csv", "--out", "o.csv")
    assert hidden(tmp_path) == {".landbridge-notes.tmp"}


def test_an_unpacked_archive(landbridge, tmp_path, monkeypatch):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    for name, side in [("large", 2500), ("small", 2)]:
        header = f"ncols {side}\nnrows {side}\nxllcorner 0\nyllcorner 0\ncellsize 30\n"
        with zipfile.ZipFile(tmp_path / f"{name}.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("map.asc", header + ("1 " * side + "\n") * side)
    killed = paused_with_bytes_in(scratch, "*/*", landbridge, "label", "large.zip")
    killed.kill()
    killed.wait()
    assert list(scratch.glob("*/*"))
    landbridge("label", "small.zip")
    assert not list(scratch.iterdir())
