"""Running the command where a person watches."""

import os
import re
import subprocess
from contextlib import suppress

import pytest


def with_summary(landbridge, *arguments):
    """What is printed, and what a terminal shows of the summary and the warnings."""
    if not hasattr(os, "openpty"):
        pytest.skip("only a terminal gets the summary")
    screen, terminal = os.openpty()
    command, shown = [landbridge.path, *map(str, arguments)], b""
    with subprocess.Popen(command, cwd=landbridge.folder, stdout=subprocess.PIPE, stderr=terminal) as process:
        os.close(terminal)
        with suppress(OSError):
            while more := os.read(screen, 1 << 16):
                shown += more
        printed = process.stdout.read()
    os.close(screen)
    assert process.returncode == 0, shown
    # A progress bar is drawn over, and then cleared.
    lines = re.sub(r"\x1b\[[0-9;?]*\w", "", shown.decode()).split("\r\n")
    return printed, "\n".join(line.rpartition("\r")[2] for line in lines)
