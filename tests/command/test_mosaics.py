"""Tiles, VRTs and zips: a map in pieces is the map, and pieces that do not fit are refused."""

import json
import pickle
import struct
import zipfile

import landbridge as package
import numpy as np
import pytest
import rasterio
from rasterio.transform import Affine

LATTICE = Affine(30, 0, 500_000, 0, -30, 4_700_000)
ONES = np.ones((2, 3), "int16")


def save(path, values, top=0, left=0, *, nodata=None, crs="EPSG:32631", zoom=1, scale=None, colours=None):
    driver = {".tif": "GTiff", ".asc": "AAIGrid", ".png": "PNG"}[path.suffix]
    transform = LATTICE * Affine.translation(left, top) * Affine.scale(zoom)
    rows, cols = values.shape
    with rasterio.open(path, "w", driver, cols, rows, 1, crs, transform, values.dtype, nodata) as file:
        file.write(values, 1)
        if scale:
            file.scales = [scale]
        if colours:
            file.write_colormap(1, colours)
    return path


def zipped(path):
    packed = path.with_name(f"packed-{path.name}.zip")
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in path.parent.glob(f"{path.stem}.*"):
            archive.write(file, f"folder/{file.name}")
            archive.writestr(f"__MACOSX/folder/._{file.name}", "resources")
    return packed


def source(name, taken=(0, 0, 2, 3), placed=(0, 0, 2, 3), kind="SimpleSource", more=""):
    rectangle = 'yOff="{}" xOff="{}" ySize="{}" xSize="{}"'
    return (
        f'<{kind}><SourceFilename relativeToVRT="1">{name}</SourceFilename><SourceBand>1</SourceBand>'
        f"<SrcRect {rectangle.format(*taken)}/><DstRect {rectangle.format(*placed)}/>{more}</{kind}>"
    )


def vrt(path, inside, shape=(2, 3), dataset="", band='dataType="Int16"'):
    terms = ", ".join(map(str, LATTICE.to_gdal()))
    path.write_text(
        f'<VRTDataset rasterYSize="{shape[0]}" rasterXSize="{shape[1]}" {dataset}><SRS>EPSG:32631</SRS>'
        f'<GeoTransform>{terms}</GeoTransform><VRTRasterBand band="1" {band}>{inside}</VRTRasterBand></VRTDataset>'
    )
    return path


def cells(map):
    """The values, with -1 in the invalid cells."""
    return np.where(map.valid, map.values.astype(float), -1).tolist()


def test_a_pass_across_two_srtm_tiles(landbridge, data):
    tiles = [data / "N41E001.hgt.zip", data / "N42E001.hgt"]
    sites = ["--site", "1.8262,41.7282", "--site", "1.8386,42.7203"]
    summary = json.loads(landbridge("band", *tiles, *sites, "--goal", "lowest", "--json").stdout)
    assert (summary["low"], summary["high"]) == (256, 1920)
    map = package.open(tiles)
    assert map.values.shape == (2401, 1201)
    assert map.band(sites=[(1.8262, 41.7282), (1.8386, 42.7203)], goal="lowest").summary == summary


@pytest.mark.parametrize("seed", range(30))
def test_random_tiles_give_the_whole(tmp_path, seed):
    random = np.random.default_rng(seed)
    shape = tuple(int(side) for side in random.integers(4, 14, 2))
    whole = np.full(shape, -1)
    paths, sources = [], []
    for index in range(random.integers(2, 7)):
        rows, cols = (int(random.integers(1, side)) for side in shape)
        top, left = (int(random.integers(0, room + 1)) for room in (shape[0] - rows, shape[1] - cols))
        if index < 2:
            top, left = index * (shape[0] - rows), index * (shape[1] - cols)
        forms = [("tif", "uint8"), ("tif", "int16"), ("tif", "float32"), ("asc", "int32"), ("png", "uint8")]
        ending, kind = forms[0 if seed % 3 == 0 else random.integers(len(forms))]
        nodata = 0 if seed % 6 == 0 else [None, 0, 1][random.integers(3)]
        values = random.integers(0, 4, (rows, cols)).astype(kind)
        np.copyto(whole[top : top + rows, left : left + cols], values.astype(int), where=values != nodata)
        path = save(tmp_path / f"{index}.{ending}", values, top, left, nodata=nodata)
        paths.append(zipped(path) if random.random() < 0.3 else path)
        more = "" if nodata is None else f"<NODATA>{nodata}</NODATA>"
        sources.append(source(path.name, (0, 0, rows, cols), (top, left, rows, cols), "ComplexSource", more))
    virtual = vrt(
        tmp_path / "all.vrt", "<NoDataValue>-1</NoDataValue>" + "".join(sources), shape, band='dataType="Float32"'
    )
    with rasterio.open(virtual) as file:
        assert file.read(1).tolist() == whole.tolist()

    regions = package.Map.from_array(whole, transform=LATTICE, crs="EPSG:32631", nodata=-1).label().summary
    bounds = (*(LATTICE * (0, shape[0] - 1)), *(LATTICE * (shape[1] - 2, 0)))
    for given in (paths, virtual):
        map = package.open(given)
        assert cells(map) == whole.tolist()
        assert (tuple(map.transform)[:6], map.label().summary) == (tuple(LATTICE)[:6], regions)
        assert cells(package.open(given, bounds=bounds)) == whole[:-1, :-2].tolist()


