use std::io::{self, Cursor, Seek, SeekFrom, Write};

use landbridge::{Cell, Values, each_type};
use landbridge_formats::write::{Field, GeoJsonWriter, GridFormat, GridOutput, TableWriter, geojson_conversion};
use landbridge_formats::{ErrorKind, Result};
use landbridge_geo::Georeference;
use landbridge_geo::Scaling;
use ndarray::{Array2, array};
use serde_json::{Value, json};

use crate::{WGS84_PRJ, read, read_with_prj, refused, shown, written};

#[test]
fn binary_formats_keep_every_type_at_any_strides() {
    macro_rules! grids {
        ($($type:ty),*) => {
            [$(Values::from(Array2::from_shape_fn((600, 530), |(row, col)| match row + col {
                0 => <$type>::MIN,
                1 => <$type>::MAX,
                _ => (row * 31 + col) as $type,
            }))),*]
        };
    }
    for values in grids!(u8, i8, u16, i16, u32, i32, u64, i64, f32, f64) {
        let values: Values = each_type!(Values, values, array => array.reversed_axes().into());
        for (format, name) in [(GridFormat::GeoTiff, "a.tif"), (GridFormat::Npy, "a.npy")] {
            let bytes = written(format, &GridOutput::new(values.view(), &Georeference::plain(530, 600)));
            assert!(read(name, bytes, |_| {}).unwrap().values == values, "{name}");
        }
    }
}

#[test]
fn masked_cells_get_a_value_that_is_free() {
    let (values, valid, map) = (array![[255_u8, 0, 9]], array![[true, true, false]], Georeference::plain(1, 3));
    let mut output = GridOutput::new(values.view(), &map);
    output.valid = Some(valid.view());
    for (format, name) in [(GridFormat::GeoTiff, "a.tif"), (GridFormat::Asc, "a.asc"), (GridFormat::Csv, "a.csv")] {
        assert_eq!(shown(&read(name, written(format, &output), |_| {}).unwrap()), "255 0 _");
    }
}

#[test]
fn scaling_is_recorded_or_applied() {
    let (values, map, scaling) = (array![[3_i16, -1]], Georeference::plain(1, 2), Scaling { scale: 0.5, offset: 10.0 });
    let mut output = GridOutput::new(values.view(), &map);
    output.nodata = Some((-1).into());
    output.scaling = Some(scaling);
    let tiff = read("a.tif", written(GridFormat::GeoTiff, &output), |_| {}).unwrap();
    assert_eq!((shown(&tiff).as_str(), tiff.scaling), ("3 _", Some(scaling)));
    for (format, name) in [(GridFormat::Npy, "a.npy"), (GridFormat::Asc, "a.asc"), (GridFormat::Csv, "a.csv")] {
        assert_eq!(shown(&read(name, written(format, &output), |_| {}).unwrap()), "11.5 _");
    }
    assert_eq!(Scaling { scale: 0.1, offset: 0.0 }.stored_difference(0.3.into()), 3);
}

#[test]
fn text_stays_text() {
    let mut csv = Vec::new();
    let mut table = TableWriter::new(&mut csv, &["a", "b", "c", "d", "e"]).unwrap();
    table.row(&["@x".into(), "b;=\"1\"".into(), (-1).into(), f64::NAN.into(), "plain".into()]).unwrap();
    table.finish().unwrap();
    assert_eq!(String::from_utf8(csv).unwrap(), "a,b,c,d,e\n\"'@x\",\"b;=\"\"1\"\"\",-1,,plain\n");
}

#[test]
fn geojson_is_cut_at_the_antimeridian() {
    let map = read_with_prj("ncols 2 nrows 2 xllcorner 178 yllcorner 0 cellsize 2 1 2 3 4", WGS84_PRJ).georeference;
    let mut bytes = Vec::new();
    let mut writer = GeoJsonWriter::new(&mut bytes, &map).unwrap();
    writer.point(Cell::new(0, 1), &[("name", "a\"b".into()), ("length", 1.5.into()), ("none", Field::Empty)]).unwrap();
    writer.line([Cell::new(0, 0)], &[]).unwrap();
    writer.line([Cell::new(0, 0), Cell::new(1, 1)], &[]).unwrap();
    writer.finish().unwrap();
    let features = &serde_json::from_slice::<Value>(&bytes).unwrap()["features"];
    assert_eq!(features[0]["properties"], json!({"name": "a\"b", "length": 1.5, "none": null}));
    assert_eq!(features[0]["geometry"], json!({"type": "Point", "coordinates": [-179.0, 3.0]}));
    assert_eq!(features[1]["geometry"], json!({"type": "LineString", "coordinates": [[179.0, 3.0], [179.0, 3.0]]}));
    let parts = json!([[[179.0, 3.0], [180.0, 2.0]], [[-180.0, 2.0], [-179.0, 1.0]]]);
    assert_eq!(features[2]["geometry"], json!({"type": "MultiLineString", "coordinates": parts}));
    refused(geojson_conversion(&Georeference::plain(1, 1)), "write a .csv instead");
}

/// A file whose write number `failing` fails, and no other, so that an error that is dropped shows.
#[derive(Default)]
struct FlakyFile {
    bytes: Cursor<Vec<u8>>,
    writes: usize,
    failing: usize,
}

impl Write for FlakyFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writes += 1;
        if self.writes == self.failing { Err(io::ErrorKind::StorageFull.into()) } else { self.bytes.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.write(&[]).map(drop)
    }
}

impl Seek for FlakyFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(position)
    }
}

fn reports_each_failure(write: impl Fn(&mut FlakyFile) -> Result<()>) {
    let mut sound = FlakyFile::default();
    write(&mut sound).unwrap();
    assert!(sound.writes > 1);
    for failing in 1..=sound.writes {
        let failure = write(&mut FlakyFile { failing, ..FlakyFile::default() }).unwrap_err();
        assert_eq!(failure.kind, ErrorKind::Io(io::ErrorKind::StorageFull), "write {failing}: {failure}");
    }
}

#[test]
fn a_failed_write_is_reported_wherever_it_happens() {
    let raster = read_with_prj("ncols 2 nrows 2 xllcorner 1 yllcorner 0 cellsize 2 1.5 2 3 4", WGS84_PRJ);
    let mut output = GridOutput::new(raster.values.view(), &raster.georeference);
    for format in [GridFormat::GeoTiff, GridFormat::Npy, GridFormat::Asc, GridFormat::Csv] {
        for nodata in [None, Some(2.into())] {
            output.nodata = nodata;
            reports_each_failure(|out| format.write(out, &output));
        }
    }
    reports_each_failure(|out| TableWriter::new(out, &["a", "b"])?.row(&["=1".into(), 2.into()]));
    reports_each_failure(|out| {
        let mut writer = GeoJsonWriter::new(out, &raster.georeference)?;
        writer.line([Cell::new(0, 0), Cell::new(1, 1)], &[("name", "a".into()), ("length", 1.into())])?;
        writer.finish()
    });
}
