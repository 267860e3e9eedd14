//! The temporary storage that a caller lends.

use std::io::{self, Read, Seek, SeekFrom, Write};

use bytemuck::Pod;

use crate::{Error, Result, zeroed};

/// Somewhere to keep what does not fit in memory, such as an empty temporary file. It needs no buffer.
pub trait Spill: Read + Write + Seek + Send {}

impl<T: Read + Write + Seek + Send> Spill for T {}

/// Lists of plain items in a [`Spill`], each known by the byte at which it starts.
pub(crate) struct Store {
    spill: Box<dyn Spill>,
    pub end: u64,
}

pub(super) fn failed(error: io::Error) -> Error {
    Error::Spill { cause: error.to_string() }
}

impl Store {
    pub fn new(spill: Box<dyn Spill>) -> Self {
        Self { spill, end: 0 }
    }

    pub fn append<T: Pod>(&mut self, items: &[T]) -> Result<u64> {
        let start = self.end;
        self.write(start, items)?;
        Ok(start)
    }

    pub fn write<T: Pod>(&mut self, start: u64, items: &[T]) -> Result<()> {
        self.spill.seek(SeekFrom::Start(start)).map_err(failed)?;
        self.end = self.end.max(start + size_of_val(items) as u64);
        self.spill.write_all(bytemuck::cast_slice(items)).map_err(failed)
    }

    pub fn read<T: Pod>(&mut self, start: u64, len: usize) -> Result<Vec<T>> {
        let mut items = zeroed(len)?;
        self.read_into(start, &mut items)?;
        Ok(items)
    }

    pub fn read_into<T: Pod>(&mut self, start: u64, items: &mut [T]) -> Result<()> {
        self.spill.seek(SeekFrom::Start(start)).map_err(failed)?;
        self.spill.read_exact(bytemuck::cast_slice_mut(items)).map_err(failed)
    }
}
