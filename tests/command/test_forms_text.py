"""Sites, costs and contest text, as people save and paste them."""

import json

import pandas as pd
import pyproj
import pytest

TOWNS = [["Sant Julià", 2, 0], ["B", 0, 1]]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16"]


@pytest.fixture(autouse=True)
def grid(tmp_path):
    (tmp_path / "map.asc").write_text("ncols 2\nnrows 3\nxllcorner 1\nyllcorner 41\ncellsize 1\n1 2\n1 2\n3 3\n")
    (tmp_path / "map.prj").write_text(pyproj.CRS(4326).to_wkt("WKT1_ESRI"))


@pytest.fixture
def place(landbridge, tmp_path):
    """Each site's name, row and column, and the warnings."""

    def sites(name, content):
        (tmp_path / name).write_bytes(content)
        done = landbridge("spread", "map.asc", "--sites", name, "--table", "table.csv")
        table = pd.read_csv(tmp_path / "table.csv", keep_default_na=False)
        return table[["name", "row", "col"]].values.tolist(), done.stderr

    return sites


@pytest.mark.parametrize(
    "text",
    [
        "name,lon,lat\nSant Julià,1.5,41.25\nB,2.5,43.75\n",
        "Towns;;\r\n\r\nName;LONGITUDE;Latitude_deg\r\nSant Julià;1,5;41,25\r\n;;\r\nB;2,5;43,75",
        "name;lon;lat\nSant Julià;1.521;41.253\nB;2.512;43.751\n",
        'sep=,\n"id","Northing","Easting (m)","name","note"\n7, 41.25 , "1.5","Sant Julià","a, b"\n8,43.75,2.5,B,\n',
        "Col\tRow\tSite\n0\t2\tSant Julià\n\n1\t0\tB\n",
        ",name,x,y,lon,lat\r0,Sant Julià,1.5,41.25,1.5,41.25\r1,B,2.5,43.75,2.5,43.75\r",
        '"name" "x" "y"\n"4" "Sant Julià" 1.5 41.25\n"9" "B" 2.5 43.75\n',
        "name\tcoords.x1\tcoords.x2\n1\tSant Julià\t1.5\t41.25\n2\tB\t2.5\t43.75\n\x1a",
        "event-id,location-long,location-lat,name\n7,1.5,41.25,Sant Julià\n8,2.5,43.75,B\n",
        'WKT,name\n"POINT (1.5 41.25)",Sant Julià\nPoint Z(2.5 43.75 9),B\n',
        "name,geom\nSant Julià,SRID=4326;POINT(1.5 41.25)\nB,SRID=4326;MULTIPOINT((2.5 43.75))\n",
        'name\tnote\tx\ty\nSant Julià\t"Old mill\t1.5\t41.25\nB\tfarm "Elm"\t2.5\t43.75\n',
        'name\tnote\tx\ty\nSant Julià\t"Old mill\t1.5\t41.25\nB\tpipe of 5"\t2.5\t43.75\n',
        'name\ta\tb\tx\ty\tz\nSant Julià\t"Old\tmill"\t1.5\t41.25\t7\n"B"\t\t\t2.5\t43.75\t8\n',
        'name\tnote\tx\ty\nSant Julià\t"two\nlines, a\ttab and ""quotes"""\t1.5\t41.25\nB\t\t2.5\t43.75\n',
    ],
)
def test_sites_in_a_table(place, text):
    for encoding in ENCODINGS:
        assert place("sites.csv", text.encode(encoding)) == (TOWNS, "")


def test_bad_bytes_cost_only_that_name(place):
    sites, warning = place("sites.tsv", "name\trow\tcol\nSant Julià\t2\t0\nB\t0\t1\n".encode("cp1252"))
    assert sites == [["", 2, 0], TOWNS[1]]
    assert all(name in warning for name in ["sites.tsv", "line 2", "UTF-8"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("lon,lat,latitude\n1.5,41.5,42.5\n", ["both", "latitude"]),
        ("lon,lat\n41.5,1.5\n", "swapped"),
        ("lon,lat\n1,5,41,5\n", ["line 2", "4 fields"]),
        ("1\t1.5\t41.5\n2\t2.5\t42.5\n", "name\tx\ty"),
        ('name,x,y\n"Old mill,1.5,41.5\nfarm "Elm",2.5,42.5\n', ["line 2", "quote"]),
        ("x,y\n1.5,41.5\nNA,NA\n", ["line 3", "site 2", "coordinates", "--skip-invalid"]),
        ("wkt\nPOLYGON EMPTY\n", ["line 2", "point"]),
    ],
)
def test_doubtful_sites_get_a_message(landbridge, tmp_path, text, cause):
    (tmp_path / "sites.csv").write_text(text)
    landbridge("spread", "map.asc", "--sites", "sites.csv", code=2, naming=cause)


