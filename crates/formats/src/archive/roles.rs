//! Which files of an archive are its data, and which only come with that.

use std::collections::HashSet;

use landbridge::{expect_room, try_collect};

use super::member::Member;
use crate::Result;
use crate::foreign::foreign_kind;

/// Words in the name of a file that shows or explains the data.
const EXTRAS: [&str; 7] = ["preview", "thumbnail", "thumb", "quicklook", "browse", "legend", "readme"];
const WORLD_FILES: [&str; 5] = ["pgw", "pngw", "jgw", "jpgw", "wld"];

/// What a file is. Beside one of an earlier role, it is not the archive's data.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// In a format that is made for rasters, whether or not it is read.
    Grid,
    /// A picture that has a world file.
    PlacedPicture,
    Features,
    /// Another archive, or data in a format that is not read.
    Other,
    Picture,
    Table,
    /// A raster that is named as a preview or a legend.
    Extra,
}

/// The role that a file's extension gives it, if any.
pub(crate) fn role_of(file: &Member) -> Option<Role> {
    Some(match file.extension().as_str() {
        "tif" | "tiff" | "hgt" | "asc" | "npy" => Role::Grid,
        "shp" | "gpkg" | "geojson" | "geojsonl" | "geojsons" => Role::Features,
        "zip" | "gz" | "tgz" | "tar" | "7z" | "vrt" | "hdr" | "gdbtable" | "mbtiles" | "e00" | "las" | "laz" => {
            Role::Other
        }
        "png" | "jpg" | "jpeg" | "gif" | "bmp" | "webp" => Role::Picture,
        "csv" | "tsv" => Role::Table,
        // This is also the extension of documents. An Idrisi raster is known by its .rdc.
        "rst" => return None,
        other => foreign_kind(other).map(|_| Role::Grid)?,
    })
}

/// The earliest role that any file has, and the files that have it.
pub(crate) fn foremost(files: &[Member]) -> Result<Option<(Role, Vec<&Member>)>> {
    expect_room(files.len() * 4 * size_of::<&str>())?;
    let world_files = files.iter().filter(|file| WORLD_FILES.contains(&file.extension().as_str()));
    let placed: HashSet<&str> = world_files.map(Member::stem).collect();
    let role = |file: &Member| {
        let title = file.title().to_ascii_lowercase();
        let is_extra = title.split(|letter: char| !letter.is_ascii_alphabetic()).any(|word| EXTRAS.contains(&word));
        match role_of(file)? {
            Role::Features => Some(Role::Features),
            // It may explain data of a kind that is not known here, so it is an answer only if it is alone.
            Role::Picture | Role::Table if is_extra && files.len() > 1 => None,
            _ if is_extra => Some(Role::Extra),
            Role::Picture if placed.contains(file.stem()) => Some(Role::PlacedPicture),
            role => Some(role),
        }
    };
    let Some(first) = files.iter().filter_map(role).min() else { return Ok(None) };
    Ok(Some((first, try_collect(files.iter().filter(|file| role(file) == Some(first)))?)))
}