@pytest.mark.parametrize("kind", ["SimpleSource", "ComplexSource"])
def test_a_vrt_crops_and_overwrites_as_gdal_does(tmp_path, kind):
    save(tmp_path / "under.tif", ONES)
    save(tmp_path / "over.tif", np.array([[2, 3, 4], [5, 9, 6]], "int16"), nodata=9, scale=7)
    over = source("over.tif", (1, 1, 5, 5), (0, 1, 5, 5), kind, "<NODATA>9</NODATA>")
    inner = vrt(tmp_path / "inner.vrt", "<NoDataValue>9</NoDataValue>" + source("under.tif") + over)
    moved = source("inner.vrt", placed=(0, -1, 2, 3))
    outer = vrt(tmp_path / "outer.vrt", "<NoDataValue>9</NoDataValue><Scale>0.5</Scale>" + moved)
    for path in (inner, outer):
        map = package.open(path)
        with rasterio.open(path) as file:
            assert cells(map) == file.read(1, masked=True).filled(-1).tolist()
            assert map.scale == file.scales[0]


def test_a_vrt_of_masked_tiles(tmp_path):
    save(tmp_path / "under.tif", ONES[:, :2])
    with rasterio.open(save(tmp_path / "over.tif", 2 * ONES), "r+") as file:
        file.write_mask(np.array([[True, False, False], [False, True, True]]))
    masked = {"kind": "ComplexSource", "more": "<UseMaskBand>true</UseMaskBand>"}
    sources = source("under.tif", **masked) + source("over.tif", **masked)
    masks = sources.replace("<SourceBand>", "<SourceBand>mask,")
    path = vrt(
        tmp_path / "a.vrt", f'{sources}<MaskBand><VRTRasterBand dataType="Byte">{masks}</VRTRasterBand></MaskBand>'
    )
    with rasterio.open(path) as file:
        assert cells(package.open(path)) == file.read(1, masked=True).filled(-1).tolist() == [[2, 1, -1], [1, 2, 2]]


def test_a_vrt_whose_nodata_value_is_made_data(tmp_path):
    save(tmp_path / "a.tif", np.array([[1, 7]], "int16"))
    inside = "<NoDataValue>9</NoDataValue>" + source("a.tif", kind="ComplexSource", more="<NODATA>7</NODATA>")
    path = vrt(tmp_path / "a.vrt", inside, shape=(1, 3))
    assert cells(package.open(path)) == [[1, -1, -1]]
    assert cells(package.open(path, nodata=None)) == [[1, 9, -1]]


def test_only_the_tiles_under_the_bounds_are_read(landbridge, tmp_path):
    save(tmp_path / "a.tif", ONES)
    broken = save(tmp_path / "b.asc", ONES, left=3)
    broken.write_text(broken.read_text() + " 1 1")
    assert "too many" in landbridge("label", "a.tif", "b.asc", code=2).stderr
    landbridge("label", "a.tif", "b.asc", "--max-cells", 11, code=2, naming=["limit", " 11 "])
    assert landbridge("label", "a.tif", "b.asc", "--bounds", "500000,4699940,500090,4700000").stdout == "1\n"