@pytest.mark.parametrize(
    "text",
    [
        "lon,lat\n1.5,41.5\nNA,NA\n2.5,43.5\n",
        "x,y,row,col\n1.5,41.5,2,0\n2.5,,,\n2.5,43.5,NA,NA\n",
        "geometry\nPOINT (1.5 41.5)\nPOINT EMPTY\nPOINT (2.5 43.5)\n",
    ],
)
def test_a_site_with_no_coordinates_can_be_left_out(landbridge, tmp_path, text):
    (tmp_path / "sites.csv").write_text(text)
    arguments = ["spread", "map.asc", "--sites", "sites.csv", "--skip-invalid", "--table", "table.csv"]
    landbridge(*arguments, naming=["line 3", "site 2", "coordinates"])
    assert pd.read_csv(tmp_path / "table.csv")[["row", "col"]].values.tolist() == [[2, 0], [0, 1]]


def test_a_cost_table_with_no_header_is_shown_one(landbridge, tmp_path):
    (tmp_path / "costs.csv").write_text("1;5\n2;7\n3;9\n")
    landbridge("spread", "map.asc", "--cell", "0,0", "--cost-table", "costs.csv", code=2, naming="value;cost")


def geometry(kind, coordinates):
    return {"type": kind, "coordinates": coordinates}


def feature(shape, properties=None):
    return {"type": "Feature", "geometry": shape, "properties": properties}


def collection(points, crs=None):
    features = [feature(geometry("Point", point)) for point in points]
    member = {"crs": {"type": "name", "properties": {"name": crs}}} if crs else {}
    return {"type": "FeatureCollection", "features": features} | member


POINTS = [[1.5, 41.25], [2.5, 43.75]]
IN_UTM = list(pyproj.Transformer.from_crs(4326, 32631, always_xy=True).itransform(POINTS))


@pytest.mark.parametrize(
    "document",
    [
        collection(POINTS),
        collection([[*point, 1200] for point in POINTS], "urn:ogc:def:crs:OGC:1.3:CRS84"),
        collection(POINTS, "urn:ogc:def:crs:EPSG::4326") | {"bbox": [1, 41, 3, 44]},
        collection(IN_UTM, "urn:ogc:def:crs:EPSG::32631"),
        feature(geometry("MultiPoint", POINTS), {"height": None}),
        geometry("MultiPoint", POINTS),
        {"type": "GeometryCollection", "geometries": [geometry("point", point) for point in POINTS]},
    ],
)
def test_sites_in_geojson(place, document):
    assert place("sites.geojson", json.dumps(document).encode()) == ([["", 2, 0], ["", 0, 1]], "")


@pytest.mark.parametrize(
    "text",
    [
        "Costs\r\n\r\nNote;VALUE;Cost\r\nroad;1;0,5\r\n;;\r\nbog;2;1.200,5\r\nlake;3;\r\n",
        'class\tresistance\n"1"\t 0.5\n2.0\t1,200.5\n3\tNA',
        '"value" "cost"\n"1" 1 0.5\n"2" 2 1200.5\n"3" 3 NA\n',
    ],
)
def test_cost_table(landbridge, tmp_path, text):
    flags = ["spread", "map.asc", "--cell", "0,0", "--cell", "1,1", "--cost-table"]
    (tmp_path / "clean.csv").write_text("value,cost\n1,0.5\n2,1200.5\n3,\n")
    expected = landbridge(*flags, "clean.csv").stdout
    for encoding in ENCODINGS:
        (tmp_path / "costs.csv").write_bytes(text.encode(encoding))
        assert landbridge(*flags, "costs.csv").stdout == expected


@pytest.mark.parametrize(
    ("problem", "text", "answer"),
    [
        ("settle", "2 20 50\n50 30\n20 40\n", "1\n"),
        ("spread", "10 2\n1 1\n5 4\n", "3\n"),
        ("band", "2\nP.\n.K\n2 1\n3 7\n", "5\n"),
    ],
)
def test_pasted_contest_text(landbridge, tmp_path, problem, text, answer):
    for pasted in [
        text.replace(" ", "\u00a0").rstrip().encode(),
        ("\n" + text.replace("\n", " \n\n")).lower().encode("utf-8-sig"),
        text.replace("\n", "\r\n").encode("utf-16"),
        text.replace(".", " . ").replace(" ", "\t").encode(),
    ]:
        (tmp_path / "in.txt").write_bytes(pasted)
        assert landbridge(problem, "in.txt").stdout == answer
