//! Lists of running sums, of which only so many are held in memory. The others wait in a temporary file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use landbridge::{FloatSum, try_filled, try_push};
use landbridge_formats::{Error, Result};

/// Regions that lie close together have close numbers, so a strip of a map needs few pages.
const PAGE: usize = 256;
const PAGE_BYTES: usize = PAGE * size_of::<[f64; 3]>();

#[derive(Clone, Default)]
struct Page {
    held: Option<Box<[FloatSum]>>,
    /// Its place in the file, once it has been there.
    slot: Option<u32>,
}

pub struct PagedSums {
    lists: Vec<Vec<Page>>,
    len: usize,
    /// The list and the place of each page that is held.
    held: Vec<(usize, usize)>,
    most_held: usize,
    file: Option<File>,
    slots: u32,
}

impl PagedSums {
    /// Each list will have `len` sums.
    pub fn new(len: usize, most_bytes: usize) -> Self {
        Self {
            lists: Vec::new(),
            len,
            held: Vec::new(),
            most_held: (most_bytes / PAGE_BYTES).max(1),
            file: None,
            slots: 0,
        }
    }

    /// Adds a list of zeros, and gives its number.
    pub fn add_list(&mut self) -> Result<usize> {
        self.lists.push(try_filled(Page::default(), self.len.div_ceil(PAGE))?);
        Ok(self.lists.len() - 1)
    }

    #[inline]
    pub fn at(&mut self, list: usize, index: usize) -> Result<&mut FloatSum> {
        if self.lists[list][index / PAGE].held.is_none() {
            self.hold(list, index / PAGE)?;
        }
        Ok(&mut self.lists[list][index / PAGE].held.as_mut().expect("it was just read")[index % PAGE])
    }

    #[cold]
    fn hold(&mut self, list: usize, place: usize) -> Result<()> {
        let in_its_folder = |error: io::Error| Error::from(error).in_file(std::env::temp_dir());
        if self.held.len() >= self.most_held {
            self.put_all_away().map_err(in_its_folder)?;
        }
        let (page, mut sums) = (&mut self.lists[list][place], try_filled(FloatSum::ZERO, PAGE)?);
        if let Some((slot, file)) = page.slot.zip(self.file.as_mut()) {
            let mut parts = [[0.0; 3]; PAGE];
            seek(file, slot)
                .and_then(|()| file.read_exact(bytemuck::cast_slice_mut(&mut parts)))
                .map_err(in_its_folder)?;
            sums.copy_from_slice(&parts.map(FloatSum::from_parts));
        }
        page.held = Some(sums.into());
        Ok(try_push(&mut self.held, (list, place))?)
    }

    fn put_all_away(&mut self) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(tempfile::tempfile()?),
        };
        for (list, place) in self.held.drain(..) {
            let page = &mut self.lists[list][place];
            let parts: Vec<[f64; 3]> = page.held.take().into_iter().flatten().map(FloatSum::to_parts).collect();
            if page.slot.is_none() {
                page.slot = Some(self.slots);
                self.slots += 1;
            }
            seek(file, page.slot.unwrap_or_default())?;
            file.write_all(bytemuck::cast_slice(&parts))?;
        }
        Ok(())
    }
}

fn seek(file: &mut File, slot: u32) -> io::Result<()> {
    file.seek(SeekFrom::Start(u64::from(slot) * PAGE_BYTES as u64)).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_that_were_put_away_come_back() {
        let (mut rng, mut sums, mut expected) =
            (fastrand::Rng::with_seed(2), PagedSums::new(2000, 3 * PAGE_BYTES), [[0.0; 2000]; 2]);
        let lists = [sums.add_list().unwrap(), sums.add_list().unwrap()];
        for _ in 0..3000 {
            let (list, index, term) = (lists[rng.usize(..2)], rng.usize(..2000), f64::from(rng.u8(..)));
            sums.at(list, index).unwrap().add(term);
            expected[list][index] += term;
            assert!(sums.held.len() <= 3);
        }
        assert!(
            lists
                .into_iter()
                .all(|list| (0..2000).all(|index| sums.at(list, index).unwrap().total() == expected[list][index]))
        );
    }
}
