use landbridge::{Cell, Spacing, ValueType};
use png::{BitDepth, ColorType};

use crate::{WGS84_PRJ, read, read_with_prj, refused, shown, utf16};

#[test]
fn asc_in_any_spelling() {
    let text =
        "NCOLS 3\r\nnRows 2\r\nXLLCENTER 11\r\nyllcenter 22\r\ndx 2\r\ndy 4\r\nNODATA_value -9\r\n1 2\r\n-9 4 5 6";
    let raster = read("a.ASC", text, |_| {}).unwrap();
    assert_eq!((shown(&raster).as_str(), raster.grid().value_type()), ("1 2 _/4 5 6", ValueType::I32));
    assert_eq!(raster.georeference.transform(), Some([10.0, 2.0, 0.0, 28.0, 0.0, -4.0]));
    assert_eq!(raster.georeference.cell_at([12.0, 24.0]), Some(Cell::new(1, 1)));
    assert_eq!(raster.georeference.cell_at([16.0, 24.0]), None);
    assert_eq!(shown(&read("a.asc", text, |o| o.nodata = Some(Some(5.into()))).unwrap()), "1 2 -9/4 _ 6");

    let part = read("a.asc", text, |o| o.bounds = Some([12.0, 0.0, 99.0, 24.0])).unwrap();
    assert_eq!((shown(&part).as_str(), part.origin), ("5 6", Cell::new(1, 1)));
    assert_eq!(part.georeference.centre(Cell::new(0, 0)), [13.0, 22.0]);
    assert!(!raster.georeference.is_aligned_with(&part.georeference));
    refused(read("a.asc", text, |o| o.max_cells = 5), "past the limit of 5 cells");
    refused(read("a.asc", text.replace(" 6", ""), |_| {}), "a.asc, line 9: too few values");
    refused(read("a.asc", text, |o| o.bounds = Some([0.0, 0.0, 1.0, 1.0])), "hold no cell");
}

#[test]
fn longitudes_may_run_to_360() {
    let map = read_with_prj("ncols 4 nrows 1 xllcorner 0 yllcorner 0 dx 90 dy 10 1 2 3 4", WGS84_PRJ).georeference;
    assert_eq!(map.cell_at([-10.0, 5.0]), Some(Cell::new(0, 3)));
    assert_eq!(map.wgs84().unwrap().lon_lat(map.centre(Cell::new(0, 3))), Some([-45.0, 5.0]));
    assert_eq!(map.spacing(), Ok(Spacing::Globe { first_latitude: 5.0, latitude_step: -10.0, longitude_step: 90.0 }));
}

#[test]
fn matrices_as_people_save_them() {
    for text in [
        "1.5,2,\n4,NA,6",
        "Heights in 2020\r\n\r\n1,5;2;\r\n4;;6\r\n;;\r\n",
        "1.5\t 2 \tnan\n4\t\t6\n",
        ",0,1,2\n0,1.5,2,\n1,4,,6\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1.5,2,NA\n\"2\",4,NA,6\n",
        "a,b,c\n1.5,2,\n4,,6\n",
        "1.5  2 nan\n4 nan 6\n",
    ] {
        assert_eq!(shown(&read("m.csv", text, |_| {}).unwrap()), "1.5 2 _/4 _ 6", "{text:?}");
        assert_eq!(shown(&read("m.tsv", utf16(text), |_| {}).unwrap()), "1.5 2 _/4 _ 6", "{text:?}");
    }
    assert_eq!(read("m.csv", "1,3000000000", |_| {}).unwrap().grid().value_type(), ValueType::I64);
    refused(read("m.csv", "1,2\r\n\r\n3,x\r\n", |_| {}), "line 3: expected a number");
    refused(read("m.csv", "1,2\n3,4\n5\n", |_| {}), "line 3: this row has 1 values");
    refused(read("m.csv", "1.5,\"1,200\"", |_| {}), "thousands");
}

