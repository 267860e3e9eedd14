"""Fixtures that all the Python tests share."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


@dataclass
class Command:
    """The built command, run in a scratch folder."""

    path: Path
    folder: Path

    def __call__(self, *arguments, code=0, stdin=""):
        """Runs it, checks its exit code and returns the finished process."""
        done = subprocess.run(
            [self.path, *map(str, arguments)],
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        assert done.returncode == code, done.stderr
        return done


@pytest.fixture(scope="session")
def data():
    """The folder of real rasters, which is kept outside the repository."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        give_up = pytest.fail if "CI" in os.environ else pytest.skip
        give_up("../shared/data is absent")
    return folder


@pytest.fixture
def landbridge(tmp_path):
    """Runs $LANDBRIDGE, or else the release build, in `tmp_path`."""
    name = "landbridge.exe" if os.name == "nt" else "landbridge"
    path = Path(os.environ.get("LANDBRIDGE", ROOT / "target" / "release" / name))
    if not path.is_file():
        pytest.fail(f"{path} is absent: run `cargo build --release` or set LANDBRIDGE")
    return Command(path.resolve(), tmp_path)
