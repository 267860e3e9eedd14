use landbridge_formats::vector::Attribute;
use landbridge_map::{Context, InputFile, Inputs};

use crate::refused;

const ROAD: &str =
    r#"{"type":"Feature","properties":{"code":7,"size":2},"geometry":{"type":"Point","coordinates":[1,2]}}"#;

#[test]
fn what_was_read_outlives_its_file_field_by_field() {
    let folder = tempfile::tempdir().unwrap();
    let file = InputFile { option: "sources".into(), path: folder.path().join("a.geojson") };
    std::fs::write(&file.path, ROAD).unwrap();
    let id = |inputs: &Inputs, field| {
        inputs.layer(&file, Some(field), Context::default()).map(|layer| layer.features[0].id.clone())
    };
    let first = Inputs::default();
    assert_eq!([id(&first, "code"), id(&first, "size")], [Ok(Attribute::Whole(7)), Ok(Attribute::Whole(2))]);

    drop(folder);
    let again = Inputs::new(first.contents());
    assert_eq!([id(&again, "size"), id(&again, "code")], [Ok(Attribute::Whole(2)), Ok(Attribute::Whole(7))]);
    refused(id(&again, "other"), &["a.geojson"]);
}
