//! The files of messages. Each is read when it is first needed, so a plain answer waits for none of the long ones.

use std::collections::BTreeMap;
use std::sync::OnceLock;

pub(crate) const FILES: [(&str, &str); 9] = [
    ("check", include_str!("../catalogue/check.txt")),
    ("explain", include_str!("../catalogue/explain.txt")),
    ("hint", include_str!("../catalogue/hint.txt")),
    ("input", include_str!("../catalogue/input.txt")),
    ("output", include_str!("../catalogue/output.txt")),
    ("page", include_str!("../catalogue/page.txt")),
    ("picture", include_str!("../catalogue/picture.txt")),
    ("summary", include_str!("../catalogue/summary.txt")),
    ("web", include_str!("../catalogue/web.txt")),
];

#[derive(Default)]
pub(crate) struct Message {
    pub english: &'static str,
    pub korean: &'static str,
    pub for_maps: Option<&'static str>,
}

type Messages = BTreeMap<&'static str, Message>;

pub(crate) fn find(key: &str) -> Option<&'static Message> {
    file(key.split_once('.')?.0)?.get(key)
}

pub(crate) fn file(name: &str) -> Option<&'static Messages> {
    static READ: [OnceLock<Messages>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
    let index = FILES.iter().position(|file| file.0 == name)?;
    Some(READ[index].get_or_init(|| read(FILES[index].1)))
}

fn read(text: &'static str) -> Messages {
    let mut messages = Messages::new();
    let mut key = "";
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match line.split_once(": ") {
            Some(("  en", text)) => messages.entry(key).or_default().english = text,
            Some(("  ko", text)) => messages.entry(key).or_default().korean = text,
            Some(("  map", text)) => messages.entry(key).or_default().for_maps = Some(text),
            _ => key = line,
        }
    }
    messages
}
