//! Writing beside a target, and then taking its place.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use landbridge_messages::Wording;

use super::early_sync::EarlySync;
use super::geopackage::{Update, journals};
use super::paths::{folder, resolve};
use super::registry::{Registration, Staged, turn_at_databases};
use super::swap::Swap;
use crate::text::extension;
use crate::{Error, Result};

/// A buffered temporary file beside its target, which it replaces on [`commit`](Self::commit).
/// Dropping it leaves the target as it was. Of a GeoPackage that exists, only the layers of the same names are replaced.
#[derive(Debug)]
pub struct StagedFile {
    file: BufWriter<File>,
    early_sync: EarlySync,
    temporary: Registration,
    target: PathBuf,
    path: PathBuf,
}

impl StagedFile {
    /// Stages `path`, or the file that it links to. Called before the work, it shows that the file can be written.
    pub fn create(path: &Path) -> Result<Self> {
        Self::stage(path).map_err(|error| error.in_file(path))
    }

    fn stage(path: &Path) -> Result<Self> {
        let existing = fs::metadata(path).ok();
        match &existing {
            Some(existing) if !existing.is_file() => {
                return Err(Error::invalid(Wording::Maps.text("output.not-a-file")));
            }
            Some(existing) if existing.permissions().readonly() => {
                return Err(Error::invalid(Wording::Maps.text("output.read-only")));
            }
            _ => {}
        }
        let target = resolve(path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => io::Error::new(error.kind(), Wording::Maps.text("output.no-folder")),
            _ => error,
        })?;
        let (file, temporary) = Registration::create_in(folder(&target))?;
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self {
            file: BufWriter::with_capacity(1 << 16, file),
            early_sync: EarlySync::default(),
            temporary,
            target,
            path: path.to_owned(),
        })
    }

    /// The path that was given to [`create`](Self::create).
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where the bytes are until the commit, for a library that opens files itself.
    pub(crate) fn temporary_path(&self) -> &Path {
        self.temporary.path()
    }

    /// Another handle to that file, by which to send it to the disk early, unless it will only be copied into its target.
    pub(crate) fn handle_to_sync(&self) -> io::Result<Option<File>> {
        let is_kept = !(self.is_geopackage() && self.target.exists());
        is_kept.then(|| self.file.get_ref().try_clone()).transpose()
    }

    /// Flushes the file to the disk and puts it in place.
    pub fn commit(self) -> Result<()> {
        commit_together(vec![self], &[])
    }

    fn is_geopackage(&self) -> bool {
        extension(&self.path) == "gpkg"
    }

    /// Does all that takes time or room on the disk.
    fn prepare(&mut self) -> Result<Placing> {
        let mut placing = Placing::Rename;
        if self.is_geopackage() {
            // In this order, nothing of a database that appears meanwhile is taken for stale.
            let (journals, is_absent) = (journals(&self.target), !self.target.exists());
            placing = match Update::prepare(self.temporary.path(), &self.target)? {
                Some(update) => return Ok(Placing::Update(update)),
                None => Placing::NewPackage { is_absent, journals },
            };
        }
        let synced = self.file.flush().and_then(|()| self.file.get_ref().sync_all());
        self.early_sync.wait().and(synced)?;
        Ok(placing)
    }

    /// Returns the transaction that is still to be committed, if there is one.
    fn place(&self, placing: Placing, swap: &mut Swap) -> Result<Option<Update>> {
        let (new, target) = (self.temporary.path(), &self.target);
        match placing {
            Placing::Update(update) => return Ok(Some(update)),
            Placing::Rename => {}
            Placing::NewPackage { is_absent, journals } => {
                journals.iter().try_for_each(|journal| swap.remove(journal))?;
                if is_absent && swap.add(target, new)? {
                    return Ok(None);
                }
                // Another run may have made the file since.
                if let Some(update) = Update::prepare(new, target)? {
                    return Ok(Some(update));
                }
            }
        }
        swap.replace(target, new)?;
        Ok(None)
    }
}

/// Puts the files in place and removes the `obsolete` ones, all or none.
///
/// Every file is on the disk before the first is renamed, and so is the transaction of each GeoPackage that exists,
/// which is committed last. An interruption waits for the end, and a failure puts the old files back. Only a kill, a
/// power cut or a disk that fails between two of those steps can leave some new and some old, each of them whole.
pub fn commit_together(mut files: Vec<StagedFile>, obsolete: &[PathBuf]) -> Result<()> {
    // The locks are dropped before `files`, whose registrations take one when they are dropped.
    let _turn = files.iter().any(StagedFile::is_geopackage).then(turn_at_databases);
    let mut placings = Vec::new();
    for file in &mut files {
        placings.push(file.prepare().map_err(|error| error.in_file(&file.path))?);
    }
    let mut staged = Staged::lock();
    staged.list()?;
    let mut swap = Swap::default();
    for path in obsolete {
        swap.remove(path).map_err(|error| Error::from(error).in_file(path))?;
    }
    let mut updates = Vec::new();
    for (file, placing) in files.iter().zip(placings) {
        let update = file.place(placing, &mut swap).map_err(|error| error.in_file(&file.path))?;
        updates.extend(update.map(|update| (update, &file.path)));
    }
    for (update, path) in updates {
        update.commit().map_err(|error| error.in_file(path))?;
    }
    swap.keep();
    Ok(())
}

/// How a staged file gets to its target.
enum Placing {
    Rename,
    /// A GeoPackage whose target holds no database, so that any journals beside it are stale.
    NewPackage {
        is_absent: bool,
        journals: Vec<PathBuf>,
    },
    Update(Update),
}

impl Write for StagedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.file.write(bytes)?;
        self.early_sync.count(written, self.file.get_ref())?;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for StagedFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}
