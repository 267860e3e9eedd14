"""Fixtures that all the Python tests share."""

import os
import shutil
import signal
import subprocess
import sysconfig
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


@dataclass
class Command:
    """The built command, run in a scratch folder."""

    path: Path
    folder: Path
    #: An emulator that runs it, or nothing.
    runner: list[str]

    def __call__(self, *arguments, code=0, stdin="", naming=()):
        """Runs it, checks its exit code and what its messages name, and returns the finished process."""
        done = subprocess.run(
            [*self.runner, self.path, *map(str, arguments)],
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        assert done.returncode == code, done.stderr
        for name in [naming] if isinstance(naming, str) else naming:
            assert name in done.stderr
        return done


@pytest.fixture(autouse=True)
def english(monkeypatch):
    """The tests read English, whatever the locale of whoever runs them."""
    monkeypatch.delenv("LC_ALL", raising=False)
    monkeypatch.setenv("LC_MESSAGES", "C")


@pytest.fixture(scope="session", autouse=True)
def children_hear_signals():
    """In the background or under nohup, some signals are ignored. A child would inherit that, but not a handler."""
    for number in signal.Signals:
        if number.name in ("SIGINT", "SIGHUP") and signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


@pytest.fixture(scope="session")
def installed():
    """Finds the first of some programs on PATH. Without one the test is skipped, or in CI fails."""

    def find(*names):
        path = next(filter(None, map(shutil.which, names)), None)
        if path is None:
            give_up = pytest.fail if "CI" in os.environ else pytest.skip
            give_up(f"{names[0]} is not on PATH")
        return path

    return find


@pytest.fixture(scope="session")
def data():
    """The folder of real rasters, which is kept outside the repository."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        give_up = pytest.fail if "CI" in os.environ else pytest.skip
        give_up("../shared/data is absent")
    return folder


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("also_from_pip"):
        metafunc.parametrize("is_from_pip", [False, True], ids=["built", "pip"])


@pytest.fixture
def is_from_pip():
    """A test that is marked `also_from_pip` runs a second time, on the command that pip installs."""
    return False


@pytest.fixture
def landbridge(tmp_path, is_from_pip):
    """Runs $LANDBRIDGE, or else the release build, in `tmp_path`. $LANDBRIDGE_RUNNER may name an emulator."""
    name = "landbridge.exe" if os.name == "nt" else "landbridge"
    if is_from_pip:
        return Command(Path(sysconfig.get_path("scripts"), name), tmp_path, [])
    path = Path(os.environ.get("LANDBRIDGE", ROOT / "target" / "release" / name))
    if not path.is_file():
        pytest.fail(f"{path} is absent: run `cargo build --release` or set LANDBRIDGE")
    return Command(path.resolve(), tmp_path, os.environ.get("LANDBRIDGE_RUNNER", "").split())


@pytest.fixture
def faults(tmp_path):
    """Copies the small maps of tests/faults into `tmp_path`, where the command runs."""
    shutil.copytree(ROOT / "tests" / "faults", tmp_path, dirs_exist_ok=True)
    return tmp_path
