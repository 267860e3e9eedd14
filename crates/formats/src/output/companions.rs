//! The files beside a raster that is about to be written. Left there, an old file's overviews, mask or georeferencing
//! would be taken for the new one's.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use landbridge::Cell;
use landbridge_geo::{Georeference, System, Wgs84};

use super::paths::resolve;
use crate::text::{decode, extension};
use crate::{Error, Result};

/// These follow the raster's whole name, so they can be no other file's.
const APPENDED: [&str; 10] =
    ["aux.xml", "aux", "ovr", "ovr.aux.xml", "ovr.ovr", "msk", "msk.aux.xml", "msk.ovr", "vat.dbf", "vat.cpg"];

/// The rasters that may share a world file or Erdas overviews, which are named for the stem alone.
const IMAGES: [&str; 9] = ["tif", "tiff", "png", "asc", "img", "jpg", "jpeg", "gif", "bil"];

/// The files that show that a .prj of their stem is in use. An image uses one if it has a world file.
const PRJ_USERS: [&str; 14] =
    ["shp", "asc", "flt", "bil", "bip", "bsq", "sdat", "tfw", "tifw", "tiffw", "pgw", "pngw", "jgw", "wld"];

/// What must happen beside a raster when it is written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Companions {
    /// The files that describe an older raster of this name, and go with it.
    pub obsolete: Vec<PathBuf>,
    /// The .prj file of an .asc, and its text.
    pub prj: Option<(PathBuf, String)>,
}

impl Companions {
    /// Looks beside `raster`, a .tif, .asc or .png. Other formats have no companions.
    ///
    /// # Errors
    /// If an .asc would share a .prj that is another file's and that says something else.
    pub fn of(raster: &Path, georeference: &Georeference) -> Result<Self> {
        let own = extension(raster);
        if !matches!(own.as_str(), "tif" | "tiff" | "asc" | "png") {
            return Ok(Self::default());
        }
        let mut obsolete = appended(raster);
        if raster.is_symlink() {
            obsolete.extend(appended(&resolve(raster)?));
        }
        if raster.is_file() {
            obsolete.extend(named_for_the_stem(raster));
        }
        let mut companions = Self { obsolete, prj: None };
        if own == "asc" {
            companions.plan_prj(raster, georeference)?;
        } else if companions.obsolete.iter().any(|path| PRJ_USERS.contains(&extension(path).as_str()))
            && companions.other_prj_user(raster).is_none()
        {
            companions.obsolete.extend(beside(raster, "prj"));
        }
        Ok(companions)
    }

    fn plan_prj(&mut self, asc: &Path, georeference: &Georeference) -> Result<()> {
        let text = georeference.prj();
        let Some(existing) = beside(asc, "prj") else {
            self.prj = text.map(|text| (asc.with_extension("prj"), text));
            return Ok(());
        };
        let other_user = self.other_prj_user(asc);
        if asc.is_file() && other_user.is_none() {
            match text {
                Some(text) => self.prj = Some((existing, text)),
                None => self.obsolete.push(existing),
            }
            return Ok(());
        }
        let bytes = fs::read(&existing).map_err(|error| Error::from(error).in_file(&existing))?;
        if says_the_same(&decode(&bytes)?, georeference) {
            return Ok(());
        }
        let owner = other_user.map_or("another file".into(), |user| user.display().to_string());
        let cause = format!(
            "it would share {}, which belongs to {owner} and does not give this map's coordinate system; \
             choose another name, or write a .tif",
            existing.display()
        );
        Err(Error::invalid(cause).in_file(asc))
    }

    fn other_prj_user(&self, raster: &Path) -> Option<PathBuf> {
        let own = extension(raster);
        let mut users = PRJ_USERS.iter().filter(|&&user| user != own).filter_map(|user| beside(raster, user));
        users.find(|user| !self.obsolete.contains(user))
    }
}

fn appended(raster: &Path) -> Vec<PathBuf> {
    let suffixes = APPENDED.iter().flat_map(|suffix| [suffix.to_string(), suffix.to_uppercase()]);
    suffixes.map(|suffix| raster.with_added_extension(suffix)).filter(|path| path.is_file()).collect()
}

/// The world files and Erdas overviews of an existing raster, but for those that another image may be using.
fn named_for_the_stem(raster: &Path) -> Vec<PathBuf> {
    let own = extension(raster);
    let is_alone_among = |images: &[&str]| images.iter().all(|&image| image == own || beside(raster, image).is_none());
    let mut files = Vec::new();
    match own.as_str() {
        "asc" => {}
        "png" => files.extend(["pgw", "pngw"].map(|world| beside(raster, world))),
        _ if is_alone_among(&["tif", "tiff"]) => {
            files.extend(["tfw", "tifw", "tiffw"].map(|world| beside(raster, world)))
        }
        _ => {}
    }
    if is_alone_among(&IMAGES) {
        files.push(beside(raster, "wld"));
        // LaTeX has .aux files too.
        files.push(beside(raster, "aux").filter(|aux| starts_with(aux, b"EHFA_HEADER_TAG")));
    }
    files.into_iter().flatten().collect()
}

fn beside(raster: &Path, extension: &str) -> Option<PathBuf> {
    let spellings = [extension.to_owned(), extension.to_uppercase()];
    spellings.into_iter().map(|extension| raster.with_extension(extension)).find(|path| path.is_file())
}

fn starts_with<const N: usize>(path: &Path, magic: &[u8; N]) -> bool {
    let mut start = [0; N];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *magic
}

/// One system has many spellings, so two are the same if they put the map's corners within a centimetre.
fn says_the_same(prj: &str, georeference: &Georeference) -> bool {
    if georeference.prj().is_some_and(|own| own.trim() == prj.trim()) {
        return true;
    }
    let theirs = System::from_wkt(prj).and_then(|system| Wgs84::new(&system).ok());
    let (Ok(ours), Some(theirs)) = (georeference.wgs84(), theirs) else { return false };
    let (rows, cols) = georeference.dim();
    let corners = [Cell::new(0, 0), Cell::new(0, cols), Cell::new(rows, 0), Cell::new(rows / 2, cols / 2)];
    corners.map(|cell| georeference.centre(cell)).into_iter().all(|point| {
        match (ours.lon_lat(point), theirs.lon_lat(point)) {
            (Some(here), Some(there)) => (here[0] - there[0]).hypot(here[1] - there[1]) < 1e-7,
            (here, there) => here == there,
        }
    })
}
