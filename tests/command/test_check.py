"""`check`'s verdicts and reports, and solutions that misbehave."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

SOLUTIONS = Path(__file__).resolve().parents[2] / "crates" / "judge" / "tests" / "solutions"
RIGHT = (SOLUTIONS / "settle" / "right.py").read_text()
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals or a POSIX shell")
linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets check see every descendant")

# Leaves a grandchild in a session of its own, which holds standard output open, and notes both process ids.
ESCAPE = """
import os, time
ready, tell = os.pipe()
leader = os.getpid()
if os.fork() == 0:
    os.setsid()
    if os.fork() == 0:
        with open("pids", "a") as pids:
            print(leader, os.getpid(), file=pids)
        os.write(tell, b"!")
        time.sleep(120)
    os._exit(0)
os.read(ready, 1)
"""


@pytest.fixture
def check(landbridge):
    """Checks Python source as a solution to `settle`, and returns the JSON report."""

    def run(source, *options):
        done = landbridge("check", "settle", "--json", *options, "--", sys.executable, "-Sc", source, code=1)
        return json.loads(done.stdout)

    return run


def survivors(folder):
    pids = (folder / "pids").read_text().split()
    assert pids
    return [pid for pid in pids if Path("/proc", pid).exists()]


def test_exit_code_and_the_end_of_standard_error(check):
    report = check("import sys; print('noise\\n' * 300_000, 'last words', file=sys.stderr); sys.exit(3)")
    assert (report["verdict"], report["exit_code"], report["signal"]) == ("RE", 3, None)
    assert report["stderr"].endswith("last words")
    assert len(report["stderr"]) < 500


@pytest.mark.also_from_pip
@posix
def test_signal(landbridge):
    text = landbridge("check", "band", "--", "sh", "-c", "kill -SEGV $$", code=1).stdout
    assert re.match(r"RE\b.*\b11\b.*SIGSEGV", text)


@pytest.mark.parametrize("source", ["while True: pass", "import time; time.sleep(120)"])
def test_loop_and_sleep(check, source):
    report = check(source, "--time-limit", 0.2)
    assert (report["verdict"], report["time_limit"]) == ("TLE", 0.2)


def test_a_wrong_answer_comes_before_a_slow_one(check):
    report = check("first = input()\nwhile first == '2 20 50': pass\nprint(99)", "--time-limit", 0.5)
    assert (report["verdict"], report["got"]) == ("WA", "99")


def test_flood(check):
    report = check("while True: print('1' * 9999)")
    assert report["verdict"] == "WA"
    assert len(report["got"]) < 300


@posix
def test_runaway_memory(check):
    report = check("held = []\nwhile len(held) < 2000: held.append(b'x' * 2**20)", "--memory-limit", 40, "--cases", 0)
    assert (report["verdict"], report["memory_limit"]) == ("MLE", 40)


@pytest.mark.also_from_pip
@linux
def test_memory_is_the_solutions_own(landbridge):
    """A program smaller than `check` passes a limit that `check` itself would not."""
    done = landbridge("check", "spread", "--json", "--memory-limit", 3, "--", "sh", "-c", "echo 2", code=1)
    assert json.loads(done.stdout)["verdict"] == "WA"


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_control_characters_are_escaped(landbridge, options):
    source = r"import os; [os.write(to, b'\x1b[2J\xff\x00\x07\xc2\x9b') for to in (1, 2)]"
    text = landbridge("check", "band", *options, "--", sys.executable, "-Sc", source, code=1).stdout
    assert "[2J" in text
    assert text.replace("\n", "").isprintable()


def test_output_is_compared_by_tokens(check):
    """The first sample's answer is 1, and the second's 0."""
    assert check("print('\\n  1 \\r\\n')")["cases"] == 2
    assert check("print(1, 1)")["cases"] == 1


@pytest.mark.also_from_pip
@linux
def test_orphans_are_killed(check, tmp_path):
    assert check(ESCAPE + "print(99)")["verdict"] == "WA"
    assert survivors(tmp_path) == []


@pytest.mark.also_from_pip
@linux
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_interruption_leaves_nothing(landbridge, tmp_path, stop):
    scratch, pids = tmp_path / "scratch", tmp_path / "pids"
    scratch.mkdir()
    command = [landbridge.path, "check", "band", "--", sys.executable, "-Sc", ESCAPE + "time.sleep(120)"]
    with subprocess.Popen(command, cwd=tmp_path, env={**os.environ, "TMPDIR": str(scratch)}) as process:
        while process.poll() is None and not (pids.exists() and pids.read_text()):
            time.sleep(0.01)
        process.send_signal(getattr(signal, stop))
        assert process.wait() == 130
    assert survivors(tmp_path) == []
    assert list(scratch.iterdir()) == []


@pytest.mark.also_from_pip
@linux
def test_earlier_children_are_spared(landbridge, tmp_path):
    """A shell's job becomes a child of `check` when the shell replaces itself."""
    script = 'setsid sleep 120 >/dev/null 2>&1 & echo $! > pids; exec "$0" check band -- echo 99'
    assert subprocess.run(["sh", "-c", script, landbridge.path], cwd=tmp_path, check=False).returncode == 1
    [pid] = survivors(tmp_path)
    os.kill(int(pid), signal.SIGKILL)


