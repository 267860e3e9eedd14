"""Sites in a zip archive or a GeoJSON sequence."""

import shutil

import geopandas
import pytest


@pytest.mark.parametrize("name", ["a.shp", "a.gpkg", "a.geojsonl"])
def test_sites_zipped_or_not(landbridge, faults, name):
    (faults / "a").mkdir()
    geopandas.read_file(faults / "parks.gpkg").centroid.translate(5, 5).to_file(faults / "a" / name)
    shutil.make_archive(faults / "a", "zip", faults / "a")
    for sites in [f"a/{name}", "a.zip"]:
        assert float(landbridge("spread", "plain.tif", "--cost", "plain.tif", "--sites", sites).stdout) == 240
