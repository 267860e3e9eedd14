//! Rounds in which equal neighbours do not join, which look only at the cells near those that the last round moved.
//!
//! Two cells that both kept their values and joined before were in one region, so they are equal now. Every link
//! therefore touches a cell of the last round's regions. The words of 64 cells around those are compared by SIMD.
//! Each cell then points to one earlier neighbour that it links to, and only its other links need a union.

use std::hint::select_unpredictable;

use super::level::{Level, Scale};
use super::marks::{Touched, mark, take_marked};
use super::rounds::{Rounds, read_levels, write_keys};
use crate::cells::{Differences, bits};
use crate::grid::Shape;
use crate::kernels::{Simd, reserved, test_word, with_widest_simd};
use crate::lists::try_resize;
use crate::progress::batches;
use crate::structures::DisjointSets;
use crate::{Error, Grid, InstructionSet, Result, SettleOptions, Task, try_collect, try_filled, zeroed};

/// A group is 64 words of 64 cells.
const GROUPS_BETWEEN_CHECKS: usize = 32;

/// `BACK` is the number of neighbours that come before a cell in scan order: 2 or 4.
pub(super) struct Sweep<L: Level, const BACK: usize> {
    limits: L::Limits,
    scale: Scale,
    instructions: InstructionSet,
    /// The cells inside a border of absent ones, which spares all tests of position.
    levels: Vec<L>,
    first_cell: usize,
    /// How far back the neighbours lie: left, up, and the two diagonals.
    offsets: [usize; BACK],
    /// The neighbours across a seam, which every round compares, and those of them that link.
    seam_pairs: Vec<[u32; 2]>,
    seam_links: Vec<[u32; 2]>,
    /// A bit for each word whose links are to be found.
    stale: Vec<u64>,
    /// For each word, the cells that link back in each direction.
    links: Vec<[u64; BACK]>,
    /// The cells that have any link, and a bit for each word that holds some.
    linked: Vec<u64>,
    linked_words: Vec<u64>,
    /// The linked cells in scan order, and the region of each.
    members: Vec<u32>,
    regions: Vec<u32>,
    /// Each linked cell's parent, and once they are tallied its region.
    sets: DisjointSets,
    /// For each direction but the first, the cells of one group that link that way and point another.
    spare_links: [Vec<u32>; BACK],
    /// For each region, the sum and the count of its cells.
    tallies: Vec<(L::Sum, u32)>,
    means: Vec<L>,
}

/// Points each of the 64 cells from `first` to the first earlier neighbour that it links to, or else to itself.
/// Returns the links that are left over.
#[inline(always)]
fn point_back<const BACK: usize>(
    parents: &mut [u32; 64],
    first: usize,
    links: [u64; BACK],
    offsets: [usize; BACK],
) -> [u64; BACK] {
    // In halves, so that a word's bits are as wide as the lanes.
    for (half, parents) in parents.as_chunks_mut::<32>().0.iter_mut().enumerate() {
        for (lane, parent) in parents.iter_mut().enumerate() {
            let mut back = 0;
            for direction in (0..BACK).rev() {
                let is_linked = (links[direction] >> (32 * half)) as u32 & 1 << lane != 0;
                back = if is_linked { offsets[direction] as u32 } else { back };
            }
            *parent = (first + 32 * half) as u32 + lane as u32 - back;
        }
    }
    let mut pointing = 0;
    links.map(|links| {
        let spare = links & pointing;
        pointing |= links;
        spare
    })
}

