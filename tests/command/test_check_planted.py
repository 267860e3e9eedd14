"""`check` catches the planted mistakes, and gives as many true hints as docs/check.md says and no false one."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

tomllib = pytest.importorskip("tomllib", reason="needs Python 3.11")

ROOT = Path(__file__).resolve().parents[2]
PLANTED = ROOT / "crates" / "judge" / "tests" / "planted"
MISTAKES = [
    {"problem": listing.stem, **mistake}
    for listing in sorted(PLANTED.glob("*.toml"))
    for mistake in tomllib.loads(listing.read_text(encoding="utf-8"))["mistake"]
]


def plant(mistake, folder):
    source = (PLANTED / mistake["file"]).read_text(encoding="utf-8")
    for old, new in mistake["edits"]:
        assert source.count(old) == 1, mistake["name"]
        source = source.replace(old, new)
    path = folder / f"{mistake['name']}-{mistake['file']}"
    path.write_text(source, encoding="utf-8")
    return path


def solution(path):
    return ["--", sys.executable, "-S", path] if path.suffix == ".py" else [path]


def documented_tally():
    """The row of the table in docs/check.md that links to the planted mistakes, by heading."""
    paragraphs = (ROOT / "docs" / "check.md").read_text(encoding="utf-8").split("\n\n")
    [table] = [text for text in paragraphs if text.startswith("|") and "tests/planted" in text]
    headings, *rows = ([cell.strip() for cell in line.strip("|").split("|")] for line in table.splitlines())
    [row] = [row for row in rows if "tests/planted" in row[0]]
    return dict(zip(headings[1:], map(int, row[1:]), strict=True))


@pytest.mark.parametrize("file", sorted({mistake["file"] for mistake in MISTAKES}))
def test_the_solutions_are_right(landbridge, installed, file):
    installed("g++")
    # As a source file it runs in PyPy, if there is one. CPython is many times slower to flood the largest maps.
    program = [PLANTED / file] if file == "spread.py" else solution(PLANTED / file)
    landbridge("check", Path(file).stem, "--cases", 30, "--time-limit", 60, *program)


def test_every_mistake_is_caught_and_no_hint_is_false(landbridge, installed, tmp_path):
    installed("g++")

    def hint_for(mistake):
        done = landbridge("check", mistake["problem"], "--json", *solution(plant(mistake, tmp_path)), code=1)
        report = json.loads(done.stdout)
        assert report["verdict"] != "CE", mistake["name"]
        return report["hint_id"]

    with ThreadPoolExecutor(2) as pool:
        hints = list(pool.map(hint_for, MISTAKES))
    given = [(mistake, hint) for mistake, hint in zip(MISTAKES, hints, strict=True) if hint]
    assert [(mistake["name"], hint) for mistake, hint in given if hint not in mistake["true_hints"]] == []
    seen = sum(hint.startswith("seen.") for _, hint in given)
    assert documented_tally() == {
        "mistakes": len(MISTAKES),
        "caught": len(hints),
        "true: known mistake": len(given) - seen,
        "true: symptom or twin": seen,
        "misleading": 0,
        "false": 0,
        "no hint": len(hints) - len(given),
    }
