//! What every text format needs.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use landbridge::{Task, try_reserve};

use crate::Result;
use crate::memory::check_room;

/// How many bytes are read between two chances to stop.
pub(crate) const READ_BYTES: usize = 1 << 22;

/// The whole of a file.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let task = Task::begin("reading", 0);
    let mut file = File::open(path)?;
    let mut bytes = Vec::new();
    try_reserve(&mut bytes, usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX))?;
    while file.by_ref().take(READ_BYTES as u64).read_to_end(&mut bytes)? > 0 {
        task.advance(0)?;
    }
    Ok(bytes)
}

/// Bytes as text: UTF-8, or what a byte order mark says. Bad bytes become U+FFFD.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    // Only UTF-8 is borrowed. In a copy, one byte may become three.
    if str::from_utf8(bytes).is_err() {
        check_room(bytes.len().saturating_mul(4))?;
    }
    Ok(encoding_rs::UTF_8.decode(bytes).0)
}

/// Text without the Ctrl-Z with which DOS programs end a file.
pub(crate) fn without_end_mark(text: &str) -> &str {
    text.trim_end().strip_suffix('\u{1a}').map_or(text, |rest| rest.trim_end_matches('\u{1a}'))
}

/// The number of line ends (LF, CRLF or CR) in `text`.
pub(crate) fn line_ends(text: &[u8]) -> usize {
    let ends_line = |&(at, &byte): &(usize, &u8)| byte == b'\n' || (byte == b'\r' && text.get(at + 1) != Some(&b'\n'));
    text.iter().enumerate().filter(ends_line).count()
}

/// The line, from 1, on which a slice of `text` starts.
pub(crate) fn line_of(text: &str, part: &str) -> usize {
    line_ends(&text.as_bytes()[..part.as_ptr().addr() - text.as_ptr().addr()]) + 1
}

/// A user's text for a message: in quotes, short, and with control characters escaped.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// A path's extension in lower case, or nothing.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
