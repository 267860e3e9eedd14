use landbridge_formats::Result;
use landbridge_formats::sites::{self, MAX_JSON_NESTING, Position, Sites};
use landbridge_geo::System;

use crate::{refused, utf16, with_file};

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<Sites> {
    with_file(name, bytes, sites::read)
}

#[test]
fn every_form_gives_the_same_site() {
    let feature = r#"{"type":"Feature","properties":{"NAME":"A, b"},"geometry":{"type":"MultiPoint","coordinates":[[1.5,42.508,9]]}}"#;
    let crs = r#"{"type":"name","properties":{"name":"urn:ogc:def:crs:OGC:1.3:CRS84"}}"#;
    for (name, text) in [
        ("s.csv", "name,lon,lat\n\"A, b\",1.5,42.508"),
        ("s.csv", "Towns, 2020\r\n\r\nID;Latitude_deg;LONG;Name\r\n;;;\r\n7;42,508;1,5;A, b\r\n"),
        ("s.csv", "lon, lat, name\n 1.5 , \"42.508\",\"A, b\"\n"),
        ("s.tsv", "Longitude (deg)\tlat\tname\n1.5\t42.508\tA, b\n"),
        ("s.geojson", feature),
        ("s.JSON", &format!(r#"{{"type":"FeatureCollection","crs":{crs},"features":[{feature}]}}"#)),
    ] {
        for bytes in [text.into(), utf16(text)] {
            let sites = read(name, bytes).unwrap();
            let found: Vec<_> = sites.as_slice().iter().map(|site| (site.name.as_deref(), site.position)).collect();
            assert_eq!(found, [(Some("A, b"), Position::LonLat([1.5, 42.508]))], "{text}");
        }
    }
}

#[test]
fn doubtful_files_are_refused() {
    refused(read("s.csv", "lon,lat,longitude\n1,2,3"), "could both be the longitude");
    refused(read("s.csv", "x,y\n1,5,2,5"), "line 2: this row has 4 fields");
    refused(read("s.csv", "x,y,name\n1,2,\"A\n3,4,B\n"), "line 2: a quote opens here");
    refused(read("s.csv", "1,2\n3,4"), "needs a header");
    refused(
        read("s.json", r#"{"features":[{"type":"Feature","geometry":{"type":"Polygon"}}]}"#),
        "feature 1: sites must be points",
    );
    refused(read("s.json", "[".repeat(MAX_JSON_NESTING + 1)), "nests deeper");
}

#[test]
fn bad_bytes_cost_only_the_name() {
    let sites = read("s.csv", b"name,row,col\nL\xf2ria,0,1\nB,1,1").unwrap();
    assert_eq!(sites.as_slice().iter().map(|site| site.name.as_deref()).collect::<Vec<_>>(), [None, Some("B")]);
    assert!(sites.warnings[0].contains("line 2: the name is not UTF-8"));
}

#[test]
fn sites_survive_json() {
    let table = read("s.csv", b"name,row,col,x,y\nL\xf2ria,0,1,1,0\nB,1,1,1,1").unwrap();
    let projected = sites::from_geojson(r#"{"type":"Point","coordinates":[1,2]}"#, Some(System::from_epsg(2263)));
    for sites in [table, projected.unwrap(), Sites::from_iter([Position::LonLat([f64::NAN, 0.1])])] {
        let copy: Sites = serde_json::from_str(&serde_json::to_string(&sites).unwrap()).unwrap();
        assert_eq!(format!("{copy:?}"), format!("{sites:?}"));
    }
}
