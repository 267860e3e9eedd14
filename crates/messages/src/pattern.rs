//! Filling in a message's arguments. The report's words.js does the same in a browser.

use std::fmt::Display;

/// An argument may be a user's text, so it is never searched for braces itself.
pub(crate) fn fill(mut pattern: &str, arguments: &[(&str, &dyn Display)]) -> String {
    let mut filled = String::new();
    while let Some((before, rest)) = pattern.split_once('{')
        && let Some((slot, after)) = rest.split_once('}')
    {
        let mut parts = slot.split('|');
        let name = parts.next().unwrap_or_default();
        let argument = arguments.iter().find(|argument| argument.0 == name);
        debug_assert!(argument.is_some(), "no argument for {slot}");
        let value = argument.map_or(name.into(), |argument| argument.1.to_string());
        filled += before;
        filled += parts.nth(usize::from(value != "1")).unwrap_or(&value);
        pattern = after;
    }
    filled + pattern
}
