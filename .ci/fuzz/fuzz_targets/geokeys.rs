//! The tags that place a GeoTIFF and describe its values, in a file that is otherwise sound.
#![no_main]

use std::io::Cursor;

use landbridge_fuzz::{read_raster, save};
use tiff_core::{Tag, TagValue};
use tiff_writer::{ImageBuilder, TiffWriter, WriteOptions};

type Input<'a> = (Vec<(u8, u8, u16)>, Vec<f32>, Option<[f32; 6]>, [&'a str; 3]);

/// Steers a key towards the numbers that GeoTIFF defines, and its value towards the tags that can hold it.
fn entry((key, holder, value): (u8, u8, u16)) -> [u16; 4] {
    let key = [1024, 2048, 3072, 3072][usize::from(key >> 6)] + u16::from(key & 31);
    match holder % 4 {
        0 => [key, 34736, u16::from(holder >> 5), value % 16],
        1 => [key, 34737, value >> 8, value % 16],
        _ => [key, 0, 1, value],
    }
}

libfuzzer_sys::fuzz_target!(|input: Input<'_>| {
    let (keys, doubles, transform, [citation, metadata, nodata]) = input;
    let header = [1, 1, 0, keys.len() as u16];
    let [a, b, c, d, e, f] = transform.unwrap_or([1.0, 0.0, 0.0, 0.0, -1.0, 2.0]).map(f64::from);
    let tags = [
        (34264, TagValue::Double([[a, b, 0.0, c], [d, e, 0.0, f], [0.0; 4], [0.0, 0.0, 0.0, 1.0]].concat())),
        (34735, TagValue::Short(header.into_iter().chain(keys.into_iter().flat_map(entry)).collect())),
        (34736, TagValue::Double(doubles.into_iter().map(f64::from).chain([0.0]).collect())),
        (34737, TagValue::Ascii(citation.into())),
        (42112, TagValue::Ascii(metadata.into())),
        (42113, TagValue::Ascii(nodata.into())),
    ];
    let image = ImageBuilder::new(2, 2).sample_type::<u8>().strips(2);
    let image = tags.into_iter().fold(image, |image, (code, value)| image.tag(Tag::new(code, value)));
    let mut writer = TiffWriter::new(Cursor::new(Vec::new()), WriteOptions::default()).unwrap();
    let Ok(image) = writer.add_image(image) else { return };
    writer.write_block(&image, 0, &[0_u8, 1, 2, 3]).unwrap();
    if let Ok(file) = writer.finish() {
        read_raster(&save("a.tif", file.get_ref()));
    }
});
