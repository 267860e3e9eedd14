//! Unpacking one file of an archive, with its sidecars, into a folder that lasts while it is read.

use std::fs::File;
use std::io::{BufReader, Read, Write};
use std::path::{Path, PathBuf};

use landbridge::{Task, try_collect, try_push};
use zip::ZipArchive;
use zip::result::ZipError;

use super::member::Member;
use crate::scratch::Scratch;
use crate::text::quoted;
use crate::{Error, Result};

/// The most that a file and its sidecars may unpack to.
const MAX_UNPACKED_BYTES: u64 = 8 << 30;
const PIECE_BYTES: usize = 1 << 16;

pub(crate) struct Archive {
    path: PathBuf,
    zip: ZipArchive<BufReader<File>>,
    files: Vec<Member>,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self> {
        let mut zip = ZipArchive::new(BufReader::new(File::open(path)?)).map_err(explain)?;
        Ok(Self { path: path.to_owned(), files: files_in(&mut zip)?, zip })
    }

    pub fn files(&self) -> &[Member] {
        &self.files
    }

    pub fn sidecars_of(&self, main: &Member) -> impl Iterator<Item = &Member> {
        self.files.iter().filter(|file| file.is_sidecar_of(main))
    }

    /// Gives the unpacked file to `work`. An error names it as lying in the archive.
    pub fn with_unpacked<T>(&mut self, main: &Member, work: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
        let members = try_collect([main].into_iter().chain(self.sidecars_of(main)).cloned())?;
        let len = members.iter().fold(0, |len: u64, member| len.saturating_add(member.len));
        if len > MAX_UNPACKED_BYTES {
            return Err(Error::too_large(format!(
                "it would unpack to {len} bytes, past the limit of {MAX_UNPACKED_BYTES}; unpack it yourself"
            )));
        }
        let scratch = Scratch::new().map_err(cannot_unpack)?;
        let task = Task::begin("unpacking", len);
        for member in &members {
            let packed = self.zip.by_index(member.index).map_err(explain)?;
            let file = File::create(scratch.path().join(member.plain_name())).map_err(cannot_unpack)?;
            unpack(packed, member, file, &task)?;
        }
        drop(task);
        let unpacked = scratch.path().join(main.plain_name());
        work(&unpacked).map_err(|error| {
            let mut error = error.in_file(&unpacked);
            for message in error.file.iter_mut().chain([&mut error.cause]) {
                name_archive(message, &unpacked, &self.path);
            }
            error
        })
    }
}

/// Names the archive in place of the folder of the unpacked file.
pub(crate) fn name_archive(message: &mut String, unpacked: &Path, archive: &Path) {
    let folder = unpacked.parent().unwrap_or(unpacked);
    *message = message.replace(&folder.display().to_string(), &archive.display().to_string());
}

/// The members, but for folders and what macOS adds.
fn files_in(zip: &mut ZipArchive<BufReader<File>>) -> Result<Vec<Member>> {
    let task = Task::unnamed();
    let mut files = Vec::new();
    for index in 0..zip.len() {
        let name = zip.name_for_index(index).transpose().map_err(explain)?.unwrap_or_default().replace('\\', "/");
        let is_of_macos = name.split('/').any(|part| part == "__MACOSX" || part.starts_with("._"));
        if !is_of_macos && !name.ends_with('/') {
            let len = zip.by_index_raw(index).map_err(explain)?.size();
            try_push(&mut files, Member { index, name, len })?;
        }
        task.advance(0)?;
    }
    Ok(files)
}

/// Stops as soon as there is more than the archive claimed, so that the limit holds whatever it claims.
fn unpack(mut packed: impl Read, member: &Member, mut file: File, task: &Task) -> Result<()> {
    let damaged = |cause: String| Error::invalid(format!("it is damaged: {} {cause}", quoted(&member.name)));
    let false_size = || damaged(format!("does not have the {} bytes that the archive claims", member.len));
    let mut piece = vec![0; PIECE_BYTES];
    let mut left = member.len;
    loop {
        let len = packed.read(&mut piece).map_err(|error| damaged(format!("cannot be unpacked ({error})")))?;
        if len == 0 {
            return if left == 0 { Ok(()) } else { Err(false_size()) };
        }
        left = left.checked_sub(len as u64).ok_or_else(false_size)?;
        file.write_all(&piece[..len]).map_err(cannot_unpack)?;
        task.advance(len as u64)?;
    }
}

fn cannot_unpack(cause: std::io::Error) -> Error {
    let mut error = Error::from(cause);
    error.cause = format!("it cannot be unpacked into {}: {}", std::env::temp_dir().display(), error.cause);
    error
}

fn explain(error: ZipError) -> Error {
    match error {
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            Error::unsupported(format!("it is encrypted, or not packed with deflate ({error}); unpack it yourself"))
        }
        _ => Error::invalid(format!("it is not a whole zip archive: {error}")),
    }
}
