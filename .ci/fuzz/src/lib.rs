//! What the fuzz targets share: scratch files, and the uses to which a parsed file is put.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use landbridge::Cell;
use landbridge_formats::raster::{self, Raster, ReadOptions};
use landbridge_formats::write::{GridFormat, GridOutput};
use landbridge_formats::{sites, vector};
use landbridge_geo::{Georeference, System};
use landbridge_map::sites::{PlaceOptions, place};

/// Saves a file in this process's scratch folder.
pub fn save(name: &str, bytes: &[u8]) -> PathBuf {
    static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
    let path = FOLDER.path().join(name);
    // Some file systems flush a file that is overwritten.
    _ = std::fs::remove_file(&path);
    std::fs::write(&path, bytes).unwrap();
    path
}

/// Saves a small grid whose .prj file holds `wkt`.
pub fn grid_in_system(wkt: &[u8]) -> PathBuf {
    save("map.prj", wkt);
    save("map.asc", b"ncols 2 nrows 2 xllcorner 1 yllcorner 2 cellsize 3 1 2 3 4")
}

/// Reads a raster and a window of it, and uses both. An error must name the file.
pub fn read_raster(path: &Path) {
    let mut options = ReadOptions::default();
    for bounds in [None, Some([0.5, 0.5, 2.5, 3.5])] {
        options.bounds = bounds;
        match raster::read(path, &options) {
            Ok(raster) => use_raster(&raster),
            Err(error) => return assert!(error.file.is_some(), "{error}"),
        }
    }
}

/// Measures, converts and writes a raster.
pub fn use_raster(raster: &Raster) {
    let (map, grid) = (&raster.georeference, raster.grid());
    assert_eq!(map.dim(), (grid.rows(), grid.cols()));
    let centre = map.centre(Cell::new(0, 0));
    _ = (map.spacing(), map.extent(), map.prj(), map.cell_at(centre), map.is_aligned_with(map));
    _ = map.wgs84().map(|globe| (globe.lon_lat(centre), globe.map_point([10.0, 50.0])));
    let mut output = GridOutput::new(raster.values.view(), map);
    output.nodata = raster.nodata;
    output.valid = raster.mask.as_ref().map(|mask| mask.view());
    _ = GridFormat::Asc.write(Cursor::new(Vec::new()), &output);
}

/// Reads sites and places them on a map in longitude and latitude.
pub fn read_sites(path: &Path) {
    static MAP: LazyLock<Raster> = LazyLock::new(|| {
        let wkt = br#"GEOGCS["",DATUM["WGS_1984"]]"#;
        raster::read(&grid_in_system(wkt), &ReadOptions::default()).unwrap()
    });
    let Ok(sites) = sites::read(path) else { return };
    let options = PlaceOptions { snap: 3, skip_invalid: true, ..PlaceOptions::default() };
    if let Ok(placed) = place(&sites, &MAP.georeference, &options, |cell| cell.row == 0) {
        assert!(placed.cells.iter().all(|cell| cell.row == 0 && cell.col < 2));
    }
}

/// Reads a layer, with a field and without, and converts it. An error must name the file.
pub fn read_layer(path: &Path) {
    let globe = Georeference::new(180, 360, [0.0, 1.0, 0.0, 90.0, 0.0, -1.0], Some(System::from_epsg(4326))).unwrap();
    let transform = [5e5, 30.0, 0.0, 4e6, 0.0, -30.0];
    let zone = Georeference::new(9, 9, transform, Some(System::from_epsg(32631))).unwrap();
    for field in [None, Some("id")] {
        match vector::read(path, field) {
            Ok(layer) => _ = (layer.in_system_of(&globe), layer.in_system_of(&zone)),
            Err(error) => assert!(error.file.is_some(), "{error}"),
        }
    }
}
