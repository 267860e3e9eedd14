"""A GeoPackage that exists keeps everything but the layers that are written, and is changed whole or not at all."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import geopandas
import landbridge as package
import numpy as np
import pyogrio
import pytest
import rasterio
import shapely

pytestmark = pytest.mark.usefixtures("faults")

SPREAD = ["spread", "plain.tif", "--sources", "parks.gpkg"]
PLACE = rasterio.Affine(30, 0, 500_000, 0, -30, 4_100_000)


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement, values).fetchall()


def layers(path):
    return sorted(name for name, _ in pyogrio.list_layers(path))


def add_layer(path, name, crs="EPSG:4326", **options):
    """In version 1.2 unless another is asked for, since older validators know no later one."""
    options["dataset_options"] = {"VERSION": "1.2"} | options.get("dataset_options", {})
    features = geopandas.GeoDataFrame({"code": [1, 2, 3]}, geometry=shapely.points([[0, 0], [1, 1], [2, 2]]), crs=crs)
    pyogrio.write_dataframe(features, path, layer=name, **options)


def board(folder, side, crs="EPSG:32612", name="board.tif"):
    with rasterio.open(folder / name, "w", "GTiff", side, side, 1, crs, PLACE, "uint8") as file:
        file.write((np.indices((side, side)).sum(0) % 2).astype("uint8"), 1)
    return name


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def start(landbridge, *arguments):
    return subprocess.Popen([landbridge.path, *arguments], cwd=landbridge.folder, stdout=subprocess.DEVNULL)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "p.gpkg"


def test_a_second_run_adds_its_layer(landbridge, path, validate):
    landbridge(*SPREAD, "--polygons", path)
    assert landbridge(*SPREAD, "--links", path).stderr == ""
    assert {name: len(pyogrio.read_dataframe(path, layer=name)) for name in layers(path)} == {"links": 1, "polygons": 2}
    validate(path)
    assert [file.name for file in path.parent.iterdir() if "p.gpkg" in file.name or file.name[0] == "."] == ["p.gpkg"]


@pytest.mark.parametrize(
    "options", [{"VERSION": "1.0"}, {"VERSION": "1.2"}, {"VERSION": "1.4"}, {"CRS_WKT_EXTENSION": "YES"}], ids=str
)
def test_all_else_in_a_file_from_gdal_stays_as_it_was(landbridge, tmp_path, path, validate, options):
    add_layer(path, "towns", dataset_options=options, layer_metadata={"by": "me"}, dataset_metadata={"for": "you"})
    sql(path, "CREATE TABLE qgis_projects (name TEXT PRIMARY KEY, metadata BLOB, content BLOB)")
    sql(path, "INSERT INTO qgis_projects VALUES ('mine', NULL, x'504b')")
    sql(path, "CREATE VIEW first AS SELECT * FROM towns LIMIT 1")
    sql(path, "UPDATE gpkg_contents SET identifier = 'polygons'")

    def dump():
        with closing(sqlite3.connect(path)) as database:
            return set(database.iterdump())

    before = dump()
    # There are more features than are copied at a time.
    landbridge("label", board(tmp_path, 100), "--polygons", path)
    assert before <= dump()
    if options.get("VERSION") != "1.4":
        validate(path)
    landbridge("label", "board.tif", "--polygons", "new.gpkg")
    found = pyogrio.read_dataframe(path, layer="polygons")
    assert found.equals(pyogrio.read_dataframe(tmp_path / "new.gpkg"))
    assert found.crs == "EPSG:32612"

    pyogrio.write_dataframe(found[:1], path, layer="polygons", append=True)
    assert len(pyogrio.read_dataframe(path, layer="polygons", bbox=(500_001, 4_099_941, 500_059, 4_099_999))) == 5
    assert sql(path, "SELECT rtreecheck('rtree_polygons_geom')") == [("ok",)]


@pytest.mark.parametrize(("version", "updates"), [("1.2", "1234"), ("1.4", "24567")])
def test_the_triggers_are_those_of_the_files_version(landbridge, path, version, updates):
    add_layer(path, "towns", dataset_options={"VERSION": version})
    landbridge(*SPREAD, "--links", path)
    names = sql(path, "SELECT name FROM sqlite_master WHERE name GLOB 'rtree_links_geom_update?' ORDER BY name")
    assert "".join(name[-1] for (name,) in names) == updates
    with closing(sqlite3.connect(path)) as database:
        # A number stands for a shape here.
        database.create_function("ST_IsEmpty", 1, lambda _: False)
        for name in ("MinX", "MaxX", "MinY", "MaxY"):
            database.create_function(f"ST_{name}", 1, float)
        edits = {"geom = 5": [(1, 5)], "geom = NULL": [], "geom = 7": [(1, 7)], "fid = 9": [(9, 7)]}
        for edit, indexed in edits.items():
            database.execute(f"UPDATE links SET {edit}")
            assert database.execute("SELECT id, maxy FROM rtree_links_geom").fetchall() == indexed


def test_a_replaced_layer_leaves_nothing_behind_but_its_style(landbridge, path, validate):
    add_layer(path, "PolyGons", layer_options={"GEOMETRY_NAME": "shape"}, layer_metadata={"stale": "yes"})
    add_layer(path, "towns", layer_metadata={"kept": "yes"})
    sql(path, "CREATE TABLE layer_styles (f_table_name, styleQML)")
    sql(path, "INSERT INTO layer_styles VALUES ('polygons', '<qgis/>')")
    sql(path, "CREATE TABLE visits (patch REFERENCES PolyGons (fid) ON DELETE CASCADE)")
    sql(path, "INSERT INTO visits VALUES (1)")
    landbridge(*SPREAD, "--polygons", path)
    with closing(sqlite3.connect(path)) as database:
        left = [line for line in database.iterdump() if "PolyGons" in line or "stale" in line]
    assert [line.split(" (")[0] for line in left] == ["CREATE TABLE visits"]
    assert sql(path, "SELECT * FROM layer_styles, visits") == [("polygons", "<qgis/>", 1)]
    assert pyogrio.read_info(path, layer="polygons")["features"] == 2
    assert pyogrio.read_info(path, layer="towns")["layer_metadata"] == {"kept": "yes"}
    validate(path)


def test_a_layer_whose_table_was_dropped_by_sql_is_written_again(landbridge, path, validate):
    landbridge(*SPREAD, "--polygons", path)
    sql(path, "DROP TABLE polygons")
    landbridge(*SPREAD, "--polygons", path)
    validate(path)


def test_a_file_of_rasters_gains_a_layer(landbridge, path, validate):
    with rasterio.open(path, "w", "GPKG", 4, 4, 1, "EPSG:32612", PLACE, "uint8") as file:
        file.write(np.full((4, 4), 7, "uint8"), 1)
    for table in ["gpkg_geometry_columns", "gpkg_extensions"]:
        sql(path, f"DROP TABLE IF EXISTS {table}")
    landbridge(*SPREAD, "--links", f"{path}:p", code=2, naming=['"p"', "features"])
    landbridge(*SPREAD, "--links", path)
    assert layers(path) == ["links"]
    with rasterio.open(path) as file:
        assert (file.read(1) == 7).all()


def test_each_layer_keeps_its_own_system(landbridge, tmp_path, path, validate):
    systems = {f"at{lon}": f"+proj=laea +lat_0=42 +lon_0={lon} +ellps=GRS80" for lon in (1, 2)} | {"utm": "EPSG:32612"}
    add_layer(path, "theirs", "+proj=laea +lat_0=5 +lon_0=5 +ellps=GRS80")
    sql(path, "INSERT INTO gpkg_spatial_ref_sys VALUES ('other', 32612, 'MINE', 1, 'LOCAL_CS[\"other\"]', NULL)")
    for name, crs in [*systems.items()] * 2:
        landbridge("label", board(tmp_path, 2, crs), "--polygons", f"{path}:{name}")
    validate(path)
    for name, crs in systems.items():
        found = pyogrio.read_dataframe(path, layer=name)
        assert found.crs.equals(crs)
        assert tuple(found.total_bounds) == (500_000, 4_099_940, 500_060, 4_100_000)
    assert sql(path, "SELECT count(*) FROM gpkg_spatial_ref_sys WHERE srs_id >= 100000") == [(4,)]


@pytest.mark.parametrize("name", ["x\"; DROP TABLE links; --'", "숲 2020", "a:b.tif", "staged"])
def test_a_name_is_only_a_name(landbridge, path, name):
    for _ in range(2):
        landbridge(*SPREAD, "--polygons", f"p.gpkg:{name}", "--links", path)
        assert layers(path) == sorted([name, "links"])
        assert len(pyogrio.read_dataframe(path, layer=name)) == 2


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--links p.gpkg", 'table "links"'),
        ("--links p.gpkg:SOME", 'view "SOME"'),
        ("--links p.gpkg:gpkg_contents", "gpkg_"),
        ("--links p.gpkg:", ["p.gpkg", "name"]),
        ("--links p.gpkg:a --polygons p.gpkg:A", "two outputs"),
        ("--links parks.gpkg:PARKS", ["parks.gpkg", "input"]),
        ("--links other.gpkg", ["other.gpkg", "GeoPackage"]),
        ("--links p.gpkg:towns", '"pairs"'),
    ],
)
def test_what_would_be_lost_is_refused(landbridge, tmp_path, path, flags, cause):
    add_layer(path, "towns")
    sql(path, "CREATE VIEW some AS SELECT 1")
    sql(path, "CREATE TABLE gpkgext_relations (base_table_name, related_table_name, mapping_table_name)")
    sql(path, "INSERT INTO gpkgext_relations VALUES ('Towns', 'photos', 'pairs')")
    for file in (path, tmp_path / "other.gpkg"):
        sql(file, "CREATE TABLE Links (url)")
    before = contents(tmp_path)
    landbridge(*SPREAD, *flags.split(), code=2, naming=cause)
    assert contents(tmp_path) == before


def test_results_go_beside_the_layer_that_is_read(landbridge, tmp_path):
    path = tmp_path / "parks.gpkg"
    found = package.open(tmp_path / "plain.tif").spread(sources=path)
    landbridge(*SPREAD, "--links", path)
    found.write(links=path, polygons=f"{path}:cores")
    assert layers(path) == ["cores", "links", "parks"]
    with pytest.raises(ValueError, match=r"parks\.gpkg.*\binput"):
        found.write(polygons=f"{path}:parks")


def test_the_journal_of_a_deleted_file_is_not_applied_to_a_new_one(landbridge, tmp_path, path):
    add_layer(path, "towns")
    with closing(sqlite3.connect(path)) as database:
        database.executescript("PRAGMA journal_mode = WAL; CREATE TABLE notes (text)")
        shutil.copy(f"{path}-wal", tmp_path / "new.gpkg-wal")
    landbridge(*SPREAD, "--links", "new.gpkg")
    assert layers(tmp_path / "new.gpkg") == ["links"]


@pytest.mark.parametrize("mode", ["WAL", "DELETE"])
@pytest.mark.parametrize("writer", ["command", "the same process"])
def test_a_program_that_holds_it_open_loses_no_commit(landbridge, tmp_path, path, mode, writer):
    landbridge(*SPREAD, "--polygons", path)
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.executescript(
            f"PRAGMA journal_mode = {mode}; CREATE TABLE notes (n INTEGER); INSERT INTO notes VALUES (0)"
        )
        for number in (1, 2):
            if writer == "command":
                landbridge(*SPREAD, "--links", path)
            else:
                package.open(tmp_path / "plain.tif").spread(sources=tmp_path / "parks.gpkg").write(links=path)
            database.execute("INSERT INTO notes VALUES (?)", [number])
            assert database.execute("SELECT count(*) FROM links").fetchall() == [(1,)]
        landbridge(*SPREAD, "--links", f"{path}:last")
    assert sql(path, "SELECT n FROM notes") == [(0,), (1,), (2,)]
    assert sql(path, "PRAGMA integrity_check") == [("ok",)]
    assert layers(path) == ["last", "links", "notes", "polygons"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lists a process's own locks")
@pytest.mark.parametrize("mode", ["WAL", "DELETE"])
def test_a_transaction_in_the_same_process_is_not_written_over(tmp_path, path, mode):
    found = package.open(tmp_path / "plain.tif").label()
    found.write(polygons=path)
    with closing(sqlite3.connect(path)) as database:
        database.executescript(f"PRAGMA journal_mode = {mode}; BEGIN; CREATE TABLE notes (n INTEGER)")
        with pytest.raises(OSError, match="not committed"):
            found.write(polygons=path)
        database.commit()
        found.write(polygons=path)
    assert layers(path) == ["notes", "polygons"]


@pytest.mark.parametrize("commits", [True, False])
def test_a_lock_is_waited_for_but_not_for_ever(landbridge, tmp_path, path, commits):
    add_layer(path, "towns")
    with closing(sqlite3.connect(path)) as database:
        database.executescript("BEGIN EXCLUSIVE; CREATE TABLE notes (n INTEGER)")
        process = start(landbridge, *SPREAD, "--links", path, "--table", "t.csv")
        if commits:
            time.sleep(1)
            database.commit()
        assert process.wait() == (0 if commits else 2)
    assert layers(path) == (["links", "notes", "towns"] if commits else ["towns"])
    assert (tmp_path / "t.csv").exists() == commits


def test_runs_at_once_all_keep_their_layers(landbridge, path, validate):
    names = list("abcdefgh")
    runs = [start(landbridge, *SPREAD, "--links", f"{path}:{name}") for name in names]
    assert [run.wait() for run in runs] == [0] * len(names)
    assert layers(path) == names
    validate(path)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")
def test_a_full_disk_leaves_every_output_as_it_was(landbridge, tmp_path, path):
    import resource

    landbridge("label", board(tmp_path, 100), "--polygons", f"{path}:first")
    (tmp_path / "t.csv").write_text("earlier")
    before, size = contents(tmp_path), path.stat().st_size * 3 // 2
    done = subprocess.run(
        [landbridge.path, "label", "board.tif", "--polygons", "p.gpkg", "--table", "t.csv"],
        cwd=tmp_path,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        capture_output=True,
        check=False,
    )
    assert (done.returncode, b"p.gpkg" in done.stderr) == (2, True)
    assert contents(tmp_path) == before


@pytest.mark.also_from_pip
@pytest.mark.skipif(os.name == "nt", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_a_run_stopped_in_the_transaction_changes_nothing(landbridge, tmp_path, path, name):
    landbridge(*SPREAD, "--polygons", path)
    before = path.read_bytes()
    process = start(landbridge, "label", board(tmp_path, 600), "--polygons", path)
    while path.stat().st_size == len(before):
        assert process.poll() is None
        time.sleep(0.001)
    process.send_signal(getattr(signal, name))
    assert process.wait() != 0
    assert (tmp_path / "p.gpkg-journal").exists() == (name == "SIGKILL")
    assert sql(path, "SELECT count(*) FROM polygons") == [(2,)]
    assert sql(path, "PRAGMA integrity_check") == [("ok",)]
