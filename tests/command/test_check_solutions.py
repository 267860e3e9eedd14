"""`check` passes right programs, and shows a smallest input for wrong ones."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest

SOLUTIONS = Path(__file__).resolve().parents[2] / "crates" / "judge" / "tests" / "solutions"
TOOLCHAINS = {".py": "python3", ".cpp": "g++", ".java": "javac", ".rs": "rustc", ".js": "node"}
RIGHT = sorted(SOLUTIONS.glob("*/right.*"))
WRONG = sorted(set(SOLUTIONS.glob("*/*.*")) - set(RIGHT))
EXPECTATION = re.compile(r"Expect: (\w+)(?: at size (\d+))?(?: with (.*))?")


@pytest.fixture(autouse=True)
def own_python(monkeypatch):
    """Python solutions run on the interpreter of the tests."""
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


def name(source):
    return f"{source.parent.name}/{source.name}"


def check(landbridge, source, *options, code):
    if not shutil.which(TOOLCHAINS[source.suffix]):
        give_up = pytest.fail if "CI" in os.environ else pytest.skip
        give_up(f"{TOOLCHAINS[source.suffix]} is absent")
    return json.loads(landbridge("check", source.parent.name, source, "--json", *options, code=code).stdout)


@pytest.mark.parametrize("source", RIGHT, ids=name)
def test_right(landbridge, source):
    # The limit is generous, so that a busy machine does not fail the test.
    report = check(landbridge, source, "--cases", 10, "--time-limit", 60, code=0)
    assert report["verdict"] == "AC"
    assert report["cases"] > 20


@pytest.mark.parametrize("source", WRONG, ids=name)
def test_wrong(landbridge, source):
    """The second line of each program says what `check` must find."""
    verdict, size, options = EXPECTATION.search(source.read_text()).groups()
    report = check(landbridge, source, *(options or "").split(), code=int(verdict != "AC"))
    assert report["verdict"] == verdict
    if verdict != "AC":
        answer = landbridge(source.parent.name, "--strict", stdin=report["input"]).stdout.strip()
        assert report["expected"] == answer != report["got"]
    if size:
        assert report["input"].split()[0] == size
