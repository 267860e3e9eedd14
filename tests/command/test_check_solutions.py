"""`check` passes right programs, and shows a smallest input for wrong ones."""

import json
import re
import sys
from pathlib import Path

import pytest

SOLUTIONS = Path(__file__).resolve().parents[2] / "crates" / "judge" / "tests" / "solutions"
TOOLCHAINS = {".cpp": "g++", ".java": "javac", ".rs": "rustc", ".js": "node", ".go": "go", ".kt": "kotlinc"}
RIGHT = sorted(SOLUTIONS.glob("*/right.*"))
WRONG = sorted(set(SOLUTIONS.glob("*/*.*")) - set(RIGHT))
EXPECTATION = re.compile(r"Expect: (\w+)(?: at size (\d+))?(?: with (.*))?")


def name(source):
    return f"{source.parent.name}/{source.name}"


@pytest.fixture
def check(landbridge, installed):
    def run(source, *options, code):
        # Python solutions run on the interpreter of the tests, even where there is PyPy.
        solution = ["--", sys.executable, "-S", source]
        if source.suffix != ".py":
            installed(TOOLCHAINS[source.suffix])
            solution = [source]
        return json.loads(landbridge("check", source.parent.name, "--json", *options, *solution, code=code).stdout)

    return run


@pytest.mark.parametrize("source", RIGHT, ids=name)
def test_right(check, source):
    # The limit is generous, so that a busy machine does not fail the test.
    report = check(source, "--cases", 10, "--time-limit", 60, code=0)
    assert report["verdict"] == "AC"
    assert report["cases"] > 20


@pytest.mark.parametrize("source", WRONG, ids=name)
def test_wrong(landbridge, check, source):
    """The second line of each program says what `check` must find."""
    verdict, size, options = EXPECTATION.search(source.read_text()).groups()
    report = check(source, *(options or "").split(), code=int(verdict != "AC"))
    assert report["verdict"] == verdict
    if verdict != "AC":
        answer = landbridge(source.parent.name, "--strict", stdin=report["input"]).stdout.strip()
        assert report["expected"] == answer != report["got"]
    if size:
        assert report["input"].split()[0] == size
