//! Which cells a nodata value stands for. Programs print it with fewer digits than the cells hold, so floats need not
//! match it exactly. The rule is that of GDAL's nodata mask.

use std::ops::RangeInclusive;

use landbridge::{Grid, Number, Selection, ValueType, View};
use roxmltree::Node;

use crate::text::quoted;
use crate::{Error, Result, cells, xml};

/// The sizes that the greatest `f32` takes when it is printed with two digits or more.
const GREATEST_F32: RangeInclusive<f64> = 3.399_999e38..=3.403e38;

/// The values that count as one nodata value.
pub(crate) struct Nodata(Selection);

impl Nodata {
    /// Among cells of one type.
    pub fn new(nodata: Number, value_type: ValueType) -> Self {
        let float = nodata.to_f64();
        let size = float.abs();
        if !value_type.is_float() {
            return Self(Selection::new().value(nodata));
        }
        if !rounded(size, value_type).is_finite() {
            return Self(Selection::new());
        }
        let mut values = Selection::new();
        for sizes in sizes_like(size, value_type) {
            let near = sizes.start().copysign(float);
            let far = sizes.end().copysign(float);
            values = values.range(near.min(far), near.max(far));
        }
        Self(values)
    }

    /// In an Esri ASCII grid of floats, which GDAL reads as `f32` unless the nodata value is too large for that.
    pub fn in_asc(nodata: Number) -> Self {
        let is_single = nodata.to_f64().abs() <= f32::MAX.into();
        Self::new(nodata, if is_single { ValueType::F32 } else { ValueType::F64 })
    }

    /// Whether a value that rounds to this float may match. Integers past 2⁵³ may still differ.
    pub fn is_near(&self, float: f64) -> bool {
        self.0.ranges().iter().any(|(low, high)| (low.to_f64()..=high.to_f64()).contains(&float))
    }

    pub fn matches(&self, value: Number) -> bool {
        self.is_near(value.to_f64()) && self.0.ranges().iter().any(|&(low, high)| low <= value && value <= high)
    }
}

/// A grid without its nodata cells.
pub fn grid_without(values: View<'_>, nodata: Option<Number>) -> Grid<'_> {
    let grid = Grid::new(values);
    match nodata {
        Some(nodata) => grid.without(&Nodata::new(nodata, values.value_type()).0),
        None => grid,
    }
}

/// The nodata value of an image as GDAL takes it: among integers, it loses its fraction.
pub(crate) fn truncated(nodata: Number, value_type: ValueType) -> Number {
    match cells::integer_range(value_type) {
        Some((low, high)) if Number::Int(low) <= nodata && nodata <= Number::Int(high) => match nodata {
            Number::Int(_) => nodata,
            _ => Number::Int(nodata.to_f64() as i128),
        },
        _ => nodata,
    }
}

fn rounded(float: f64, value_type: ValueType) -> f64 {
    if value_type == ValueType::F32 { f64::from(float as f32) } else { float }
}

/// The sizes of the floats that match a nodata value of this size.
fn sizes_like(size: f64, value_type: ValueType) -> Vec<RangeInclusive<f64>> {
    let round = |float: f64| rounded(float, value_type);
    let size = round(size);
    let greatest = if value_type == ValueType::F32 { f32::MAX.into() } else { f64::MAX };
    let sum = |other: f64| round(round(other) + size);
    let is_like = |other: f64| {
        let tolerance = round(f64::from(f32::EPSILON) * sum(other)) * 2.0;
        round(other) == size || (round(other) - size).abs() < tolerance
    };
    let limit = (size * 1.000_01).min(greatest);
    let mut sizes = vec![last_where(size, 0.0, is_like)..=last_where(size, limit, is_like)];
    // Where the sum overflows, the tolerance is infinite.
    if sum(greatest).is_infinite() {
        sizes.push(last_where(greatest, 0.0, |other| sum(other).is_infinite())..=greatest);
    }
    // GDAL overlooks these once a grid has been widened to `f64`.
    if GREATEST_F32.contains(&size) {
        sizes.push(GREATEST_F32);
    }
    sizes
}

/// The last float that passes a test on the way from `start`, which passes, to `end`. Neither is negative.
fn last_where(start: f64, end: f64, passes: impl Fn(f64) -> bool) -> f64 {
    if passes(end) {
        return end;
    }
    // Such floats are in the same order as their bits.
    let mut passing = start.to_bits();
    let mut failing = end.to_bits();
    while passing.abs_diff(failing) > 1 {
        let middle = passing.midpoint(failing);
        if passes(f64::from_bits(middle)) {
            passing = middle;
        } else {
            failing = middle;
        }
    }
    f64::from_bits(passing)
}

/// GDAL's `NODATA_VALUES`, which has a value for each layer. As in GDAL, a list of another length counts for nothing.
pub(crate) fn list(text: &str) -> Result<Vec<Number>> {
    let values: Option<Vec<Number>> = text.split_whitespace().map(|word| word.parse().ok()).collect();
    values.ok_or_else(|| Error::invalid(format!("its NODATA_VALUES cannot be {}", quoted(text))))
}

/// That list in the metadata of a VRT or an .aux.xml file.
pub(crate) fn listed_in(dataset: Node<'_, '_>) -> Result<Option<Vec<Number>>> {
    let metadata = dataset.children().filter(|child| child.has_tag_name("Metadata"));
    let mut items = metadata.flat_map(|metadata| metadata.children());
    items.find(|item| item.attribute("key") == Some("NODATA_VALUES")).map(|item| list(&xml::text(item))).transpose()
}
