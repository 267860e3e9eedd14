"""The GIL, Ctrl-C, forks and pickles."""

import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading
import time

import numpy as np
import pytest
from landbridge import NotConnectedError, band, label, settle, spread
from numpy.testing import assert_array_equal

VALUES = np.random.default_rng(0).integers(0, 50, (700, 700))
SITES = [(0, 0), (699, 699)]
PATIENCE = 60


def run_python(script):
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=PATIENCE, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.mark.parametrize(
    ("function", "work"),
    [
        ("label", lambda: label(VALUES)),
        ("settle", lambda: settle(VALUES, 1, 3)),
        ("spread", lambda: spread(VALUES)),
        ("band", lambda: band(VALUES, SITES)),
        ("distance", lambda: spread(VALUES).distance),
        ("_nearest", lambda: spread(VALUES).owner),
        ("route", lambda: band(VALUES, SITES).route),
    ],
)
def test_other_threads_run_during_the_work(function, work):
    """With forced switches off, a watcher can catch this thread in `function` only if that gives up the GIL."""
    worker, seen, deadline = threading.get_ident(), threading.Event(), time.monotonic() + PATIENCE

    def watch():
        while not seen.wait(0.0005) and time.monotonic() < deadline:
            if sys._current_frames()[worker].f_code.co_name == function:
                seen.set()

    interval, watcher = sys.getswitchinterval(), threading.Thread(target=watch, daemon=True)
    sys.setswitchinterval(10 * PATIENCE)
    try:
        watcher.start()
        while not seen.is_set() and time.monotonic() < deadline:
            work()
    finally:
        sys.setswitchinterval(interval)
    assert seen.is_set()


def test_ctrl_c_stops_a_long_settle():
    """Each signal follows the handling of the last, so a call that held them back would end before the third."""
    script = """
import signal, threading, numpy as np, landbridge
def press():
    threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
reactions = iter([press, press, lambda: signal.default_int_handler(signal.SIGINT, None)])
signal.signal(signal.SIGINT, lambda *_: next(reactions)())
values = np.random.default_rng(0).random((1000, 1000))
press()
try:
    landbridge.settle(values, 1e-12, 0.1, max_rounds=10**15)
except KeyboardInterrupt:
    print("stopped, then", landbridge.settle([[1, 3]], 1, 2).rounds)
"""
    assert run_python(script) == "stopped, then 1"


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="this system cannot fork")
def test_a_worker_forked_after_threaded_work():
    script = """
import multiprocessing, numpy as np, landbridge as lb
values = np.random.default_rng(0).integers(0, 50, (1100, 1000), "u1")
def analyse():
    return (
        lb.label(values, threads=2).count,
        lb.settle(values, 1, 2, max_rounds=2, threads=2).total_after,
        lb.spread(values == 0, metric="straight", threads=2).total_length,
        lb.band(values, [(0, 0), (50, 50)], threads=2).width,
    )
expected = analyse()
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply_async(analyse).get(50) == expected)
"""
    assert run_python(script) == "True"


def test_only_numpy_is_imported():
    script = "import sys, landbridge; landbridge.spread([[1, 2]]).linkage(); print(*sys.modules)"
    assert not {"scipy", "xarray", "dask", "pandas"} & set(run_python(script).split())


def test_threads_do_not_change_labels():
    assert_array_equal(label(VALUES, max_diff=9, threads=1).labels, label(VALUES, max_diff=9, threads=5).labels)


def test_plain_results_and_errors_pickle():
    with pytest.raises(NotConnectedError) as caught:
        band([[1, np.nan, 1]], [(0, 0), (0, 2)])
    labels, settled, error = pickle.loads(pickle.dumps((label([[1, 3]]), settle([[1, 3]], 1, 2), caught.value)))
    assert (labels.labels.tolist(), labels.count) == ([[1, 2]], 2)
    assert (settled.values.tolist(), settled.rounds) == ([[2, 2]], 1)
    assert (str(error), error.cut_off) == (str(caught.value), [1])


def test_lazy_results_say_what_to_pickle_instead():
    for found in (spread([[1, 2]]), band([[1, 2]], [(0, 0)])):
        with pytest.raises(TypeError, match=r"pickled.*arrays"):
            pickle.dumps(found)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer signal")
@pytest.mark.parametrize(
    "endless",
    [
        "lb.band(flat, corners).route",
        "lb.Map.from_array(flat).band(cells=corners).write(out='o.tif', route='r.csv')",
        "lb.Map.from_array(noise).settle(min_diff=1e-12, max_diff=0.1, max_rounds=10**15)",
    ],
)
def test_ctrl_c_stops_work_that_would_take_hours(endless, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    script = f"""
import os, signal, numpy as np, landbridge as lb
# Noise does settle in the end, so it is large enough to outlast the timer several times over.
noise = np.random.default_rng(0).random((2500, 2500))
# A wall makes every leg search half the grid.
flat = np.zeros((1000, 1000))
flat[:-1, 500] = np.nan
corners = [(0, 499), (0, 501)] * 100_000
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 2)
try:
    {endless}
except KeyboardInterrupt:
    print("stopped, then", lb.Map.from_array([[1, 3]]).label().answer, os.listdir())
"""
    assert run_python(script) == "stopped, then 2 []"


def test_the_command_starts_without_numpy():
    assert "numpy" not in run_python("import sys, landbridge.__main__; print(*sys.modules)").split()