impl<L: Level, const BACK: usize> Sweep<L, BACK> {
    pub fn new(grid: &Grid, differences: Differences, scale: Scale, options: &SettleOptions) -> Result<Self> {
        let Shape { rows, cols, .. } = grid.shape();
        // One border cell serves as the end of a row and as the start of the next.
        let stride = cols + 1;
        let margin = bits::words(stride + 1) + 1;
        let words = bits::words(rows * stride) + 2 * margin;
        u32::try_from(64 * words).map_err(|_| Error::TooLarge { rows, cols })?;
        let mut levels = zeroed(64 * words)?;
        Task::unnamed().in_batches(levels.len(), |cells| levels[cells].fill(L::ABSENT))?;
        read_levels(grid, &scale, options, &mut levels[64 * margin..], stride)?;
        let mut stale = zeroed(bits::words(words))?;
        for word in margin..words - margin {
            mark(&mut stale, word);
        }
        let place = |cell: crate::Cell| (64 * margin + cell.row * stride + cell.col) as u32;
        let seam_moves = grid.shape().seam_moves(options.connectivity);
        let seam_pairs = try_collect(seam_moves.map(|(from, _, to)| [from, to].map(place)))?;
        Ok(Self {
            seam_links: reserved(seam_pairs.len())?,
            seam_pairs,
            limits: L::limits(differences, &scale),
            scale,
            instructions: options.execution.instructions,
            levels,
            first_cell: 64 * margin,
            offsets: std::array::from_fn(|direction| [1, stride, stride + 1, stride - 1][direction]),
            stale,
            links: try_filled([0; BACK], words)?,
            linked: zeroed(words)?,
            linked_words: zeroed(bits::words(words))?,
            members: zeroed(rows * cols + 64)?,
            regions: zeroed(rows * cols)?,
            sets: DisjointSets { parent: zeroed(64 * words)? },
            spare_links: std::array::from_fn(|_| vec![0; 64 * words.min(64) + 64]),
            tallies: Vec::new(),
            means: Vec::new(),
        })
    }

    /// Compares each stale word with its earlier neighbours, and notes the cells at both ends of every link.
    #[inline(always)]
    fn find_links(&mut self, simd: impl Simd, task: &Task) -> Result<()> {
        let (levels, limits, offsets) = (&self.levels[..], self.limits, self.offsets);
        let (linked, linked_words) = (&mut self.linked[..], &mut self.linked_words[..]);
        let all_links = &mut self.links[..];
        let cells_from = |first: usize| levels[first..].first_chunk().expect("the border is wide enough");
        let joins = |a: L, b: L| a.joins(b, limits);
        self.seam_links.clear();
        for &pair in self.seam_pairs.iter().filter(|[a, b]| joins(levels[*a as usize], levels[*b as usize])) {
            self.seam_links.push(pair);
            for cell in pair {
                linked[cell as usize / 64] |= 1 << (cell % 64);
                mark(linked_words, cell as usize / 64);
            }
        }
        for (group, marks) in self.stale.iter_mut().enumerate() {
            if group % GROUPS_BETWEEN_CHECKS == 0 {
                task.advance(0)?;
            }
            if *marks == 0 {
                continue;
            }
            let mut touched = Touched::new(offsets.map(|offset| -(offset as isize)));
            for word in take_marked(group, marks) {
                let mut links = [0; BACK];
                for (links, offset) in links.iter_mut().zip(offsets) {
                    *links = test_word(simd, cells_from(64 * word), cells_from(64 * word - offset), joins);
                }
                all_links[word] = links;
                let near_ends = links.iter().fold(0, |any, links| any | links);
                linked[word] |= near_ends;
                touched.note(word, near_ends, links, |earlier_word, far_ends| linked[earlier_word] |= far_ends);
            }
            touched.mark_in(linked_words, group);
        }
        Ok(())
    }

