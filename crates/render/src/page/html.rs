//! Puts the page's markup, style, scripts and data into one file.

use std::io::Write;

use landbridge_messages::Wording;
use serde_json::Value;

use crate::Result;

/// The modules that every page has, each after those that it imports.
const SHARED: &[&str] = &[
    include_str!("shell/dom.js"),
    include_str!("shell/words.js"),
    include_str!("shell/unpack.js"),
    include_str!("shell/numbers.js"),
    include_str!("shell/state.js"),
    include_str!("shell/colours.js"),
    include_str!("shell/places.js"),
    include_str!("shell/viewport.js"),
    include_str!("shell/cursor.js"),
    include_str!("shell/scale_bar.js"),
    include_str!("shell/map.js"),
    include_str!("shell/marks.js"),
    include_str!("shell/relief.js"),
    include_str!("shell/sources.js"),
    include_str!("shell/links.js"),
    include_str!("shell/slider.js"),
    include_str!("shell/player.js"),
    include_str!("shell/chart.js"),
    include_str!("shell/saving.js"),
    include_str!("shell/table.js"),
    include_str!("shell/go_to.js"),
    include_str!("shell/page.js"),
];

/// JSON in which no text can end or upset the script element that holds it.
pub fn script_safe(data: &Value) -> Result<String> {
    // The text doubles as it grows, and is then copied.
    landbridge::expect_room(4 * rough_length(data))?;
    Ok(data.to_string().replace('<', "\\u003c"))
}

/// About how many bytes some JSON takes as text.
fn rough_length(data: &Value) -> usize {
    const AROUND_AN_ITEM: usize = 24;
    AROUND_AN_ITEM
        + match data {
            Value::String(text) => text.len(),
            Value::Array(items) => items.iter().map(rough_length).sum(),
            Value::Object(fields) => fields.values().map(rough_length).sum(),
            _ => 0,
        }
}

/// Writes the page, with `data` from [`script_safe`] and the script and the controls of one analysis.
pub fn write(data: &str, analysis: &str, controls: &str, wording: Wording, out: &mut dyn Write) -> Result<()> {
    let script: String = SHARED.iter().copied().chain([analysis]).map(without_imports).collect();
    Ok(write!(
        out,
        include_str!("shell/page.html"),
        language = wording.code(),
        needs_script = wording.text("page.needs-script"),
        style = include_str!("shell/page.css"),
        words = script_safe(&wording.all_in("page").collect())?,
        controls = controls,
        data = data,
        script = script
    )?)
}

/// The modules become one, so they have nothing left to import. Their imports stand together, after the first comment.
fn without_imports(module: &str) -> &str {
    const END_OF_AN_IMPORT: &str = ".js\";\n";
    module.rfind(END_OF_AN_IMPORT).map_or(module, |last| &module[last + END_OF_AN_IMPORT.len()..])
}
