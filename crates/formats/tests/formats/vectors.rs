//! Layers in and out. The command's tests compare them with GDAL's.

use std::fs;
use std::path::Path;

use landbridge::Cell;
use landbridge_formats::output::StagedFile;
use landbridge_formats::vector::{self, Attribute, Geometry, Layer};
use landbridge_formats::write::{ColumnType, GeoPackageWriter, Shape, ShapeKind};
use landbridge_geo::{Georeference, System};
use rusqlite::Connection;
use serde_json::json;

use crate::{refused, shared};

/// A name that would end an SQL statement, if it were not kept as text.
const AWKWARD: &str = "a\"; DROP TABLE 'b' --";

fn map_in(system: &str, transform: [f64; 6]) -> Georeference {
    Georeference::new(180, 360, transform, Some(System::parse(system).unwrap())).unwrap()
}

fn utm() -> Georeference {
    map_in("EPSG:32631", [500_000.1, 30.0, 0.0, 4_700_000.1, 0.0, -30.0])
}

fn square(row: usize, col: usize, size: usize) -> Vec<Cell> {
    [(0, 0), (size, 0), (size, size), (0, size)].map(|(down, right)| Cell::new(row + down, col + right)).to_vec()
}

/// A layer of `count` cells, 100 in a row, and a layer with a line of one cell.
fn write(path: &Path, count: usize) {
    let file = StagedFile::create(path).unwrap();
    let mut writer = GeoPackageWriter::new(&file, &utm()).unwrap();
    writer.begin_layer("cells", ShapeKind::Polygons, &[("number", ColumnType::Whole)]).unwrap();
    for index in 0..count {
        writer.add(&Shape::Polygons(vec![vec![square(index / 100, index % 100, 1)]]), &[index.into()]).unwrap();
    }
    writer.begin_layer(AWKWARD, ShapeKind::Line, &[(AWKWARD, ColumnType::Text)]).unwrap();
    writer.add(&Shape::Line(vec![Cell::new(1, 2)]), &[AWKWARD.into()]).unwrap();
    writer.finish().unwrap();
    file.commit().unwrap();
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    names.into_iter().map(|name| name.into_string().unwrap()).collect()
}

#[test]
fn the_index_is_sound_at_every_depth_and_can_be_edited() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.gpkg");
    // A node holds 51 entries.
    for count in [0, 1, 51, 52, 51 * 51, 51 * 51 + 1] {
        write(&path, count);
        assert_eq!(names_in(folder.path()), ["a.gpkg"]);
        let database = Connection::open(&path).unwrap();
        let check = || database.query_row("SELECT rtreecheck('rtree_cells_geom')", [], |row| row.get::<_, String>(0));
        assert_eq!(check().unwrap(), "ok");
        // A box that only touches the cells around the first column must still find the second.
        let sql = "SELECT count(*) FROM rtree_cells_geom WHERE minx <= 500030.1";
        let found: u32 = database.query_row(sql, [], |row| row.get(0)).unwrap();
        assert_eq!(found as usize, (0..count).filter(|index| index % 100 < 2).count());
        let edits =
            "DELETE FROM rtree_cells_geom WHERE id % 3 = 0; INSERT INTO rtree_cells_geom VALUES (-1, 0, 1, 0, 1)";
        database.execute_batch(edits).unwrap();
        assert_eq!(check().unwrap(), "ok");
    }
}

