"""A hint says what was seen, and is the same on a busy machine."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

SOLUTIONS = Path(__file__).resolve().parents[2] / "crates" / "judge" / "tests" / "solutions"

# The problem's own answer, for the solutions below to spoil.
SPREAD = """
import sys, time
n, k, *rest = map(int, open(SOURCE).read().split())
waiting = {point: 4 * n for point in zip(rest[::2], rest[1::2])}
x, y = waiting.popitem()[0]
answer = 0
while waiting:
    waiting = {(a, b): min(gap, abs(a - x) + abs(b - y)) for (a, b), gap in waiting.items()}
    x, y = min(waiting, key=waiting.get)
    answer = max(answer, waiting.pop((x, y)) // 2)
"""


@pytest.fixture
def check(landbridge):
    def run(problem, source):
        return json.loads(landbridge("check", problem, "--json", "--", sys.executable, "-Sc", source, code=1).stdout)

    return run


@pytest.mark.parametrize(
    ("ending", "hint", "words"),
    [
        ("print(max(1, answer))", "spread.grows-first", "match"),
        ("while n == 2000 and time.process_time() < 1: pass\nprint(max(1, answer))", "spread.grows-first", "year 0"),
        ("print(min(answer, 5))", "seen.cap", " 5"),
        ("print(7)", "seen.constant", " 7 "),
        ("print(float(answer))", "seen.decimal", "decimal"),
        ("print(n); print(answer)", "seen.more-output", "word"),
        ("answer", "seen.silent", "print"),
        ("print(answer); sys.exit(1)", "seen.exit-code", " 0"),
        ("print(answer * answer // answer)", "seen.division", "zero"),
        ("print(anwser)", "seen.unset-name", "misspelt"),
        ("int('2 2')", "seen.parsing", "line"),
        ("find = lambda a: find(a)\nfind(1)", "seen.endless-recursion", "ends"),
    ],
)
def test_what_is_seen(check, ending, hint, words):
    report = check("spread", SPREAD.replace("SOURCE", "0") + ending)
    assert report["hint_id"] == hint
    assert words in report["hint"]


def test_the_last_range_is_not_taken_for_its_neighbour(check, data):
    assert check("band", (data / "faults" / "last-range.py").read_text())["hint_id"] == "band.last-range"


def test_a_stray_break_is_not_blamed_on_something_else(check):
    source = (SOLUTIONS / "settle" / "right.py").read_text().replace("print(rounds)", "print(min(rounds, 1))")
    assert "break" in check("settle", source)["hint"]


@pytest.mark.parametrize(
    ("file", "source"),
    [
        ("a.py", 'import sys\nsys.stdin = open("input.txt")\nprint(input())'),
        (
            "a.c",
            '#include <stdio.h>\nint n; int main() { freopen("input.txt", "r", stdin); scanf("%d", &n); puts("0"); }',
        ),
    ],
)
def test_a_solution_that_reads_a_file_is_told_so(landbridge, tmp_path, file, source):
    (tmp_path / file).write_text(source)
    report = json.loads(landbridge("check", "settle", file, "--json", code=1).stdout)
    assert report["hint_id"] == "seen.no-input"
    assert report["input"] == "2 20 50\n50 30\n20 40\n"


def test_reading_a_file_is_noticed_in_cpython_too(check):
    """A .py file runs in PyPy wherever that is installed."""
    assert check("settle", 'print(open("input.txt").read())')["hint_id"] == "seen.no-input"


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/stdin")
def test_reading_dev_stdin_is_reading(check):
    assert check("spread", SPREAD.replace("SOURCE", "'/dev/stdin'") + "print(7)")["hint_id"] == "seen.constant"


def test_a_crash_before_reading_is_not_blamed_on_a_file(check):
    assert check("band", "import no_such_module")["hint"] is None


@pytest.mark.parametrize(
    ("start", "hint"),
    [("import os; os.abort()", "seen.before-input"), ("held = b'x' * (2 << 30)", "seen.memory")],
)
def test_a_failure_before_reading_is_not_called_a_failure_to_read(check, start, hint):
    assert check("band", f"{start}\nprint(input())")["hint_id"] == hint


@pytest.fixture
def one_core():
    """Keeps this test's processes to one core, where the system can, and leaves the others to other tests."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    yield
    os.sched_setaffinity(0, cores)


@pytest.mark.usefixtures("one_core")
def test_a_busy_machine_finds_the_same_case_and_hint(check):
    source = (SOLUTIONS / "band" / "first_band.py").read_text()
    quiet = check("band", source)
    # Waiting for the processor looks just like sleeping.
    hogs = [subprocess.Popen([sys.executable, "-Sc", "while True: pass"]) for _ in range(2)]
    try:
        busy = check("band", "import time; time.sleep(0.02)\n" + source)
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()
    assert quiet["hint"]
    assert (busy["input"], busy["hint"]) == (quiet["input"], quiet["hint"])