def test_saving_keeps_earlier_cases(check, tmp_path):
    folder = tmp_path / "my cases"
    reports = [check(source, "--save", folder) for source in ["print(0)", "print(1)", "print(0)"]]
    assert sorted(path.name for path in folder.iterdir()) == [f"settle-{n}.{e}" for n in "12" for e in ["in", "out"]]
    for report in reports:
        assert Path(report["saved"]).read_text() == report["input"]
        assert Path(report["saved"]).with_suffix(".out").read_text() == report["expected"] + "\n"


@posix
@pytest.mark.parametrize("options", [[], ["--save", "it's $HOME"]])
def test_the_explaining_command_runs(landbridge, tmp_path, options):
    lines = landbridge("check", "band", *options, "--", "echo", "0", code=1).stdout.splitlines()
    fields = dict(line.split(maxsplit=1) for line in lines if line.startswith(("Expected:", "Explain:")))
    script = f'landbridge() {{ "$0" "$@"; }}; {fields["Explain:"]}'
    done = subprocess.run(["sh", "-c", script, landbridge.path], cwd=tmp_path, capture_output=True, check=True)
    assert done.stdout.decode().splitlines()[-1] == fields["Expected:"]


def test_a_large_case_is_saved_not_printed(landbridge, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    source = RIGHT.replace("rounds, starts =", "assert n < 30\nrounds, starts =")
    text = landbridge("check", "settle", "--cases", 0, "--", sys.executable, "-Sc", source, code=1).stdout
    [saved] = [line.split(maxsplit=1)[1] for line in text.splitlines() if line.startswith("Saved:")]
    assert int(Path(saved).read_text().split()[0]) >= 30
    assert len(text.splitlines()) < 25


@pytest.mark.parametrize(
    ("file", "toolchain", "source", "words"),
    [
        ("a b.py", "python3", "print(", "SyntaxError"),
        ("-a.c", "gcc", "int main() { return missing; }", "missing"),
        ("16234.java", "javac", "public class Main { int a = missing; }", "Main.java:1"),
        ("a.js", "node", "let let = ;", "SyntaxError"),
    ],
)
def test_compile_error(landbridge, tmp_path, installed, file, toolchain, source, words):
    installed(toolchain)
    (tmp_path / file).write_text(source)
    report = json.loads(landbridge("check", "settle", f"./{file}", "--json", code=1).stdout)
    assert (report["verdict"], report["cases"], report["input"]) == ("CE", 0, None)
    assert words in report["stderr"]


def test_python_gets_extra(check):
    report = check("print(99)")
    assert (report["language"], report["time_limit"], report["memory_limit"]) == ("Python", 8, 1056)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["a.kt"], ["kotlinc", "PATH"]),
        (["absent.py"], "absent.py"),
        (["a.out"], ["a.out", "`--`"]),
        (["--", "no-such-program"], "no-such-program"),
        (["a.kt", "--", "cat"], ["SOURCE", "COMMAND"]),
        (["a.kt", "--time-limit", "nan"], ["--time-limit", "seconds"]),
        (["a.kt", "--save", "a.kt"], "--save a.kt"),
        ([], "required"),
    ],
)
def test_bad_usage(landbridge, tmp_path, monkeypatch, arguments, words):
    (tmp_path / "a.kt").write_text("fun main() {}")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert landbridge("check", "band", *arguments, code=2, naming=words).stdout == ""
