//! Numbers as spreadsheets write them: with either decimal mark, and perhaps in groups of thousands.

use landbridge::Number;

const MARKS: [char; 2] = ['.', ','];
const GROUPERS: [char; 7] = [',', '.', ' ', '\u{a0}', '\u{202f}', '\'', '’'];

/// The number in a field. A single point or comma is taken for the decimal mark.
pub(crate) fn parse(field: &str) -> Option<Number> {
    let plain = |text: &str| text.replace(',', ".").replace('−', "-").parse().ok();
    field.parse().ok().or_else(|| plain(field)).or_else(|| plain(&ungrouped(field)?))
}

/// Whether a field such as `1,234` could as well be in thousands as have a decimal `mark`.
pub(crate) fn could_be_thousands(field: &str, mark: char) -> bool {
    field.matches(mark).count() == 1 && is_grouped(field, mark)
}

/// The decimal mark of a field that can be read in only one way.
pub(crate) fn shown_mark(field: &str) -> Option<char> {
    let mark = field.chars().rfind(|letter| MARKS.contains(letter))?;
    (!is_grouped(field, mark) && parse(field).is_some()).then_some(mark)
}

/// Whether `whole` is digits with `grouper` before each three.
fn is_grouped(whole: &str, grouper: char) -> bool {
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    whole.trim_start_matches(['-', '+', '−']).split_once(grouper).is_some_and(|(first, rest)| {
        let leads = (1..=3).contains(&first.len()) && !first.starts_with('0') && digits(first);
        leads && rest.split(grouper).all(|group| group.len() == 3 && digits(group))
    })
}

/// A field such as `1.234,5` or `1 234` without its grouping.
fn ungrouped(field: &str) -> Option<String> {
    let grouper = field.chars().find(|letter| GROUPERS.contains(letter))?;
    let (whole, fraction) =
        field.split_at(field.find(|mark| mark != grouper && MARKS.contains(&mark)).unwrap_or(field.len()));
    is_grouped(whole, grouper).then(|| whole.replace(grouper, "") + fraction)
}