#[test]
fn a_geopackage_reads_back_and_has_the_same_bytes_each_time() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a ?#%.GPKG");
    write(&path, 3);
    let bytes = fs::read(&path).unwrap();
    fs::remove_file(&path).unwrap();
    write(&path, 3);
    assert!(bytes == fs::read(&path).unwrap());

    let layer = |name: &str, field| vector::read(format!("{}:{name}", path.display()).as_ref(), Some(field));
    let cells = layer("CELLS", "Fid").unwrap();
    assert_eq!(cells.system.unwrap().epsg(), Some(32631));
    assert_eq!(cells.features[2].id, Attribute::Whole(3));
    let corners = [(0, 2), (1, 2), (1, 3), (0, 3), (0, 2)].map(|(row, col)| utm().corner(Cell::new(row, col)));
    assert_eq!(cells.features[2].geometry.polygons, [[corners]]);
    let line = &layer(AWKWARD, AWKWARD).unwrap().features[0];
    assert_eq!(line.id, Attribute::Text(AWKWARD.into()));
    assert_eq!(line.geometry.lines, [[utm().centre(Cell::new(1, 2)); 2]]);

    refused(layer("cells", "area"), r#"no field "area"; its fields are "fid", "number""#);
    refused(layer("roads", "fid"), r#"no layer "roads"; its layers are "cells", "#);
    refused(vector::read(&path, None), r#"several layers: "cells", "#);
    let described = vector::describe(&path).unwrap();
    assert_eq!((described.len(), described[0].features, described[0].geometry.as_str()), (2, 3, "polygon"));
}

#[test]
fn edits_in_a_journal_are_read_and_nothing_is_left_beside_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.gpkg");
    write(&path, 3);
    let count = || vector::read(&folder.path().join("a.gpkg:cells"), None).unwrap().features.len();
    let editor = Connection::open(&path).unwrap();
    editor.execute_batch("PRAGMA journal_mode = WAL; DELETE FROM cells WHERE fid = 1").unwrap();
    assert_eq!(count(), 2);
    drop(editor);
    assert_eq!(count(), 2);
    assert_eq!(names_in(folder.path()), ["a.gpkg"]);
}

#[test]
fn only_a_colon_after_gpkg_names_a_layer() {
    assert_eq!(vector::file_of(r"C:\maps\a.gpkg:b:c".as_ref()), Path::new(r"C:\maps\a.gpkg"));
    assert_eq!(vector::file_of(r"C:\maps\a.shp".as_ref()), Path::new(r"C:\maps\a.shp"));
    assert!(vector::is_vector("a.gpkg:b.tif".as_ref()) && !vector::is_vector("C:a.tif".as_ref()));
}

fn layer_of(system: &str, kind: &str, coordinates: serde_json::Value) -> Layer {
    let text = json!({"type": kind, "coordinates": coordinates}).to_string();
    vector::from_geojson("shape", &text, Some(System::parse(system).unwrap()), None).unwrap()
}

fn converted(layer: &Layer, map: &Georeference) -> (Geometry, Vec<String>) {
    let mut layer = layer.in_system_of(map).unwrap();
    (layer.features.remove(0).geometry, layer.warnings)
}

#[test]
fn one_datum_needs_no_shift_and_one_system_no_conversion() {
    let esri = r#"PROJCS["NAD_1927_UTM_Zone_13N",GEOGCS["GCS_North_American_1927",DATUM["D_North_American_1927",
        SPHEROID["Clarke_1866",6378206.4,294.9786982]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],
        PROJECTION["Transverse_Mercator"],PARAMETER["False_Easting",500000.0],PARAMETER["False_Northing",0.0],
        PARAMETER["Central_Meridian",-105.0],PARAMETER["Scale_Factor",0.9996],PARAMETER["Latitude_Of_Origin",0.0],
        UNIT["Meter",1.0]]"#;
    let map = map_in("EPSG:26713", [400_000.0, 30.0, 0.0, 4_400_000.0, 0.0, -30.0]);
    let point = [400_015.1, 4_399_985.7];
    let (same, warnings) = converted(&layer_of(esri, "Point", json!(point)), &map);
    assert_eq!((same.points, warnings), (vec![point], vec![]));

    let on_meridian = |system: &str, map| converted(&layer_of(system, "Point", json!([-105, 40])), map);
    assert!((on_meridian("EPSG:4267", &map).0.points[0][0] - 500_000.0).abs() < 1e-6);
    assert!((on_meridian("EPSG:4326", &map).0.points[0][0] - 500_000.0).abs() > 30.0);

    let obscure = esri.replace("North_American", "Obscure_Island");
    let island = map_in(&obscure, map.transform().unwrap());
    let geographic = obscure[obscure.find("GEOGCS").unwrap()..obscure.find("PROJECTION").unwrap()].trim_end();
    assert!(on_meridian("EPSG:4326", &island).1[0].contains("datum"));
    assert!(on_meridian(geographic.trim_end_matches(','), &island).1.is_empty());
    refused(layer_of("EPSG:4326", "Point", json!(point)).in_system_of(&map), "claims to be in longitude and latitude");
}

