//! VALUES: a comma list of values and inclusive ranges.

use landbridge::{Number, Selection};

use landbridge_formats::{Error, Result, quoted};

/// Parses a list such as `41,42`, `21..24`, `300..` or `..-5`.
///
/// # Examples
/// ```
/// use landbridge::Selection;
/// assert_eq!(landbridge_map::values::parse("11, 21..24")?, Selection::new().value(11).range(21, 24));
/// # Ok::<(), landbridge_map::Error>(())
/// ```
pub fn parse(text: &str) -> Result<Selection> {
    let mut selection = Selection::new();
    for item in text.split(',') {
        selection = add(selection, item.trim())?;
    }
    Ok(selection)
}

/// Adds one value or range.
fn add(selection: Selection, item: &str) -> Result<Selection> {
    let number = |text: &str| match text.parse::<Number>() {
        Ok(number) if !number.to_f64().is_nan() => Ok(number),
        _ => {
            Err(Error::invalid(format!("{} is not a value or a range such as 41, 21..24, 300.. or ..-5", quoted(item))))
        }
    };
    // In 1...5 the third dot could belong to either end.
    let Some((low, high)) = item.split_once("..").filter(|_| item != ".." && !item.contains("...")) else {
        return Ok(selection.value(number(item)?));
    };
    let end = |text: &str, open: f64| if text.is_empty() { Ok(open.into()) } else { number(text) };
    let low = end(low.trim(), f64::NEG_INFINITY)?;
    let high = end(high.trim(), f64::INFINITY)?;
    if low > high {
        return Err(Error::invalid(format!("the range {item} is empty; put the lower end first")));
    }
    Ok(selection.range(low, high))
}
