"""What `check` does for particular languages."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest

SOLUTIONS = Path(__file__).resolve().parents[2] / "crates" / "judge" / "tests" / "solutions"
JAVA = (SOLUTIONS / "settle" / "right.java").read_text()
MAIN = "public static void main(String[] arguments) {"
READS = "high = in.nextInt();"


@pytest.fixture
def java(landbridge, installed, tmp_path):
    """Checks the right Java solution after some edits."""
    installed("javac")

    def run(*edits, code, encoding="utf-8", cases=400):
        source = JAVA
        for old, new in edits:
            assert old in source
            source = source.replace(old, new)
        (tmp_path / "a.java").write_bytes(source.encode(encoding))
        options = ["--json", "--cases", cases, "--time-limit", 60]
        return json.loads(landbridge("check", "16234", "a.java", *options, code=code).stdout)

    return run


def test_java_has_the_judges_heap(java):
    tell = 'if (arguments.length == 0) throw new Error("" + (Runtime.getRuntime().maxMemory() >> 28));'
    assert "Error: 7" in java((MAIN, MAIN + tell), code=1)["stderr"]


@pytest.mark.parametrize(
    ("ending", "name", "encoding"),
    [("", "인구이동", "cp949"), ("System.exit(0);", "Migration", "utf-8")],
    ids=["a Korean class saved as CP949", "exit"],
)
def test_small_java_cases_share_a_jvm_but_no_static_field(java, tmp_path, ending, name, encoding):
    log = tmp_path / "starts"
    note = f"""
        try (java.io.FileWriter log = new java.io.FileWriter({json.dumps(str(log))}, true)) {{
            log.write(ProcessHandle.current().pid() + "\\n");
        }} catch (java.io.IOException failure) {{ }}
        if (++runs > 1) throw new Error();
        solve();
        {ending}
    }}
    static int runs;
    static void solve() {{"""
    report = java((MAIN, MAIN + note), ("Migration", name), ("Floods", "재귀"), code=0, encoding=encoding)
    starts = log.read_text().split()
    assert len(starts) == report["cases"] > 400
    assert len(set(starts)) < 50


@pytest.mark.parametrize(
    ("fault", "verdict"),
    [("System.out.print(1);", "WA"), ("throw new Error();", "RE"), ("System.exit(3);", "RE")],
)
def test_a_batch_hides_no_failure(java, fault, verdict):
    """The input is tiny, since each try at shrinking starts a JVM. The first small case runs alone."""
    report = java((READS, f"{READS} if (n == 2 && low == 100) {fault}"), code=1)
    assert (report["verdict"], report["input"].split()[:2]) == (verdict, ["2", "100"])
    assert int(report["case"].removeprefix("small-")) > 2


def test_java_that_cannot_run_in_a_batch_still_passes(java):
    edit = ("new Scanner(System.in)", "new Scanner(new java.io.FileInputStream(java.io.FileDescriptor.in))")
    assert java(edit, code=0, cases=5)["verdict"] == "AC"


def test_cpython_is_named(landbridge, monkeypatch, tmp_path):
    (tmp_path / "python3").symlink_to(sys.executable)
    monkeypatch.setenv("PATH", str(tmp_path))
    text = landbridge("check", "band", SOLUTIONS / "band" / "right.py", "--cases", 0, "--time-limit", 60).stdout
    assert all(name in text for name in ["(CPython)", "pypy3", "PATH"])


@pytest.mark.skipif(os.name != "posix", reason="the command is quoted for a POSIX shell")
def test_pypy_is_named_with_the_command_for_cpython(landbridge, installed, tmp_path):
    installed("pypy3")
    shutil.copy(SOLUTIONS / "band" / "right.py", tmp_path / "my solution.py")
    text = landbridge("check", "band", "my solution.py", "--cases", 5, "--time-limit", 60).stdout
    assert "PyPy" in text
    assert "(CPython)" not in text
    assert text.endswith("landbridge check band -- python3 'my solution.py'\n")
