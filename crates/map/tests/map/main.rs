//! Maps, and what is put on them.

mod cells;
mod inputs;
mod sites;
mod sources;
mod values;

use std::path::{Path, PathBuf};

use landbridge::Values;
use landbridge_formats::raster::{Raster, ReadOptions};
use landbridge_geo::{Georeference, System};
use landbridge_map::{Context, Map, Need, Result};

/// In cells of 10 m.
fn raster_of(values: impl Into<Values>) -> Raster {
    let values = values.into();
    let (rows, cols) = values.view().dim();
    let transform = [500_000.0, 10.0, 0.0, 4_000_000.0, 0.0, -10.0];
    Raster::new(values, Georeference::new(rows, cols, transform, Some(System::from_epsg(32612))).unwrap())
}

fn map_of(values: impl Into<Values>) -> Map {
    Map::new("cover.tif", raster_of(values)).unwrap()
}

/// A file of the real data, which only CI must have.
fn shared(name: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(name);
    if !path.exists() {
        assert!(std::env::var_os("CI").is_none(), "{} is missing", path.display());
        eprintln!("skipped: {} is missing", path.display());
    }
    path.exists().then_some(path)
}

fn shared_map(name: &str) -> Option<Map> {
    Some(Map::open(&[shared(name)?], &ReadOptions::default(), Need::default(), Context::default()).unwrap())
}

#[track_caller]
fn refused<T>(result: Result<T>, named: &[&str]) {
    let message = result.err().expect("it was accepted").to_string();
    assert!(named.iter().all(|words| message.contains(words)), "{message:?} lacks one of {named:?}");
}
