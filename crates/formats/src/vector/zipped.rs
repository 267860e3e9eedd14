//! A Shapefile, a GeoPackage or GeoJSON in a zip archive.

use std::path::Path;

use super::names;
use crate::archive::{Archive, Member, Role, foremost, role_of, some_names};
use crate::{Error, Result};

/// Whether the data of an archive is features. One that cannot be opened is left for a reader to explain.
pub(super) fn holds_features(path: &Path) -> bool {
    let is_features = |archive: Archive| matches!(foremost(archive.files()), Ok(Some((Role::Features, _))));
    path.is_file() && Archive::open(path).is_ok_and(is_features)
}

/// Unpacks the vector file that holds a layer, and gives it to `work` with what is left to name within it.
///
/// A name is that of a layer if the archive has just one GeoPackage, and else that of a file without its extension.
pub(super) fn with_layer<T>(
    path: &Path,
    name: Option<&str>,
    work: impl FnOnce(&Path, Option<&str>) -> Result<T>,
) -> Result<T> {
    let mut archive = Archive::open(path)?;
    let files = vector_files(&archive)?;
    // Where a title would not tell them apart, a file's whole name does.
    let mut names: Vec<&str> = files.iter().map(Member::title).collect();
    names.sort_unstable();
    let titles_differ = names.array_windows().all(|[one, next]| one != next);
    names = files.iter().map(|file| if titles_differ { file.title() } else { &file.name }).collect();
    let (file, layer) = match (&files[..], name) {
        ([only], _) if name.is_none() || only.extension() == "gpkg" => (only, name),
        (_, None) => return Err(names::several_layers(&names, path)),
        (_, Some(name)) => match name.split_once(':') {
            Some((file, layer)) => (&files[names::find("layer", file, &names)?], Some(layer)),
            None => (&files[names::find("layer", name, &names)?], None),
        },
    };
    archive.with_unpacked(file, |unpacked| work(unpacked, layer))
}

/// Unpacks each vector file in turn, and joins what `work` gives.
pub(super) fn with_each<T>(path: &Path, work: impl Fn(&Path) -> Result<Vec<T>>) -> Result<Vec<T>> {
    let mut archive = Archive::open(path)?;
    let mut all = Vec::new();
    for file in vector_files(&archive)? {
        all.append(&mut archive.with_unpacked(&file, &work)?);
    }
    Ok(all)
}

/// There is at least one.
fn vector_files(archive: &Archive) -> Result<Vec<Member>> {
    let files = archive.files();
    let found = landbridge::try_collect(files.iter().filter(|file| role_of(file) == Some(Role::Features)).cloned())?;
    if found.is_empty() {
        let others = if files.is_empty() { String::new() } else { format!(", only {}", some_names(files.iter())) };
        return Err(Error::invalid(format!("it holds no Shapefile, GeoPackage or GeoJSON{others}")));
    }
    Ok(found)
}
