"""Limits, and runs that fail or are stopped."""

import os
import signal
import subprocess
import sys
import time

import numpy as np
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")


def run_limited(landbridge, limit, size, *arguments, stdin=""):
    import resource

    def restrict():
        resource.setrlimit(getattr(resource, limit), (size, size))

    command = [landbridge.path, *map(str, arguments)]
    options = {"input": stdin, "capture_output": True, "text": True, "timeout": 60}
    done = subprocess.run(command, cwd=landbridge.folder, preexec_fn=restrict, check=False, **options)
    assert (done.returncode, done.stdout) == (2, ""), done.stderr
    return done.stderr


def noise(folder, side):
    np.save(folder / "noise.npy", np.random.default_rng(1).integers(0, 100, (side, side), np.uint8))
    return "noise.npy"


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize(
    "arguments",
    [
        "label map.csv --out map.csv",
        "label map.csv --table ./link.csv",
        "label map.csv --out hard.csv",
        "band map.csv --sites sites.csv --route sites.csv",
        "spread map.csv --select 1 --cost-table costs.csv --links costs.csv",
        "spread map.csv --select 1 --out both.csv --distance both.csv",
    ],
)
def test_an_output_that_is_another_file_of_the_run_is_refused(arguments, landbridge, tmp_path):
    files = {"map.csv": "1,2\n2,1\n", "sites.csv": "row,col\n0,0\n1,1\n", "costs.csv": "value,cost\n1,1\n2,2\n"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "link.csv").symlink_to("map.csv")
    (tmp_path / "hard.csv").hardlink_to(tmp_path / "map.csv")
    assert arguments.split()[-1] in landbridge(*arguments.split(), code=2).stderr
    assert {name: (tmp_path / name).read_text() for name in files} == files


@pytest.mark.also_from_pip
@pytest.mark.parametrize("extension", ["tif", "npy", "asc", "csv"])
def test_a_full_disk_leaves_every_output_as_it_was(extension, landbridge, tmp_path):
    """A limit on a file's size stands for the disk. Its signal, SIGXFSZ, would by default end the run on the spot."""
    outputs = [f"out.{extension}", "table.csv"]
    for name in outputs:
        (tmp_path / name).write_text("earlier")
    arguments = ["spread", noise(tmp_path, 300), "--cell", "0,0", "--distance", outputs[0], "--table", outputs[1]]
    assert outputs[0] in run_limited(landbridge, "RLIMIT_FSIZE", 1000, *arguments)
    assert [(tmp_path / name).read_text() for name in outputs] == ["earlier"] * 2
    assert names(tmp_path) == ["noise.npy", *outputs]


def test_a_run_killed_while_it_writes_leaves_the_output_as_it_was(landbridge, tmp_path):
    (tmp_path / "table.csv").write_text("earlier")
    process = start_writing_a_table(landbridge)
    process.kill()
    assert process.wait() == -signal.SIGKILL
    assert (tmp_path / "table.csv").read_text() == "earlier"


def has_written(folder):
    try:
        return any(path.stat().st_size for path in folder.glob(".landbridge-*"))
    except FileNotFoundError:
        return False


@pytest.mark.also_from_pip
@pytest.mark.parametrize(
    "arguments", ["settle", "settle --json", "settle --explain", "gen spread", "completions bash", "--help"]
)
def test_a_closed_pipe_ends_quietly(arguments, landbridge):
    reader, writer = os.pipe()
    os.close(reader)
    command = [landbridge.path, *arguments.split()]
    done = subprocess.run(command, input=b"2 20 50 50 30 20 40", stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_names_stay_text_in_a_spreadsheet(landbridge, tmp_path):
    (tmp_path / "map.csv").write_text("1,1,1,1\n")
    (tmp_path / "sites.csv").write_text("name,row,col\n=1+1,0,0\n+x,0,1\n-x,0,2\n@x,0,3\n")
    landbridge("spread", "map.csv", "--sites", "sites.csv", "--table", "table.csv", "--links", "links.csv")
    for written in ["table.csv", "links.csv"]:
        assert all(f'"\'{name}"' in (tmp_path / written).read_text() for name in ["=1+1", "+x", "-x", "@x"])


@pytest.mark.also_from_pip
@pytest.mark.parametrize(
    ("arguments", "stdin", "words"),
    [
        ("spread --out out.npy", "60000 2 1 1 9 9", ["standard input", "out of memory", "14400 MB"]),
        ("spread --out out.npy", "70000 2 1 1 9 9", ["--max-cells"]),
        ("settle", "60000 1 2 3 4 5", ["too few"]),
        ("band", "60000 P.K", ["too few"]),
        ("spread", "5 2000000000 1 1", ["too few"]),
        ("label noise.npy --max-cells 99", "", ["noise.npy"]),
    ],
)
def test_input_past_a_limit_is_refused_within_two_gigabytes(arguments, stdin, words, landbridge, tmp_path):
    noise(tmp_path, 10)
    message = run_limited(landbridge, "RLIMIT_AS", 2 << 30, *arguments.split(), stdin=stdin)
    assert all(word in message for word in words), message
    assert names(tmp_path) == ["noise.npy"]


@pytest.mark.also_from_pip
def test_running_out_of_memory_in_a_growing_list_is_an_error_too(landbridge, tmp_path):
    rows, cols = np.indices((2000, 2000))
    np.save(tmp_path / "board.npy", (rows + cols) % 2 == 0)
    message = run_limited(landbridge, "RLIMIT_AS", 150 << 20, "spread", "board.npy", "--select", 1, "--threads", 1)
    assert all(name in message for name in ["board.npy", "out of memory"]), message


def start_writing_a_table(landbridge, ignored=()):
    def ignore():
        for number in ignored:
            signal.signal(number, signal.SIG_IGN)

    command = [landbridge.path, "label", noise(landbridge.folder, 1000), "--table", "table.csv"]
    process = subprocess.Popen(command, cwd=landbridge.folder, preexec_fn=ignore, stdout=subprocess.DEVNULL)
    while not has_written(landbridge.folder):
        assert process.poll() is None, "it ended before it could be signalled"
        time.sleep(0.001)
    return process


@pytest.mark.also_from_pip
def test_ignored_signals_stay_ignored_as_under_nohup(landbridge, tmp_path):
    ignored = [signal.SIGHUP, signal.SIGINT, signal.SIGQUIT]
    process = start_writing_a_table(landbridge, ignored)
    for number in ignored:
        process.send_signal(number)
    assert (process.wait(), names(tmp_path)) == (0, ["noise.npy", "table.csv"])


@pytest.mark.also_from_pip
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM", "SIGXCPU"])
def test_a_signal_that_is_not_ignored_leaves_nothing(name, landbridge, tmp_path):
    process = start_writing_a_table(landbridge)
    process.send_signal(getattr(signal, name))
    assert (process.wait(), names(tmp_path)) == (130, ["noise.npy"])
