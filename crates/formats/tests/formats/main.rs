//! The readers and writers, through their public interface.

mod contest;
mod geotiff;
mod progress;
mod rasters;
mod sites;
mod tables;
mod vectors;
mod writers;

use std::fmt::{Debug, Display};
use std::io::Cursor;
use std::path::{Path, PathBuf};

use landbridge_formats::Result;
use landbridge_formats::raster::{self, Raster, ReadOptions};
use landbridge_formats::write::{GridFormat, GridOutput};

/// Saves `bytes` under `name` in a new folder, and reads them.
fn with_file<T>(name: &str, bytes: impl AsRef<[u8]>, read: impl FnOnce(&Path) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    read(&path)
}

fn options(set: impl FnOnce(&mut ReadOptions)) -> ReadOptions {
    let mut options = ReadOptions::default();
    set(&mut options);
    options
}

fn read(name: &str, bytes: impl AsRef<[u8]>, set: impl FnOnce(&mut ReadOptions)) -> Result<Raster> {
    with_file(name, bytes, |path| raster::read(path, &options(set)))
}

/// An .asc grid with a .prj beside it.
fn read_with_prj(grid: impl AsRef<[u8]>, prj: &str) -> Raster {
    with_file("a.asc", grid, |path| {
        std::fs::write(path.with_extension("prj"), prj).unwrap();
        raster::read(path, &ReadOptions::default()).unwrap()
    })
}

const WGS84_PRJ: &str = r#"GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],
    PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]]"#;

/// A file of the real data, which only CI must have.
fn shared(name: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(name);
    if !path.exists() {
        assert!(std::env::var_os("CI").is_none(), "{} is missing", path.display());
        eprintln!("skipped: {} is missing", path.display());
    }
    path.exists().then_some(path)
}

fn shared_raster(name: &str) -> Option<Raster> {
    Some(raster::read(&shared(name)?, &ReadOptions::default()).unwrap())
}

fn written(format: GridFormat, grid: &GridOutput<'_>) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    format.write(&mut bytes, grid).unwrap();
    bytes.into_inner()
}

/// The cells as in `1 2/3 _`, where `_` is invalid.
fn shown(raster: &Raster) -> String {
    let mut rows = Vec::new();
    let cell = |value: &f64| if value.is_nan() { "_".into() } else { value.to_string() };
    let add_row =
        |_, values: &[f64]| landbridge::try_push(&mut rows, values.iter().map(cell).collect::<Vec<_>>().join(" "));
    raster.grid().for_each_row(add_row).unwrap();
    rows.join("/")
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[track_caller]
fn refused<T: Debug>(result: std::result::Result<T, impl Display>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message:?} lacks {words:?}");
}
