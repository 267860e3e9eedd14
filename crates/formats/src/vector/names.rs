//! Finding a field or a layer by its name.

use std::path::Path;

use crate::text::quoted;
use crate::{Error, Result};

/// The fields that may hold a feature's or a site's name, the best first.
pub(crate) const NAMES: [&str; 7] = ["name", "sitename", "site", "label", "title", "station", "id"];

/// The most names that a message lists.
const LISTED: usize = 50;

/// The index of `wanted`, in another letter case if only one name fits. `what` is "field" or "layer".
pub(super) fn find(what: &str, wanted: &str, names: &[&str]) -> Result<usize> {
    if let Some(index) = names.iter().position(|&name| name == wanted) {
        return Ok(index);
    }
    let lower = wanted.to_lowercase();
    let mut alike = (0..names.len()).filter(|&index| names[index].to_lowercase() == lower);
    if let (Some(index), None) = (alike.next(), alike.next()) {
        return Ok(index);
    }
    let others = match names {
        [] => format!("it has no {what}s at all"),
        _ => format!("its {what}s are {}", listed(names)),
    };
    Err(Error::invalid(format!("it has no {what} {}; {others}", quoted(wanted))))
}

/// The refusal of a file whose layer must be named.
pub(super) fn several_layers(names: &[&str], file: &Path) -> Error {
    let (all, first) = (listed(names), names[0].escape_debug());
    Error::invalid(format!("it has several layers: {all}; name one, as in {}:{first}", file.display()))
}

fn listed(names: &[&str]) -> String {
    let mut list = names.iter().take(LISTED).map(|name| quoted(name)).collect::<Vec<_>>().join(", ");
    if names.len() > LISTED {
        list += &format!(" and {} more", names.len() - LISTED);
    }
    list
}

/// The indices of the fields that may hold a name, the best first.
pub(super) fn name_fields(fields: &[&str]) -> Vec<usize> {
    NAMES.iter().filter_map(|name| fields.iter().position(|field| field.eq_ignore_ascii_case(name))).collect()
}
