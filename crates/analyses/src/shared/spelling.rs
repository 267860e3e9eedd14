//! Messages and help name an option as Python and Rust spell it, in backticks. Here it becomes a flag.

/// Turns `` `max_cells` `` into `--max-cells`, and `` `metric="cost"` `` into `--metric cost`.
/// What stands in double quotes is a user's text, and stays as it is.
pub fn with_flags(message: &str) -> String {
    let mut spelled = String::new();
    let mut rest = message;
    while let Some(start) = rest.find(['`', '"']) {
        let (plain, marked) = rest.split_at(start);
        spelled += plain;
        let len = marked_len(marked);
        // Backticks inside a word belong to a file's name.
        let after = marked[len..].trim_start_matches(['.', ',', ';', ':', ')', '?']);
        let stands_alone =
            (spelled.is_empty() || spelled.ends_with([' ', '('])) && (after.is_empty() || after.starts_with(' '));
        match flag(&marked[..len]).filter(|_| stands_alone) {
            Some(flag) => spelled += &flag,
            None => spelled += &marked[..len],
        }
        rest = &marked[len..];
    }
    spelled + rest
}

/// The length of the part that the first character opens and closes, or 1 if it is never closed.
fn marked_len(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut at = 1;
    while at < bytes.len() {
        if bytes[at] == bytes[0] {
            return at + 1;
        }
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    1
}

fn flag(marked: &str) -> Option<String> {
    let option = marked.strip_prefix('`')?.strip_suffix('`')?;
    let (name, value) = option.split_once('=').unwrap_or((option, ""));
    if name.is_empty() || !name.bytes().all(|letter| letter.is_ascii_lowercase() || letter == b'_') {
        return None;
    }
    let name = name.replace('_', "-");
    Some(match value {
        "" | "True" => format!("--{name}"),
        "None" => format!("--{name} none"),
        _ => format!("--{name} {}", value.trim_matches('"')),
    })
}

#[cfg(test)]
mod tests {
    use super::with_flags;

    #[test]
    fn options_become_flags() {
        assert_eq!(
            with_flags("raise `max_cells`, or give `nodata=-9999`"),
            "raise --max-cells, or give --nodata -9999"
        );
        assert_eq!(with_flags("`metric=\"cost\"` or `nodata=None`"), "--metric cost or --nodata none");
    }

    #[test]
    fn other_text_stays() {
        for text in [
            r#"site "a \" `snap`" is off the map"#,
            "`N K` and a ` alone",
            "5\" of é",
            "no`such`.tif",
            "`such`.tif: absent",
        ] {
            assert_eq!(with_flags(text), text);
        }
    }
}
