use landbridge::Selection;
use landbridge_map::{Area, values};

use crate::refused;

#[test]
fn values_and_ranges() {
    let expected =
        Selection::new().value(u64::MAX).range(-2.5, -1).range(300, f64::INFINITY).range(f64::NEG_INFINITY, -5);
    assert_eq!(values::parse("18446744073709551615, -2.5..-1,300..,..-5"), Ok(expected));
    for text in ["", "1,,2", "..", "1...5", "21-24", "nan", "1..2..3"] {
        refused(values::parse(text), &["not a value"]);
    }
    refused(values::parse("5..1"), &["5..1", "empty"]);
}

#[test]
fn areas_have_a_unit_or_the_maps() {
    let areas = ["900", "5ha", "2.5 KM2", "3m²"].map(|text| text.parse::<Area>().unwrap());
    assert_eq!(
        areas,
        [Area::MapUnits(900.0), Area::SquareMetres(5e4), Area::SquareMetres(2.5e6), Area::SquareMetres(3.0)]
    );
    for text in ["-1", "inf", "ha", "5 acres"] {
        refused(text.parse::<Area>(), &[text]);
    }
}
