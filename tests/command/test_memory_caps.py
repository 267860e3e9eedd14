"""Limits on memory that are set from outside: `ulimit`, and the control groups of Slurm and systemd."""

import filecmp
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits")


def in_shell(landbridge, setup, *arguments, shell=("sh",)):
    command = [*shell, "-ec", f'{setup}\nexec "$@"', "sh", landbridge.path, *arguments]
    return subprocess.run(command, cwd=landbridge.folder, capture_output=True, text=True, check=False)


@pytest.mark.also_from_pip
@pytest.mark.parametrize("cap", ["-v 80000", "-v 150000", "-v 220000", "-d 100000"])
@pytest.mark.parametrize("output", ["o.npy", "o.tif"])
def test_a_small_job_runs_under_a_cap(landbridge, tmp_path, cap, output):
    np.save(tmp_path / "z.npy", np.zeros((1500, 1500), np.uint8))
    done = in_shell(landbridge, f"ulimit {cap}", "label", "z.npy", "--out", output)
    assert (done.stdout, done.stderr) == ("1\n", "")


@pytest.mark.also_from_pip
def test_label_takes_to_strips_under_a_cap(landbridge, tmp_path):
    np.save(tmp_path / "board.npy", np.indices((1500, 1500)).sum(0) % 2 == 0)
    landbridge("label", "board.npy", "--table", "free.csv")
    for cap, more in [("-v 100000", []), ("-v 150000", ["--memory", "2000"]), ("-d 80000", [])]:
        done = in_shell(landbridge, f"ulimit {cap}", "label", "board.npy", "--table", "capped.csv", *more)
        assert (done.stdout, done.stderr) == ("2250000\n", ""), cap
        assert filecmp.cmp(tmp_path / "capped.csv", tmp_path / "free.csv", shallow=False), cap
        (tmp_path / "capped.csv").unlink()


@pytest.mark.also_from_pip
def test_what_cannot_stream_is_still_tried_under_a_cap(landbridge, tmp_path):
    np.save(tmp_path / "z.npy", np.zeros((1500, 1500), np.uint8))
    assert in_shell(landbridge, "ulimit -v 150000", "label", "z.npy", "--polygons", "p.gpkg").stdout == "1\n"


def mock_of_a_limit(megabytes):
    """Shell that covers the process's own control group with files that give a limit, and the root's with none."""
    groups = dict(line.split(":", 2)[1:] for line in Path("/proc/self/cgroup").read_text().splitlines())
    is_first_version = "memory" in groups
    root = Path("/sys/fs/cgroup/memory" if is_first_version else "/sys/fs/cgroup")
    own = root / groups["memory" if is_first_version else ""].lstrip("/")
    if own == root or not own.is_dir():
        pytest.skip("this process is in no nested control group")
    limit, usage = ("limit_in_bytes", "usage_in_bytes") if is_first_version else ("max", "current")
    return f"""mount -t tmpfs none '{own}'
        echo {megabytes * 10**6} > '{own}/memory.{limit}'
        echo 0 > '{own}/memory.{usage}'
        printf 'anon 0\\ntotal_rss 0\\n' > '{own}/memory.stat'"""


def test_a_limit_on_a_nested_control_group_is_seen(landbridge, tmp_path, installed):
    # Mounts in a namespace of its own are seen by nothing else.
    private = (installed("unshare"), "--user", "--map-root-user", "--mount", "sh")
    setup = mock_of_a_limit(120)
    if in_shell(landbridge, setup, "--version", shell=private).returncode != 0:
        pytest.skip("this system allows no private mounts")
    np.save(tmp_path / "z.npy", np.zeros((5000, 5000), np.uint8))
    # Only strips need the folder for temporary files.
    done = in_shell(landbridge, f"{setup}\nexport TMPDIR=absent", "label", "z.npy", "--out", "o.npy", shell=private)
    assert all(name in done.stderr for name in ["absent", "temporary"])
    assert in_shell(landbridge, setup, "label", "z.npy", "--out", "o.npy", shell=private).stdout == "1\n"
