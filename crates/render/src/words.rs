//! Numbers as a person reads them.

use landbridge::Number;
use landbridge_formats::significant;

/// A count with its noun, such as `1 region` or `594,212 regions`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

fn grouped(count: usize) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}

/// A number with about six digits. Those before the point all stay, or zeros would pass for them.
pub fn rounded(number: impl Into<Number>) -> Number {
    match number.into() {
        whole @ Number::Int(_) => whole,
        real if real.to_f64().abs() >= 1e6 => real.to_f64().round().into(),
        real => significant(real.to_f64(), 6),
    }
}
