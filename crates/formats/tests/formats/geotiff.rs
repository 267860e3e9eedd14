use std::io::Cursor;

use landbridge::Cell;
use landbridge_formats::raster;
use landbridge_formats::write::{GridFormat, GridOutput};
use ndarray::s;
use tiff_core::{Tag, TagValue};
use tiff_writer::{ImageBuilder, TiffWriter, WriteOptions};

use crate::{options, read, read_with_prj, refused, shared, shared_raster, shown, with_file, written};

/// Two rows of two bytes, of which the second row is left out of the file.
fn sparse_tiff(tags: impl IntoIterator<Item = (u16, TagValue)>) -> Vec<u8> {
    let image = ImageBuilder::new(2, 2).sample_type::<u8>().strips(1);
    let image = tags.into_iter().fold(image, |image, (code, value)| image.tag(Tag::new(code, value)));
    let mut writer = TiffWriter::new(Cursor::new(Vec::new()), WriteOptions::default()).unwrap();
    let image = writer.add_image(image).unwrap();
    writer.write_block(&image, 0, &[0_u8, 7]).unwrap();
    writer.write_block_sparse(&image, 1).unwrap();
    writer.finish().unwrap().into_inner()
}

#[test]
fn missing_blocks_are_nodata_if_the_type_can_hold_it() {
    let show =
        |nodata: &str| shown(&read("a.tif", sparse_tiff([(42113, TagValue::Ascii(nodata.into()))]), |_| {}).unwrap());
    assert_eq!(show("255"), "0 7/_ _");
    assert_eq!(show("-9999"), "0 7/0 0");
}

#[test]
fn a_point_raster_keeps_its_place_through_a_window() {
    let bytes = sparse_tiff([
        (33550, TagValue::Double(vec![10.0, 10.0, 0.0])),
        (33922, TagValue::Double(vec![0.0, 0.0, 0.0, 100.0, 200.0, 0.0])),
        (34735, TagValue::Short(vec![1, 1, 0, 3, 1024, 0, 1, 1, 1025, 0, 1, 2, 3072, 0, 1, 2263])),
    ]);
    let part = read("a.tif", bytes, |o| o.bounds = Some([106.0, 196.0, 114.0, 204.0])).unwrap();
    let copy = written(GridFormat::GeoTiff, &GridOutput::new(part.values.view(), &part.georeference));
    let copy = read("b.tif", copy, |_| {}).unwrap();
    assert_eq!(shown(&copy), "7");
    assert_eq!(copy.georeference.centre(Cell::new(0, 0)), [110.0, 200.0]);
    assert_eq!(copy.georeference.length_unit(), "US ft");
}

#[test]
fn asc_turns_south_up_over_and_refuses_rotation() {
    let with_matrix = |shear| {
        let matrix = [[2.0, shear, 0.0, 10.0], [0.0, 2.0, 0.0, 20.0], [0.0; 4], [0.0, 0.0, 0.0, 1.0]].concat();
        read("a.tif", sparse_tiff([(34264, TagValue::Double(matrix))]), |_| {}).unwrap()
    };
    let south_up = with_matrix(0.0);
    let text = written(GridFormat::Asc, &GridOutput::new(south_up.values.view(), &south_up.georeference));
    assert_eq!(text, b"ncols 2\nnrows 2\nxllcorner 10\nyllcorner 20\ncellsize 2\n0 0\n0 7\n");
    refused(GridFormat::for_path("b.asc".as_ref(), &with_matrix(1.0).georeference), "b.asc: an .asc file cannot hold");
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let bytes = sparse_tiff([]);
    (0..bytes.len()).for_each(|len| refused(read("a.tif", &bytes[..len], |_| {}), "a.tif: "));
}

#[test]
fn a_window_equals_that_part_of_the_whole() {
    let Some(path) = shared("lidar-dem.tif") else { return };
    let landbridge::Values::F32(whole) = raster::read(&path, &options(|_| {})).unwrap().values else {
        panic!("not f32")
    };
    let part =
        raster::read(&path, &options(|o| o.bounds = Some([429_352.5, 5_150_600.5, 429_552.0, 5_150_785.0]))).unwrap();
    assert_eq!(part.origin, Cell::new(100, 100));
    assert_eq!(part.values, whole.slice(s![100..285, 100..300]).to_owned().into());
}