#[test]
fn longitudes_are_turned_onto_the_map() {
    let pacific = map_in("EPSG:4326", [0.0, 1.0, 0.0, 90.0, 0.0, -1.0]);
    let points = layer_of("EPSG:4326", "MultiPoint", json!([[-10, 5], [0, 5]]));
    assert_eq!(converted(&points, &pacific).0.points, [[350.0, 5.0], [0.0, 5.0]]);
    let across = layer_of("EPSG:4326", "LineString", json!([[-1, 5], [1, 5]]));
    assert_eq!(converted(&across, &pacific).0.lines, [[[-1.0, 5.0], [1.0, 5.0]], [[359.0, 5.0], [361.0, 5.0]]]);

    let fiji = layer_of("EPSG:32760", "LineString", json!([[700_000, 8_100_000], [900_000, 8_100_000]]));
    let lines = converted(&fiji, &map_in("EPSG:4326", [-180.0, 1.0, 0.0, 90.0, 0.0, -1.0])).0.lines;
    let ends: Vec<_> = lines.iter().map(|line| [line[0][0].round(), line[line.len() - 1][0].round()]).collect();
    assert_eq!(ends, [[179.0, 181.0], [-181.0, -179.0]]);
}

#[test]
fn geojson_fields_match_in_any_case_and_include_the_id() {
    let text = r#"{"features":[{"type":"Feature","id":7,"properties":{"Core":1.5,"NAME":"A"},"geometry":null}]}"#;
    let feature = |field| vector::from_geojson("cores", text, None, Some(field)).map(|layer| layer.features[0].clone());
    assert_eq!(feature("core").unwrap().id, Attribute::Real(1.5));
    assert_eq!(feature("ID").unwrap().id, Attribute::Whole(7));
    assert_eq!(feature("id").unwrap().name.as_deref(), Some("A"));
    refused(feature("area"), r#"cores: it has no field "area"; its fields are "Core", "NAME", "id""#);
}

/// Seeded damage to some bytes: a few are replaced, and now and then the end is lost.
fn damaged(bytes: &[u8], seed: u64) -> Vec<u8> {
    let mut state = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) | 1;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % limit
    };
    let mut bytes = bytes.to_vec();
    for _ in 0..=below(3) {
        // Counts and types are near the start.
        let reach = [bytes.len().min(200), bytes.len()][below(2)];
        bytes[below(reach)] = [0, 1, 3, 15, 0x7f, 0xff, below(32) as u8, below(256) as u8][below(8)];
    }
    if below(10) == 0 {
        bytes.truncate(below(bytes.len()));
    }
    bytes
}

/// Whether the layer could be read. If not, the error must name a file.
fn survives(path: &Path, field: &str) -> bool {
    match vector::read(path, Some(field)) {
        Ok(layer) => _ = layer.in_system_of(&utm()),
        Err(error) => {
            assert!(error.file.is_some(), "{error}");
            return false;
        }
    }
    true
}

#[test]
fn damaged_shapefiles_give_errors() {
    let Some(original) = shared("linkage-mapper/lm_cores.shp") else { return };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.shp");
    let parts = ["shp", "shx", "dbf"].map(|part| (part, fs::read(original.with_extension(part)).unwrap()));
    let survivors = (0..1500).filter(|&seed| {
        for (index, (part, bytes)) in (0..).zip(&parts) {
            _ = fs::remove_file(path.with_extension(part));
            if *part != "shx" || seed % 2 == 0 {
                let bytes = if seed % 3 == index { damaged(bytes, seed) } else { bytes.clone() };
                fs::write(path.with_extension(part), bytes).unwrap();
            }
        }
        survives(&path, "core_ID")
    });
    assert!((100..1400).contains(&survivors.count()));
}

#[test]
fn damaged_geometries_give_errors() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.gpkg");
    write(&path, 1);
    let editor = Connection::open(&path).unwrap();
    editor.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false).unwrap();
    editor.execute_batch("PRAGMA synchronous = OFF").unwrap();
    let blob: Vec<u8> = editor.query_row("SELECT geom FROM cells", [], |row| row.get(0)).unwrap();
    let survivors = (0..1000).filter(|&seed| {
        editor.execute("UPDATE cells SET geom = ?1", [damaged(&blob, seed)]).unwrap();
        survives(&folder.path().join("a.gpkg:cells"), "number")
    });
    assert!((100..900).contains(&survivors.count()));
}
