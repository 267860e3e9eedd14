use std::io::Cursor;
use std::sync::{Arc, Mutex};

use landbridge::Progress;
use landbridge_formats::Result;
use landbridge_formats::write::{GridFormat, GridOutput};
use landbridge_geo::Georeference;
use ndarray::Array2;

use crate::{read, refused, written};

const FORMATS: [(GridFormat, &str); 4] = [
    (GridFormat::GeoTiff, "a.tif"),
    (GridFormat::Npy, "a.npy"),
    (GridFormat::Asc, "a.asc"),
    (GridFormat::Csv, "a.csv"),
];

/// Checks that some work reports a stage up to its end, and that it can be cancelled.
fn is_watched(stage: &'static str, work: impl Fn() -> Result<()>) {
    let last = Arc::new(Mutex::new(None));
    let seen = Arc::clone(&last);
    let progress = Progress::with_observer(move |progress| *seen.lock().unwrap() = progress.state());
    progress.watch(&work).unwrap();
    assert_eq!(*last.lock().unwrap(), Some((stage, Some(1.0))));
    progress.cancel();
    refused(progress.watch(&work), &landbridge::Error::Cancelled.to_string());
}

#[test]
fn grids_report_their_progress_and_can_be_stopped() {
    let values = Array2::from_shape_fn((20, 30), |(row, col)| (row * col) as i32);
    let map = Georeference::plain(20, 30);
    let output = GridOutput::new(values.view(), &map);
    for (format, name) in FORMATS {
        is_watched("writing", || format.write(Cursor::new(Vec::new()), &output));
        let bytes = written(format, &output);
        is_watched("reading", || read(name, &bytes, |_| {}).map(drop));
    }
}

#[test]
fn a_png_that_is_stopped_is_not_called_damaged() {
    let mut bytes = Vec::new();
    png::Encoder::new(&mut bytes, 2, 1).write_header().unwrap().write_image_data(&[1, 2]).unwrap();
    is_watched("reading", || read("a.png", &bytes, |_| {}).map(drop));
}