    /// Unites the linked cells and lists them in `members`. Returns their number.
    #[inline(always)]
    fn unite_linked(&mut self, simd: impl Simd, task: &Task) -> Result<usize> {
        let (members, offsets) = (&mut self.members[..], self.offsets);
        let (all_linked, all_links, stale) = (&mut self.linked[..], &mut self.links[..], &mut self.stale[..]);
        let mut listed = 0;
        for (group, marks) in self.linked_words.iter_mut().enumerate() {
            if group % GROUPS_BETWEEN_CHECKS == 0 {
                task.advance(0)?;
            }
            if *marks == 0 {
                continue;
            }
            let parents = self.sets.parent.as_chunks_mut().0;
            let mut touched = Touched::new(offsets.map(|offset| offset as isize));
            let mut spare_cells = self.spare_links.each_mut().map(|room| (&mut room[..], 0));
            for word in take_marked(group, marks) {
                let linked = std::mem::take(&mut all_linked[word]);
                let links = std::mem::replace(&mut all_links[word], [0; BACK]);
                let spare = point_back(&mut parents[word], 64 * word, links, offsets);
                for direction in 1..BACK {
                    let (room, count) = &mut spare_cells[direction];
                    *count += bits::list_few(spare[direction], 64 * word, &mut room[*count..]);
                }
                listed += simd.list(
                    linked,
                    64 * word,
                    members[listed..].first_chunk_mut().expect("there is room for a word"),
                );
                // A cell's new level may change its own links, and those of its later neighbours.
                touched.note(word, linked, [linked; BACK], |_, _| {});
            }
            touched.mark_in(stale, group);
            for ((cells, count), offset) in spare_cells.into_iter().zip(offsets) {
                for &cell in &cells[..count] {
                    self.sets.unite(cell, cell - offset as u32);
                }
            }
        }
        for &[a, b] in &self.seam_links {
            self.sets.unite(a, b);
        }
        Ok(listed)
    }

    /// Numbers the regions and adds up their levels. Returns how many they are.
    fn tally(&mut self, members: usize, task: &Task) -> Result<usize> {
        let levels = &self.levels[..];
        let parents = &mut self.sets.parent[..levels.len()];
        let mut found = 0;
        for batch in batches(members) {
            task.advance(0)?;
            let (cells, regions) = (&self.members[batch.clone()], &mut self.regions[batch]);
            for (&cell, region) in cells.iter().zip(&mut *regions) {
                // A parent comes before its children, so it holds its region by now.
                let parent = parents[cell as usize];
                *region = select_unpredictable(parent == cell, found, parents[parent as usize]);
                found += u32::from(parent == cell);
                parents[cell as usize] = *region;
            }
            let room = self.tallies.len().max(found as usize);
            try_resize(&mut self.tallies, room, (L::NO_SUM, 0))?;
            let tallies = &mut self.tallies[..];
            // In one loop with the above, each sum would wait for its address.
            for (&cell, &region) in cells.iter().zip(&*regions) {
                let (sum, count) = &mut tallies[region as usize];
                levels[cell as usize].add_to(sum, 1);
                *count += 1;
            }
        }
        Ok(found as usize)
    }

    /// This also clears the tallies.
    fn find_means(&mut self, regions: usize, task: &Task) -> Result<()> {
        try_resize(&mut self.means, regions, L::ABSENT)?;
        let scale = self.scale;
        task.in_batches(regions, |batch| {
            for (mean, tally) in self.means[batch.clone()].iter_mut().zip(&mut self.tallies[batch]) {
                let (sum, count) = std::mem::replace(tally, (L::NO_SUM, 0));
                *mean = L::mean(sum, count, &scale);
            }
        })
    }

    /// Returns how many cells changed.
    #[inline(always)]
    fn write_means(&mut self, members: usize, task: &Task) -> Result<usize> {
        let (levels, means) = (&mut self.levels[..], &self.means[..]);
        let mut changed = 0;
        task.in_batches(members, |batch| {
            for (&cell, &region) in self.members[batch.clone()].iter().zip(&self.regions[batch]) {
                let mean = means[region as usize];
                changed += usize::from(levels[cell as usize] != mean);
                levels[cell as usize] = mean;
            }
        })?;
        Ok(changed)
    }
}

impl<L: Level, const BACK: usize> Rounds for Sweep<L, BACK> {
    fn step(&mut self, task: &Task) -> Result<usize> {
        with_widest_simd!(self.instructions, simd => self.find_links(simd, task))?;
        let members = with_widest_simd!(self.instructions, simd => self.unite_linked(simd, task))?;
        let regions = self.tally(members, task)?;
        self.find_means(regions, task)?;
        self.write_means(members, task)
    }

    fn write_keys(&mut self, row: usize, keys: &mut [u64]) {
        let levels = &self.levels[self.first_cell + row * self.offsets[1]..];
        write_keys(levels, self.scale, self.instructions, keys);
    }
}
