//! Systems, windows and errors, through their public interface.

use landbridge::Cell;
use landbridge_geo::{Error, GeoKeys, Georeference, System};

const ALBERS: &str = r#"PROJCS["Albers",GEOGCS["NAD83",DATUM["D_North_American_1983"]],PROJECTION["Albers"],
    PARAMETER["Central_Meridian",-96],PARAMETER["Standard_Parallel_1",29.5],PARAMETER["Standard_Parallel_2",45.5],
    PARAMETER["Latitude_Of_Origin",23],UNIT["Meter",1]]"#;

fn in_system(text: &str) -> Georeference {
    Georeference::new(4, 6, [10.0, 2.0, 0.0, 50.0, 0.0, -3.0], Some(System::parse(text).unwrap())).unwrap()
}

#[test]
fn a_system_is_named_by_its_code_or_else_its_text() {
    let name = |text: &str| System::parse(text).unwrap().name().unwrap();
    assert_eq!(name(" epsg:32631"), "EPSG:32631");
    assert_eq!(name(r#"GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984"]]"#), "EPSG:4326");
    assert_eq!(name(ALBERS), ALBERS);
}

#[test]
fn what_is_no_system_is_refused() {
    for text in ["", "utm 31", "4326", "GEOGCS["] {
        assert!(matches!(System::parse(text), Err(Error::Invalid(_))), "{text}");
    }
    for text in ["EPSG:", "EPSG:1", "EPSG:102003", "ESRI:1"] {
        assert!(matches!(System::parse(text), Err(Error::Unsupported(_))), "{text}");
    }
}

#[test]
fn an_unknown_parameter_is_not_passed_over() {
    let [x, y] = in_system(ALBERS).wgs84().unwrap().map_point([-96.0, 23.0]).unwrap();
    assert!(x.hypot(y) < 1e-6, "{x}, {y}");
    assert!(in_system(&ALBERS.replace("Latitude_Of_Origin", "Azimuth")).wgs84().is_err());
}

#[test]
fn a_window_of_a_window_keeps_its_place() {
    let whole = in_system("EPSG:32631");
    let part = whole.clone().window(whole.cells_within([12.5, 38.0, 22.0, 46.0]).unwrap());
    let inner = part.clone().window(part.cells_within([16.5, 38.0, 22.0, 43.0]).unwrap());
    assert_eq!((inner.origin(), inner.dim()), (Cell::new(2, 3), (2, 3)));
    assert_eq!(inner.centre(Cell::new(0, 0)), whole.centre(Cell::new(2, 3)));
}

#[test]
fn every_spelling_of_a_system_survives_json() {
    let keyed = System::from_keys(System::parse("EPSG:2263").unwrap().to_keys());
    for system in [System::from_epsg(4326), System::parse(ALBERS).unwrap(), keyed] {
        let copy: System = serde_json::from_str(&serde_json::to_string(&system).unwrap()).unwrap();
        assert!(copy.definition().is_some());
        assert_eq!(format!("{copy:?}"), format!("{system:?}"));
    }
}

fn around(system: &str, x: f64, y: f64) -> Georeference {
    Georeference::new(2, 2, [x, 1.0, 0.0, y, 0.0, -1.0], Some(System::parse(system).unwrap())).unwrap()
}

#[test]
fn a_distorting_projection_is_measured_on_the_ground() {
    let width = |map: Georeference| map.spacing().unwrap().distance(Cell::new(0, 0), Cell::new(0, 1));
    assert!((width(around("EPSG:3857", 0.0, 8_399_738.0)) - 0.50126).abs() < 1e-5);
    let equal_area = around("EPSG:6933", 0.0, 6_000_000.0);
    assert!((equal_area.spacing().unwrap().cell_area(Cell::new(1, 1)) - 1.0).abs() < 1e-5);
    assert!(width(equal_area) < 0.7);

    let state_plane = around("EPSG:2263", 1e6, 2e5);
    assert_eq!((state_plane.length_unit(), width(state_plane)), ("US ft", 1.0));
    let far_from_its_state = around("EPSG:2263", 1e6, 9e6);
    assert_eq!(far_from_its_state.length_unit(), "m");
}

#[test]
fn a_window_is_measured_as_its_whole_file_is() {
    let transform = [0.0, 1e4, 0.0, 3e6, 0.0, -1e4];
    let whole = Georeference::new(300, 10, transform, Some(System::from_epsg(3857))).unwrap();
    let at_the_equator = whole.cells_within([0.0, 0.0, 5e4, 5e4]).unwrap();
    assert!(whole.window(at_the_equator).is_on_the_ground());
    assert!(!around("EPSG:3857", 0.0, 5e4).is_on_the_ground());
}

#[test]
fn only_a_map_of_the_whole_world_has_a_seam() {
    let wraps = |code, cols, west: f64, span: f64, north: f64| {
        let transform = [west, span / cols as f64, 0.0, north, 0.0, -north / 10.0];
        Georeference::new(20, cols, transform, Some(System::from_epsg(code))).unwrap().wraps()
    };
    assert!(wraps(4326, 36, -180.0, 360.0, 90.0) && wraps(4326, 36, 0.0, 360.0, 10.0));
    assert!(wraps(4326, 361, -180.5, 361.0, 60.0));
    assert!(!wraps(4326, 359, -180.0, 359.0, 60.0) && !wraps(4326, 400, -200.0, 400.0, 60.0));
    assert!(wraps(3857, 256, -20_037_508.34, 40_075_016.68, 1e7));
    assert!(!wraps(3857, 256, -20_037_508.34, 39_000_000.0, 1e7));
}

#[test]
fn degrees_past_a_pole_name_the_way_out() {
    assert!(around("EPSG:4326", 0.0, 4e6).spacing().unwrap_err().to_string().contains("`crs`"));
}

#[test]
fn a_code_does_not_overrule_parameters_that_were_changed() {
    let text = System::from_epsg(32631).to_wkt().unwrap();
    assert_eq!(System::parse(&text).unwrap().epsg(), Some(32631));
    let moved = around(&text.replace(r#""central_meridian",3"#, r#""central_meridian",4"#), 0.0, 0.0);
    assert_eq!(moved.system().unwrap().epsg(), None);
    assert!((moved.wgs84().unwrap().lon_lat([5e5, 0.0]).unwrap()[0] - 4.0).abs() < 1e-9);
}

#[test]
fn values_may_follow_the_entries_of_a_key_directory() {
    // There are two entries. The values after them only look like the key that makes the unit a foot.
    let directory = [[1, 1, 1, 2], [1024, 0, 1, 1], [3072, 34735, 1, 16], [3076, 0, 1, 9002], [32631, 0, 0, 0]];
    let keys = GeoKeys { directory: directory.concat(), doubles: Vec::new(), text: String::new() };
    assert_eq!(System::from_keys(keys).epsg(), Some(32631));
}