#[test]
fn hgt_is_placed_by_its_name() {
    let mut bytes = vec![0; 2 * 1201 * 1201];
    bytes[..4].copy_from_slice(&[1, 2, 0x80, 0]);
    for (name, lon_lat) in [("N42E001.hgt", [1.0, 43.0]), ("s09w078.SRTMGL3.HGT", [-78.0, -8.0])] {
        let raster = read(name, &bytes, |_| {}).unwrap();
        assert_eq!(raster.georeference.centre(Cell::new(0, 0)), lon_lat);
        assert_eq!([0, 1].map(|col| raster.grid().get(Cell::new(0, col))), [Some(258.into()), None]);
    }
    refused(read("N42E001.hgt", &bytes[2..], |_| {}), "cut short");
}

fn npy(description: &str, fortran_order: &str, shape: &str, cells: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '{description}', 'fortran_order': {fortran_order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes(), cells].concat()
}

#[test]
fn npy_in_either_order() {
    let cells: Vec<u8> = (0..12_i16).flat_map(i16::to_be_bytes).collect();
    let second_layer = |order| read("a.npy", npy(">i2", order, "(2, 2, 3)", &cells), |o| o.layer = Some(2)).unwrap();
    assert_eq!(shown(&second_layer("False")), "6 7 8/9 10 11");
    assert_eq!(shown(&second_layer("True")), "1 5 9/3 7 11");
    let mask = read("a.npy", npy("|b1", "False", "(1, 2)", &[0, 1]), |_| {}).unwrap();
    assert_eq!(mask.values, ndarray::array![[false, true]].into());
    refused(read("a.npy", npy(">i2", "False", "(2, 2, 3)", &cells), |_| {}), "`layer`");
    refused(read("a.npy", npy("<f8", "False", "(60000, 60000)", &cells), |_| {}), "cut short");
    refused(read("a.npy", npy("<f2", "False", "(1, 1)", &cells), |_| {}), "astype");
}

fn png(colour: ColorType, depth: BitDepth, cols: u32, line: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, cols, 1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        encoder.set_palette(vec![200; 48]);
    }
    encoder.write_header().unwrap().write_image_data(line).unwrap();
    bytes
}

#[test]
fn png_gives_levels_and_indices() {
    let show = |bytes, layer| shown(&read("a.png", bytes, |o| o.layer = layer).unwrap());
    assert_eq!(show(png(ColorType::Grayscale, BitDepth::Sixteen, 2, &[1, 2, 0, 3]), None), "258 3");
    assert_eq!(show(png(ColorType::Indexed, BitDepth::Four, 3, &[0x1f, 0x70]), None), "1 15 7");
    let colour = png(ColorType::Rgba, BitDepth::Eight, 2, &[1, 2, 3, 255, 4, 5, 6, 0]);
    refused(read("a.png", &colour, |_| {}), "choose one with `layer`");
    assert_eq!(show(colour, Some(2)), "2 _");
}

#[test]
fn a_window_keeps_coordinates_to_the_last_digit() {
    let text = format!("ncols 30 nrows 30 xllcorner 1.7 yllcorner 42.4 cellsize 0.01 {}", "0 ".repeat(900));
    let whole = read("a.asc", &text, |_| {}).unwrap().georeference;
    let part = read("a.asc", &text, |o| o.bounds = Some([1.77, 42.4, 2.0, 42.57])).unwrap();
    assert_eq!(part.origin, Cell::new(13, 7));
    for step in 0..17 {
        let centre = whole.centre(Cell::new(13 + step, 7 + step));
        assert_eq!(part.georeference.centre(Cell::new(step, step)), centre);
        assert_eq!(part.georeference.cell_at(centre), Some(Cell::new(step, step)));
    }
}

#[test]
fn a_raster_in_memory_takes_a_nodata_value_that_its_type_can_hold() {
    let values = ndarray::array![[0.1_f32, 2.0]].into();
    let mut raster = landbridge_formats::raster::Raster::new(values, landbridge_geo::Georeference::plain(1, 2));
    raster.set_nodata(Some(0.1_f64.into()));
    assert_eq!(shown(&raster), "_ 2");
    assert!(raster.warnings.is_empty());
    raster.set_nodata(Some(1e300.into()));
    assert_eq!(raster.nodata, None);
    assert!(raster.warnings[0].starts_with("no cell can be the nodata value"));
}
