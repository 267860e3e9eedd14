"""Fixtures that the tests of the command share."""

import os
import subprocess
from pathlib import Path

import pytest

# Debian's python3-gdal has it, for the system's Python.
VALIDATOR = ["/usr/bin/python3", "-m", "osgeo_utils.samples.validate_gpkg"]


@pytest.fixture
def validate():
    if not Path("/usr/lib/python3/dist-packages/osgeo_utils").is_dir():
        give_up = pytest.fail if "CI" in os.environ else pytest.skip
        give_up("Debian's python3-gdal is absent")

    def run(path):
        done = subprocess.run([*VALIDATOR, "--extra", "--warning-as-error", path], capture_output=True, check=False)
        assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")

    return run
