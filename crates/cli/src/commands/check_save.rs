//! Keeping the case on which `check` failed.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use landbridge_formats::output::StagedFile;
use landbridge_formats::{Error, Result};
use landbridge_judge::{Failure, Problem};

/// Writes the input and its answer as `PROBLEM-N.in` and `.out`, and returns the first path.
/// An earlier case is never overwritten. With no folder given, a temporary one is made and kept.
pub(super) fn save(problem: Problem, failure: &Failure, folder: Option<&Path>) -> Result<PathBuf> {
    let folder = match folder {
        Some(folder) => folder.into(),
        None => tempfile::Builder::new().prefix("landbridge-case-").tempdir()?.keep(),
    };
    let contents = [&failure.input, &format!("{}\n", failure.expected)];
    let fits = |path: &Path, text: &str| !path.exists() || fs::read(path).is_ok_and(|held| held == text.as_bytes());
    let paths = (1..u32::MAX)
        .map(|number| ["in", "out"].map(|extension| folder.join(format!("{}-{number}.{extension}", problem.name()))))
        .find(|paths| paths.iter().zip(contents).all(|(path, text)| fits(path, text)))
        .ok_or_else(|| Error::invalid("no file name is left"))?;
    for (path, text) in paths.iter().zip(contents) {
        let mut file = StagedFile::create(path)?;
        file.write_all(text.as_bytes()).map_err(|error| Error::from(error).in_file(path))?;
        file.commit()?;
    }
    let [input, _] = paths;
    Ok(input)
}
