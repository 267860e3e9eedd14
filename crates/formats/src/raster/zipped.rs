//! A zip archive that holds one raster.

use std::path::Path;

use super::hgt;
use super::single::Format;
use crate::archive::{Archive, Member, Role, foremost, name_archive, some_names};
use crate::foreign::foreign_kind;
use crate::model::{Header, Raster, ReadOptions};
use crate::text::quoted;
use crate::{Error, Result};

pub(super) const FORMAT: Format = Format { header, read };

fn header(path: &Path, options: &ReadOptions) -> Result<Header> {
    let mut archive = Archive::open(path)?;
    let (file, format) = only_raster(archive.files())?;
    if file.extension() == "hgt" && archive.sidecars_of(&file).next().is_none() {
        return hgt::header_by_name(&file.plain_name(), file.len, options);
    }
    archive.with_unpacked(&file, |raster| (format.header)(raster, options))
}

fn read(path: &Path, options: &ReadOptions) -> Result<Raster> {
    let mut archive = Archive::open(path)?;
    let (file, format) = only_raster(archive.files())?;
    archive.with_unpacked(&file, |unpacked| {
        let mut raster = (format.read)(unpacked, options)?;
        for warning in &mut raster.warnings {
            name_archive(warning, unpacked, path);
        }
        Ok(raster)
    })
}

fn only_raster(files: &[Member]) -> Result<(Member, Format)> {
    let no_raster = |others: String| Error::invalid(format!("it holds no raster, only {others}; unpack it"));
    let (role, mut rasters) = match foremost(files)? {
        None if files.is_empty() => return Err(Error::invalid("it holds no raster, nor any other file")),
        None => return Err(no_raster(some_names(files.iter()))),
        Some((Role::Features, found)) => {
            let names = some_names(found.into_iter());
            return Err(Error::invalid(format!("it holds no raster, only {names}, whose features are no map")));
        }
        Some((Role::Other, found)) => return Err(no_raster(some_names(found.into_iter()))),
        Some(found) => found,
    };
    let readable = rasters.iter().find_map(|&file| Some((file, Format::of(&file.plain_name())?)));
    let Some((raster, format)) = readable else { return Err(not_read(rasters[0])) };
    // The same raster in a second format is no rival, and neither is a photograph.
    let may_be_rival = |file: &Member| role != Role::Picture && file.title() != raster.title();
    rasters.retain(|file| Format::of(&file.plain_name()).is_some() || may_be_rival(file));
    match rasters.len() {
        1 => Ok((raster.clone(), format)),
        count => {
            let names = some_names(rasters.into_iter());
            Err(Error::invalid(format!("it holds {count} rasters, {names}; unpack it, and give those that you want")))
        }
    }
}

fn not_read(file: &Member) -> Error {
    Error::unsupported(format!(
        "its raster {} is {}, which landbridge does not read; unpack it, and convert that with gdal_translate",
        quoted(&file.name),
        foreign_kind(&file.extension()).unwrap_or("in a format")
    ))
}
