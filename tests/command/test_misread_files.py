"""Files that could be taken for something else: each is read rightly, or refused with the cause."""

import codecs
import json
import sqlite3
import struct
import zipfile
from contextlib import closing

import geopandas
import landbridge as package
import numpy as np
import pandas as pd
import pytest
import rasterio
import rasterio.shutil
import shapely

pytestmark = pytest.mark.usefixtures("faults")

ASC = "ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 30\n"


@pytest.fixture
def regions(landbridge):
    """The number of regions, which must come with no warning."""

    def count(*arguments):
        done = landbridge("label", *arguments)
        assert done.stderr == ""
        return int(done.stdout)

    return count


@pytest.fixture
def refusal(landbridge):
    return lambda *arguments: landbridge(*arguments, code=2).stderr


@pytest.fixture
def gap(landbridge):
    """The cost between the features of a file on plain.tif."""
    return lambda *sources: float(landbridge("spread", "--cost", "plain.tif", "--sources", *sources).stdout)


def pack(path, members):
    """Each member is a name with the file that it copies, or with its bytes."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content if isinstance(content, bytes) else (path.parent / content).read_bytes())


def aux(inside):
    return f'<PAMDataset><PAMRasterBand band="1">{inside}</PAMRasterBand></PAMDataset>'


def test_the_default_nodata_of_an_ascii_grid(regions, tmp_path):
    assert (regions("bare.asc"), regions("bare.asc", "--nodata", "none")) == (1, 2)
    (tmp_path / "floats.asc").write_text(ASC + "0.5 -9999.000 0.5")
    (tmp_path / "other.asc").write_text(ASC + "NODATA_value -1\n5 -9999 5")
    assert (regions("floats.asc"), regions("other.asc")) == (2, 3)


def test_a_nodata_value_beside_an_ascii_grid_that_has_none(regions, tmp_path):
    (tmp_path / "a.asc").write_text(f"{ASC}1 2 3")
    (tmp_path / "a.asc.aux.xml").write_text(aux("<NoDataValue>2</NoDataValue>"))
    assert regions("a.asc") == 2


def test_a_torn_sidecar(refusal):
    assert "torn.tif.aux.xml" in refusal("band", "torn.tif", "--cell", "0,0", "--cell", "0,2")


@pytest.mark.parametrize(
    ("raster", "sidecar", "content"),
    [
        ("bare.asc", "bare.asc.aux.xml", "<PAMDataset><PAM"),
        ("bare.asc", "bare.prj", 'PROJCS["WGS_1984_UTM_Zone_12N",GEOGCS["GCS_WGS'),
        ("bare.asc", "bare.asc.msk", "II*"),
        ("plain.tif", "plain.tif.aux.xml", '<PAMDataset><SRS>PROJCS["a",</SRS></PAMDataset>'),
        ("plain.tif", "plain.tif.aux.xml", "<PAMDataset><GeoTransform>0,0,0,0,0,0</GeoTransform></PAMDataset>"),
        ("plain.tif", "plain.tif.aux.xml", aux("<Scale>0</Scale>")),
        ("plain.tif", "plain.tif.aux.xml", '<a><Metadata><MDI key="NODATA_VALUES">x</MDI></Metadata></a>'),
        ("plain.tif", "plain.tif.MSK", ""),
        ("preview.png", "preview.pgw", "30\n0\n0\n-30\n"),
        ("preview.png", "preview.wld", "0 0 0 0 0 0"),
    ],
)
def test_a_damaged_sidecar_is_named(refusal, tmp_path, raster, sidecar, content):
    zipfile.ZipFile(tmp_path / "download.zip").extract("preview.png", tmp_path)
    (tmp_path / sidecar).write_text(content)
    assert sidecar.lower() in refusal("label", raster).lower()
    pack(tmp_path / "a.zip", {name.replace("preview", "map"): name for name in (raster, sidecar)})
    assert f"a.zip/{sidecar.replace('preview', 'map')}".lower() in refusal("label", "a.zip").lower()


def test_a_system_that_is_replaced_or_unknown_is_no_damage(regions, tmp_path):
    (tmp_path / "bare.prj").write_text("PROJCS[")
    assert regions("bare.asc", "--crs", "EPSG:32612") == 1
    for text in ["", "{B286C06B-0879-11D2-AACA-00C04FA33C20}", "EPSG:32612"]:
        (tmp_path / "bare.prj").write_text(text)
        assert regions("bare.asc") == 1


@pytest.mark.parametrize("ending", ["prj", "shx", "dbf", "cpg"])
def test_a_damaged_part_of_a_shapefile_is_named(refusal, tmp_path, ending):
    geopandas.read_file(tmp_path / "parks.gpkg").assign(name=["é", "b"]).to_file(tmp_path / "a.shp")
    part = tmp_path / f"a.{ending}"
    part.write_bytes(part.read_bytes()[: -2 if ending == "cpg" else -8])
    assert part.name in refusal("spread", "plain.tif", "--sources", "a.shp")


@pytest.mark.parametrize(
    "text",
    [
        "x,y,z\n15,45,7\n45,45,7\n",
        "Survey\nlon;lat;height;depth\n1,5;42,5;7;1\n",
        "row,col,value\n0,0,5\n0,1,6\n",
        "15 45 7\n45 45 7\n15 15 7\n45 15 7\n",
        "0,0,5\n0,1,5\n0,2,5\n1,0,5\n1,1,5\n1,2,6\n",
        "X1,X2,elev\n15,45,7\n45,45,7\n75,45,7\n15,15,7\n75,15,7\n105,15,2\n",
        ",a,b,c\n0,15,45,7\n1,45,45,7\n2,15,15,7\n3,45,15,7\n",
        "1.52,42.51,1023\n1.49,42.46,908\n1.60,42.57,1526\n1.53,42.56,1298\n",
    ],
)
def test_a_list_of_points_is_no_matrix(refusal, tmp_path, text):
    (tmp_path / "a.csv").write_text(text)
    assert "list of points" in refusal("label", "a.csv")
    assert "xyz.csv, line 1" in refusal("label", "xyz.csv")


@pytest.mark.parametrize("corner", ["", "y", "lat/lon", "NaN", "0"])
@pytest.mark.parametrize(
    ("xs", "ys"), [([15, 45, 75], [45, 15]), ([1.5, 1.5083, 1.5167, 1.525], [42.3, 42.2, 42.1, 42])]
)
def test_coordinates_along_the_edges_are_no_cells(refusal, tmp_path, corner, xs, ys):
    pd.DataFrame(7, index=ys, columns=xs).to_csv(tmp_path / "a.csv", index_label=corner)
    assert "are coordinates" in refusal("label", "a.csv")


def test_numbers_that_may_be_a_header(refusal, regions, tmp_path):
    pd.DataFrame(np.full((2, 5), 7)).to_csv(tmp_path / "a.csv", index=False)
    assert "header=False" in refusal("label", "a.csv")
    (tmp_path / "a.csv").write_text("a,b,c,d,e\n" + (tmp_path / "a.csv").read_text())
    assert regions("a.csv") == 6


def test_ordinary_matrices_are_not_taken_for_coordinates(tmp_path):
    random = np.random.default_rng(1)
    ramp = np.arange(1.0, 31).reshape(6, 5)
    matrices = [ramp, np.where(ramp == 1, np.nan, ramp), ramp.reshape(10, 3), ramp.reshape(3, 10).T, np.ones((9, 3))]
    matrices += [np.array([[5, 5, 7], [5, 3, 7], [1, 3, 7], [1, 1, 2]])]
    matrices += [np.outer(range(1, 7), range(1, 7)), np.add.outer(np.arange(1, 9), np.arange(3) * 10)]
    matrices += [random.integers(1, top, (rows, 3)) for top in (3, 5, 2000) for rows in range(3, 9) for _ in range(20)]
    for matrix in matrices:
        np.savetxt(tmp_path / "a.csv", matrix, "%g", ",")
        assert package.open(tmp_path / "a.csv").values.shape == matrix.shape


@pytest.mark.parametrize("shape", [(40, 50, 3), (40, 50, 1), (6, 5, 4), (40, 50, 7)])
def test_channels_last(refusal, regions, tmp_path, shape):
    np.save(tmp_path / "a.npy", np.zeros(shape, "uint8"))
    assert "channels last" in refusal("label", "a.npy", "--layer", "1")
    assert "channels last" in refusal("label", "channels-last.npy")
    np.save(tmp_path / "a.npy", np.zeros(shape, "uint8").transpose(2, 0, 1))
    assert regions("a.npy", "--layer", "1") == 1


def test_a_zip_is_not_answered_from_its_preview(refusal, regions):
    assert "cover.img" in refusal("label", "erdas.zip")
    assert regions("download.zip") == 1


@pytest.mark.parametrize(
    ("names", "answer"),
    [
        (["a.asc", "a_preview.tif", "map.png", "classes.csv", "photo.jpg", "README.rst"], 1),
        (["a.asc", "a.img", "outline.shp"], 1),
        (["a.csv", "legend.csv", "thumbnail.png"], 1),
        (["a.nc", "classes.csv"], "a.nc"),
        (["grid/hdr.adf", "grid/w001001.adf", "map.png"], ".adf"),
        (["a.bil", "a.hdr", "a_browse.tif"], "a.bil"),
        (["a.jpg", "a.jgw", "map.png"], "a.jpg"),
        (["a.shp", "map.png", "classes.csv"], "a.shp"),
        (["a.unknown", "preview.png"], "a.unknown"),
        (["a.img", "mask.asc"], "2 rasters"),
    ],
)
def test_the_data_among_the_files_of_a_zip(refusal, regions, tmp_path, names, answer):
    readable = {"a.asc": "bare.asc", "a.csv": b"5,5\n5,5\n"}
    pack(tmp_path / "a.zip", {name: readable.get(name, b"1,2\n3,4\n") for name in names})
    assert regions("a.zip") == answer if answer == 1 else answer in refusal("label", "a.zip")


def test_zipped_features(landbridge, gap, tmp_path):
    pack(tmp_path / "a.gpkg.zip", {"data/parks.gpkg": "parks.gpkg", "map.png": b"", "classes.csv": b"1,2"})
    assert (gap("parks.zip"), gap("a.gpkg.zip"), gap("a.gpkg.zip:parks", "--id", "code")) == (210, 210, 210)
    [layer] = json.loads(landbridge("info", "parks.zip", "--json").stdout)["layers"]
    assert (layer["name"], layer["features"]) == ("zipped", 2)
    pack(tmp_path / "fence.zip", {"fence.gpkg": "fence.gpkg", "beside.tif": "plain.tif"})
    burned = ["spread", "--cost", "plain.tif", "--sources", "parks.zip", "--burn-cost", "9", "--burn"]
    assert landbridge(*burned, "fence.zip").stdout == landbridge(*burned, "fence.gpkg").stdout != "210\n"
    ground = package.open(tmp_path / "plain.tif")
    assert ground.spread(sources=tmp_path / "parks.zip", cost=ground).answer == 210


def test_a_zip_of_several_layers(landbridge, gap, refusal, tmp_path):
    pack(tmp_path / "a.zip", {"one.gpkg": "parks.gpkg", "two.gpkg": "three.gpkg"})
    assert "as in a.zip:one" in refusal("spread", "plain.tif", "--sources", "a.zip")
    assert gap("a.zip:one") == gap("a.zip:one:parks") == 210
    assert len(json.loads(landbridge("info", "a.zip", "--json").stdout)["layers"]) == 2
    assert "no Shapefile" in refusal("spread", "plain.tif", "--cell", "0,0", "--burn", "download.zip")


def band(inside, role="Gray"):
    return f'<VRTRasterBand dataType="Byte"><ColorInterp>{role}</ColorInterp>{inside}</VRTRasterBand>'


def source(layer, more=""):
    name = '<SourceFilename relativeToVRT="1">rgba.tif</SourceFilename>'
    return f"<ComplexSource>{name}<SourceBand>{layer}</SourceBand>{more}</ComplexSource>"


OPAQUE = "<ScaleOffset>255</ScaleOffset><ScaleRatio>0</ScaleRatio>"


@pytest.mark.parametrize(
    "rest",
    [
        band(source(2), "Alpha"),
        band(source("mask,1"), "Alpha"),
        band(source(1, OPAQUE + "<UseMaskBand>true</UseMaskBand>"), "Alpha"),
        band(source(1, OPAQUE), "Alpha"),
        band(source(2)) + '<Metadata><MDI key="NODATA_VALUES">{value} 0</MDI></Metadata>',
        band(source(2)) + '<Metadata><MDI key="NODATA_VALUES">99 0</MDI></Metadata>',
        band(source(2)),
    ],
)
@pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")
def test_a_vrt_hides_the_cells_that_gdal_hides(landbridge, tmp_path, rest):
    with rasterio.open(tmp_path / "rgba.tif") as image:
        rest = rest.format(value=image.read(1)[0, 0])
    (tmp_path / "a.vrt").write_text(f'<VRTDataset rasterXSize="4" rasterYSize="1">{band(source(1))}{rest}</VRTDataset>')
    landbridge("label", "a.vrt", "--layer", "1", "--out", "labels.npy")
    with rasterio.open(tmp_path / "a.vrt") as image:
        np.testing.assert_array_equal(np.load(tmp_path / "labels.npy") > 0, image.read_masks(1) > 0)


def test_a_vrt_with_an_alpha_band_or_a_mask_file(regions, tmp_path):
    assert regions("alpha.vrt", "--layer", "1") == 2
    rasterio.shutil.copy(tmp_path / "plain.tif", tmp_path / "a.vrt", "VRT")
    with rasterio.open(tmp_path / "plain.tif") as plain:
        profile, mask = plain.profile | {"dtype": "uint8", "nodata": None}, np.full(plain.shape, 255, "uint8")
    mask[:, 3] = 0
    with rasterio.open(tmp_path / "a.vrt.msk", "w", **profile) as file:
        file.write(mask, 1)
    assert regions("a.vrt") == 2


def wkb(kind, parts):
    """A geometry of vertices, or of other geometries."""
    packed = [part if isinstance(part, bytes) else struct.pack("<2d", *part) for part in parts]
    return struct.pack("<BII", 1, kind, len(parts)) + b"".join(packed)


@pytest.mark.parametrize("bulge", [0, 5])
def test_curves_are_read_if_they_are_straight(gap, refusal, tmp_path, bulge):
    assert gap("curves.gpkg") == 210
    parks = geopandas.read_file(tmp_path / "parks.gpkg")
    parks.to_file(tmp_path / "a.gpkg", spatial_index=False)
    with closing(sqlite3.connect(tmp_path / "a.gpkg")) as database, database:
        for fid, shape in enumerate(parks.geometry, 1):
            ring = shapely.get_coordinates(shape)
            arc = wkb(8, [ring[0], ring[:2].mean(axis=0) + bulge, ring[1]])
            surface = wkb(12, [wkb(10, [wkb(9, [arc, wkb(2, list(ring[1:]))])])])
            database.execute("UPDATE a SET geom = ? WHERE fid = ?", [b"GP\0\1\0\0\0\0" + surface, fid])
    if bulge:
        assert "CONVERT_TO_LINEAR" in refusal("spread", "plain.tif", "--sources", "a.gpkg")
    else:
        assert gap("a.gpkg") == 210


def test_views_of_a_geopackage(landbridge, gap, refusal, tmp_path):
    queries = {
        "some": "SELECT fid, geom, code + 10 AS number FROM parks",
        "endless": "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i, NULL AS geom FROM n",
        "foreign": "SELECT fid, ST_Buffer(geom, 1) AS geom FROM parks",
    }
    with closing(sqlite3.connect(tmp_path / "parks.gpkg")) as database, database:
        for name, query in queries.items():
            database.execute(f'CREATE VIEW "{name}" AS {query}')
            database.execute("INSERT INTO gpkg_contents (table_name, data_type) VALUES (?, 'features')", [name])
            database.execute("INSERT INTO gpkg_geometry_columns VALUES (?, 'geom', 'POLYGON', 32612, 0, 0)", [name])
    assert gap("parks.gpkg") == gap("parks.gpkg:some", "--id", "number", "--table", "t.csv") == 210
    assert sorted(pd.read_csv(tmp_path / "t.csv")["source"]) == [10, 14]
    assert "too long" in refusal("spread", "plain.tif", "--sources", "parks.gpkg:endless")
    assert "ST_Buffer" in refusal("spread", "plain.tif", "--sources", "parks.gpkg:foreign")


@pytest.mark.parametrize("name", ["a.geojsonl", "a.geojsons", "a.ndjson", "a.geojson"])
def test_geojson_sequences(gap, refusal, tmp_path, name):
    geopandas.read_file(tmp_path / "parks.gpkg").to_file(tmp_path / name, driver="GeoJSONSeq")
    assert gap(name, "--id", "code") == 210
    (tmp_path / name).write_text((tmp_path / name).read_text()[:-20])
    assert f"{name}, feature 2" in refusal("spread", "plain.tif", "--sources", name)


@pytest.fixture
def named_shapefile(tmp_path):
    """Saves a.shp with some bytes for its first name, and a language driver or a .cpg file."""

    def save(name, driver=0, label=None):
        geopandas.read_file(tmp_path / "parks.gpkg").assign(name=["#" * len(name), "b"]).to_file(tmp_path / "a.shp")
        table = bytearray((tmp_path / "a.dbf").read_bytes().replace(b"#" * len(name), name))
        table[29] = driver
        (tmp_path / "a.dbf").write_bytes(table)
        (tmp_path / "a.cpg").unlink()
        if label:
            (tmp_path / "a.cpg").write_text(label)

    return save


@pytest.fixture
def first_name(landbridge, tmp_path):
    def read():
        landbridge("spread", "plain.tif", "--sources", "a.shp", "--table", "t.csv")
        return pd.read_csv(tmp_path / "t.csv", keep_default_na=False)["name"][0]

    return read


@pytest.mark.parametrize("driver", [0x01, 0x02, 0x08, 0x1C, 0x24, 0x58, 0x59, 0x64, 0x65, 0x67, 0x6A, 0x6B, 0xCC])
def test_language_drivers_as_gdal_reads_them(named_shapefile, first_name, tmp_path, driver):
    named_shapefile(b"a\x84\x86\x91\x9b\xe0\xe9z", driver)
    assert first_name() == geopandas.read_file(tmp_path / "a.shp")["name"][0]


@pytest.mark.parametrize("label", ["850", "CP850", "OEM 850", "LDID/2"])
def test_a_dos_page_in_a_cpg_file(named_shapefile, first_name, label):
    named_shapefile(codecs.encode("Ærø", "cp850"), label=label)
    assert first_name() == "Ærø"


def test_text_that_cannot_be_decoded_is_not_garbled(landbridge, named_shapefile, first_name, refusal):
    named_shapefile(b"a\x84z", 0x68)
    assert "code page 895" in refusal("spread", "plain.tif", "--sources", "a.shp")
    named_shapefile(b"a\x84z")
    assert first_name() == ""
    assert "a.cpg" in landbridge("spread", "plain.tif", "--sources", "a.shp").stderr
