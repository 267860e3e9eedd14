//! The unit of heights, which a compound system or a raster may state.

use super::codes;
use super::description::{FOOT, US_FOOT};
use super::table::{HEIGHTS, letters};
use super::wkt;

/// Each unit in metres, with the name that is written and then the others that are read.
const NAMES: [(f64, &[&str]); 9] = [
    (1.0, &["metre", "m", "meter", "metres", "meters"]),
    (FOOT, &["foot", "ft", "feet", "international foot", "international feet", "foot intl"]),
    (
        US_FOOT,
        &[
            "US survey foot",
            "US survey feet",
            "us-ft",
            "ftUS",
            "Foot_US",
            "US foot",
            "US feet",
            "survey foot",
            "survey feet",
        ],
    ),
    (0.001, &["millimetre", "mm", "millimeter", "millimetres", "millimeters"]),
    (0.01, &["centimetre", "cm", "centimeter", "centimetres", "centimeters"]),
    (0.1, &["decimetre", "dm", "decimeter", "decimetres", "decimeters"]),
    (1000.0, &["kilometre", "km", "kilometer", "kilometres", "kilometers"]),
    (3.0 * FOOT, &["yard", "yd", "yards"]),
    (6.0 * FOOT, &["fathom", "fathoms"]),
];

/// The size in metres of the unit of length with this name, whatever its letter case, spaces and punctuation.
///
/// # Examples
/// ```
/// assert_eq!(landbridge_geo::height_unit_named("Feet"), Some(0.3048));
/// assert_eq!(landbridge_geo::height_unit_named("kelvin"), None);
/// ```
pub fn height_unit_named(name: &str) -> Option<f64> {
    // Without its punctuation, `m²` would pass for `m`.
    if !name.is_ascii() {
        return None;
    }
    let (metres, _) = NAMES.iter().find(|(_, names)| names.iter().any(|known| letters(known).eq(letters(name))))?;
    Some(*metres)
}

/// The name of the unit of this many metres, as GDAL spells it.
pub fn name_of_height_unit(metres: f64) -> Option<&'static str> {
    NAMES.iter().find(|(size, _)| (metres / size - 1.0).abs() < 1e-9).map(|(_, names)| names[0])
}

/// That of the vertical or compound system with this code.
pub(super) fn of_code(code: u32) -> Option<f64> {
    codes::length(HEIGHTS.row(code)?.number(1)?)
}

/// That of an identifier such as `EPSG:26912+6360`, whose last code is the vertical one.
pub(super) fn of_identifier(identifier: &str) -> Option<f64> {
    of_code(identifier.rsplit([':', '/', '#', '+']).next()?.trim().parse().ok()?)
}

/// That of a .prj file, in well-known text or in ArcInfo's keywords.
pub(super) fn of_text(text: &str) -> Option<f64> {
    let by_keyword = |line: &str| {
        let (keyword, name) = line.trim().split_once(char::is_whitespace)?;
        height_unit_named(name).filter(|_| keyword.eq_ignore_ascii_case("Zunits"))
    };
    wkt::height_unit(text).or_else(|| text.lines().find_map(by_keyword))
}