#[test]
fn a_user_defined_system_survives_both_formats() {
    let Some(nlcd) = shared_raster("nlcd2011.tif") else { return };
    let output = GridOutput::new(nlcd.values.view(), &nlcd.georeference);
    let tiff = read("a.tif", written(GridFormat::GeoTiff, &output), |_| {}).unwrap();
    assert_eq!((&tiff.values, tiff.georeference.transform()), (&nlcd.values, nlcd.georeference.transform()));
    let asc = read_with_prj(written(GridFormat::Asc, &output), &nlcd.georeference.prj().unwrap());
    for map in [&nlcd.georeference, &tiff.georeference, &asc.georeference] {
        // From PROJ.
        let [x, y] = map.wgs84().unwrap().map_point([-113.0, 37.3]).unwrap();
        assert!((x - 322_739.781).hypot(y - 4_130_028.416) < 0.01, "{x}, {y}");
        assert!(nlcd.georeference.is_aligned_with(map));
    }
}

#[test]
fn a_georeference_writes_the_same_tags_after_json() {
    let bytes = sparse_tiff([
        (33550, TagValue::Double(vec![0.1, 0.3, f64::NAN])),
        (33922, TagValue::Double(vec![1.0, 1.0, 0.0, 100.0, 200.0, f64::INFINITY])),
        (34735, TagValue::Short(vec![1, 1, 0, 3, 1024, 0, 1, 1, 1025, 0, 1, 2, 3072, 0, 1, 2263])),
        (34736, TagValue::Double(vec![f64::NAN])),
        (34737, TagValue::Ascii("Long Island|".into())),
    ]);
    for bounds in [None, Some([100.0, 199.9, 100.01, 200.0])] {
        let raster = read("a.tif", &bytes, |o| o.bounds = bounds).unwrap();
        let copy = serde_json::from_str(&serde_json::to_string(&raster.georeference).unwrap()).unwrap();
        let tiff = |map| written(GridFormat::GeoTiff, &GridOutput::new(raster.values.view(), map));
        assert_eq!(tiff(&copy), tiff(&raster.georeference));
        assert_eq!(copy.system().unwrap().name().unwrap(), "EPSG:2263");
    }
}

fn read_with_aux_xml(xml: &str) -> landbridge_formats::Result<raster::Raster> {
    with_file("a.tif", sparse_tiff([]), |path| {
        std::fs::write(path.with_added_extension("aux.xml"), xml).unwrap();
        raster::read(path, &options(|_| {}))
    })
}

#[test]
fn xml_is_read_however_it_is_spelled() {
    let raster = read_with_aux_xml(
        "<?xml version='1.0'?>\n<PAMDataset>
           <!-- <GeoTransform>0, 1, 0, 0, 0, -1</GeoTransform> -->
           <GeoTransform>10, 2, 0, 20, 0, -2</GeoTransform>
           <SRS>GEOGCS[&#34;&#34;,DATUM[&quot;WGS_1984&quot;]]</SRS>
           <PAMRasterBand band='2'/>
           <PAMRasterBand\nband = '1'><NoDataValue><![CDATA[7]]></NoDataValue></PAMRasterBand>
         </PAMDataset>",
    )
    .unwrap();
    assert_eq!(shown(&raster), "0 _/_ _");
    assert_eq!(raster.georeference.centre(Cell::new(0, 0)), [11.0, 19.0]);
    assert_eq!(raster.georeference.system().unwrap().epsg(), Some(4326));

    let metadata = "<GDALMetadata><!-- <Item sample=\"0\" role=\"scale\">9</Item> -->
        <Item role='scale' sample='0'> 0.5 </Item></GDALMetadata>";
    let raster = read("a.tif", sparse_tiff([(42112, TagValue::Ascii(metadata.into()))]), |_| {}).unwrap();
    assert_eq!(raster.scaling, Some(landbridge_geo::Scaling { scale: 0.5, offset: 0.0 }));
}

#[test]
fn damaged_xml_is_refused() {
    for xml in ["<PAMDataset><PAMRasterBand band=\"1\"><Scale>2".to_owned(), "<a>".repeat(200_000)] {
        refused(read_with_aux_xml(&xml), "a.tif.aux.xml");
        refused(read("a.tif", sparse_tiff([(42112, TagValue::Ascii(xml))]), |_| {}), "GDAL metadata");
    }
    assert!(read_with_aux_xml("\n").unwrap().warnings.is_empty());
}

#[test]
fn a_colour_table_is_written_where_the_cells_can_have_one() {
    let Some(cover) = shared_raster("nlcd2011.tif") else { return };
    let palette = cover.palette.unwrap();
    let place = landbridge_geo::Georeference::plain(1, 2);
    let copy_of = |values: landbridge::Values| {
        let mut output = GridOutput::new(values.view(), &place);
        output.palette = Some(&palette);
        read("a.tif", written(GridFormat::GeoTiff, &output), |_| {}).unwrap().palette
    };
    assert_eq!(copy_of(ndarray::array![[11_u8, 41]].into()).as_ref(), Some(&palette));
    assert_eq!(copy_of(ndarray::array![[11_u16, 41]].into()).unwrap().0[..256], palette.0);
    assert_eq!(copy_of(ndarray::array![[11_i16, 41]].into()), None);
}