def test_no_output_replaces_a_tile(landbridge, tmp_path):
    tiles = [save(tmp_path / "a.tif", ONES), save(tmp_path / "b.tif", ONES, left=3)]
    before = tiles[1].read_bytes()
    vrt(tmp_path / "inner.vrt", source("b.tif"))
    outer = vrt(tmp_path / "outer.vrt", source("inner.vrt"))
    for given in (tiles, [outer]):
        landbridge("label", *given, "--out", "b.tif", code=2, naming=["b.tif", "input"])
        with pytest.raises(ValueError, match=r"b\.tif.*\binput"):
            package.open(given).label().write(out=tiles[1])
    assert tiles[1].read_bytes() == before


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        ({"left": 3.5}, ["shifted", "0.50", "column"]),
        ({"zoom": 2}, ["cells", " 60"]),
        ({"crs": "EPSG:32632"}, ["EPSG:32632", "a.tif", "EPSG:32631"]),
        ({"crs": None}, ["none", "a.tif"]),
        ({"scale": 0.1}, "scale 0.1"),
        ({"values": ONES.astype("uint64")}, "type"),
    ],
)
def test_tiles_that_do_not_fit(landbridge, tmp_path, other, cause):
    save(tmp_path / "a.tif", ONES)
    save(tmp_path / "b.tif", **{"values": ONES, **other})
    landbridge("label", "a.tif", "b.tif", code=2, naming=cause)


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"dataset": 'subClass="VRTWarpedDataset"'}, "warps"),
        ({"band": 'subClass="VRTDerivedRasterBand"'}, "computes"),
        ({"band": 'dataType="Byte"'}, "narrowed"),
        ({"inside": source("a.tif", placed=(0, 0, 1, 3))}, "resamples"),
        ({"inside": source("a.tif", placed=(0.5, 0, 2, 3))}, "resamples"),
        ({"inside": source("a.tif", kind="KernelFilteredSource")}, "computes"),
        ({"inside": source("a.tif", kind="ComplexSource", more="<ScaleRatio>2</ScaleRatio>")}, "computes"),
        ({"inside": source("file:///a.tif")}, "URL"),
        ({"inside": source("/vsizip/a.zip/a.tif")}, "/vsi path"),
        ({"inside": source("./a.vrt")}, "itself"),
        ({"inside": source("absent.tif")}, ["a.vrt", "absent.tif"]),
        ({"inside": "<SourceFilename>a.tif</SourceFilename>" * 100_001}, "100000 tiles"),
    ],
)
def test_vrts_that_do_more_than_place(landbridge, tmp_path, form, cause):
    save(tmp_path / "a.tif", ONES)
    vrt(tmp_path / "a.vrt", **{"inside": source("a.tif"), **form})
    landbridge("label", "a.vrt", code=2, naming=cause)


@pytest.mark.parametrize(
    ("names", "claimed", "cause"),
    [
        (["a.shp"], None, ["no raster", '"a.shp"']),
        (["a.tif", "b.asc", "legend.csv"], None, "2 rasters"),
        (["../a.tif"], None, ["a.zip/a.tif", "damaged"]),
        (["a.tif"], 10, "damaged"),
        (["a.tif"], 100_000, "damaged"),
        (["a.tif", "a.tif.msk", "a.prj"], 4_000_000_000, ["limit", "8589934592"]),
    ],
)
def test_zips_that_are_not_one_raster(landbridge, tmp_path, monkeypatch, names, claimed, cause):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.writestr(name, "I" * 54_321)
    if claimed:
        packed = (tmp_path / "a.zip").read_bytes()
        (tmp_path / "a.zip").write_bytes(packed.replace(struct.pack("<I", 54_321), struct.pack("<I", claimed)))
    message = landbridge("label", "a.zip", code=2, naming=cause).stderr
    assert message.startswith("error: a.zip")
    assert not list(scratch.iterdir())


@pytest.mark.parametrize("ending", ["tif", "png"])
def test_colours_pass_through_tiles_and_pickles(tmp_path, ending):
    colours = {0: (0, 0, 0), 1: (10, 20, 255)}
    tiles = [save(tmp_path / f"{left}.{ending}", ONES.astype("uint8"), 0, left, colours=colours) for left in (0, 3)]
    copy = pickle.loads(pickle.dumps(package.open(tiles)))
    assert copy._native.palette()[1] == [10 * 257, 20 * 257, 65535]
    save(tiles[1], ONES.astype("uint8"), 0, 3, colours={0: (0, 0, 0), 1: (1, 2, 3)})
    with pytest.warns(UserWarning, match="colour table"):
        package.open(tiles)
