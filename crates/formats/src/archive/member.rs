//! A file in an archive, known by its name.

use std::path::{Path, PathBuf};

use crate::text::{extension, quoted};

/// What follows the whole name of a file in that of a sidecar, and what follows its stem.
const AFTER_NAME: [&str; 2] = ["aux.xml", "msk"];
const AFTER_STEM: [&str; 10] = ["prj", "tfw", "tifw", "tiffw", "pgw", "pngw", "wld", "shx", "dbf", "cpg"];
const NAMES_SHOWN: usize = 5;

#[derive(Clone)]
pub(crate) struct Member {
    pub(super) index: usize,
    /// With its folders.
    pub name: String,
    /// Unpacked, as the archive claims.
    pub len: u64,
}

impl Member {
    /// Its name without its folders, and with nothing that a file system or a terminal would act on.
    pub fn plain_name(&self) -> PathBuf {
        let is_odd = |letter: char| !letter.is_alphanumeric() && !".-".contains(letter);
        self.name.rsplit('/').next().unwrap_or_default().replace(is_odd, "_").into()
    }

    pub fn extension(&self) -> String {
        extension(Path::new(&self.name))
    }

    /// Its name with its folders, but without its extension.
    pub fn stem(&self) -> &str {
        self.name.rsplit_once('.').map_or(&self.name, |(stem, _)| stem)
    }

    /// The stem without its folders.
    pub fn title(&self) -> &str {
        self.stem().rsplit('/').next().unwrap_or_default()
    }

    pub(super) fn is_sidecar_of(&self, main: &Self) -> bool {
        let follows = |start: &str, endings: &[&str]| {
            let ending = self.name.strip_prefix(start).and_then(|rest| rest.strip_prefix('.'));
            ending.is_some_and(|ending| endings.contains(&ending.to_ascii_lowercase().as_str()))
        };
        follows(&main.name, &AFTER_NAME) || follows(main.stem(), &AFTER_STEM)
    }
}

/// The first few names, for a message.
pub(crate) fn some_names<'a>(files: impl ExactSizeIterator<Item = &'a Member>) -> String {
    let more = if files.len() > NAMES_SHOWN { " and more" } else { "" };
    files.take(NAMES_SHOWN).map(|file| quoted(&file.name)).collect::<Vec<_>>().join(", ") + more
}
