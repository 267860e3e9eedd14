//! Rounds in which equal neighbours do not join, which look only at the cells near those that the last round moved.
//!
//! Two cells that both kept their values and joined before were in one region, so they are equal now. Every link
//! therefore touches a cell of the last round's regions. The words of 64 cells around those are compared by SIMD,
//! and the cells that have links are labelled in scan order, with next to no branches.

use std::cell::Cell;

use super::labelling::{ClashRoom, Word};
use super::level::{Level, Scale};
use super::rounds::{Rounds, read_levels};
use crate::cells::{Differences, bits};
use crate::grid::Shape;
use crate::kernels::{Simd, reserved, test_word, with_simd};
use crate::lists::try_resize;
use crate::progress::batches;
use crate::structures::DisjointSets;
use crate::{Error, Grid, InstructionSet, Result, SettleOptions, Task, try_collect, try_extend, try_filled, zeroed};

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
    /// The linked cells in scan order, and the provisional label of each cell.
    members: Vec<u32>,
    labels: Vec<u32>,
    /// For each label: its set, and the sum and the count of its cells.
    sets: DisjointSets,
    tallies: Vec<(L::Sum, u32)>,
    means: Vec<L>,
}

#[inline(always)]
fn mark(words: &mut [u64], word: usize, on: bool) {
    words[word / 64] |= u64::from(on) << (word % 64);
}

/// The words that one `group` of 64 marks names. The marks are cleared.
#[inline(always)]
fn take_marked(group: usize, marks: &mut u64) -> impl Iterator<Item = usize> + use<> {
    bits::ones(std::mem::take(marks)).map(move |bit| 64 * group + bit)
}

/// The two words that the 64 cells from `first` lie in, and their `bits` in each.
#[inline(always)]
fn straddle(first: usize, bits: u64) -> [(usize, u64); 2] {
    let moved = u128::from(bits) << (first % 64);
    [(first / 64, moved as u64), (first / 64 + 1, (moved >> 64) as u64)]
}

/// Marks the words whose links may change once the `moved` cells of `word` take new levels:
/// that word, and those that hold the cells' later neighbours.
#[inline(always)]
fn mark_stale<const BACK: usize>(stale: &mut [u64], word: usize, moved: u64, offsets: [usize; BACK]) {
    mark(stale, word, true);
    for offset in offsets {
        for (later_word, neighbours) in straddle(64 * word + offset, moved) {
            mark(stale, later_word, neighbours != 0);
        }
    }
}

/// Gives each label below `next_fresh` a set, and unites those that clashed.
#[inline(always)]
fn unite_clashes(sets: &mut DisjointSets, next_fresh: u32, clashes: &[[u32; 2]]) -> Result<()> {
    // Adding sets ahead of need makes this branch rare.
    if sets.parent.len() < next_fresh as usize {
        let known = sets.parent.len() as u32;
        try_extend(&mut sets.parent, known..next_fresh + 128)?;
    }
    for &[a, b] in clashes {
        sets.unite(a, b);
    }
    Ok(())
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
            mark(&mut stale, word, true);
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
            labels: zeroed(64 * words)?,
            sets: DisjointSets::default(),
            tallies: Vec::new(),
            means: Vec::new(),
        })
    }

    /// Compares each stale word with its earlier neighbours, and notes the cells at both ends of every link.
    #[inline(always)]
    fn find_links(&mut self, simd: impl Simd, task: &Task) -> Result<()> {
        let (levels, limits, offsets) = (&self.levels[..], self.limits, self.offsets);
        let (linked, linked_words) = (&mut self.linked[..], &mut self.linked_words[..]);
        let cells_from = |first: usize| levels[first..].first_chunk().expect("the border is wide enough");
        let joins = |a: L, b: L| a.joins(b, limits);
        let mut note_linked = |word: usize, cells: u64| {
            linked[word] |= cells;
            mark(linked_words, word, cells != 0);
        };
        self.seam_links.clear();
        for &pair in self.seam_pairs.iter().filter(|[a, b]| joins(levels[*a as usize], levels[*b as usize])) {
            self.seam_links.push(pair);
            for cell in pair {
                note_linked(cell as usize / 64, 1 << (cell % 64));
            }
        }
        for (group, marks) in self.stale.iter_mut().enumerate() {
            if group % GROUPS_BETWEEN_CHECKS == 0 {
                task.advance(0)?;
            }
            for word in take_marked(group, marks) {
                let mut links = [0; BACK];
                for (links, offset) in links.iter_mut().zip(offsets) {
                    *links = test_word(simd, cells_from(64 * word), cells_from(64 * word - offset), joins);
                }
                self.links[word] = links;
                note_linked(word, links.iter().fold(0, |any, links| any | links));
                for (links, offset) in links.into_iter().zip(offsets) {
                    for (earlier_word, far_ends) in straddle(64 * word - offset, links) {
                        note_linked(earlier_word, far_ends);
                    }
                }
            }
        }
        Ok(())
    }

    /// Labels the linked cells a word at a time, as [`super::labelling`] draws it, and lists them in `members`.
    /// Returns the number of these cells.
    #[inline(always)]
    fn label_linked(&mut self, task: &Task) -> Result<usize> {
        let labels = Cell::from_mut(&mut self.labels[..]).as_slice_of_cells();
        let mut listed = 0;
        let mut next_fresh = 0;
        let mut room: ClashRoom = [[0; 2]; 256];
        self.sets.parent.clear();
        for (group, marks) in self.linked_words.iter_mut().enumerate() {
            if group % GROUPS_BETWEEN_CHECKS == 0 {
                task.advance(0)?;
            }
            for word in take_marked(group, marks) {
                let linked = std::mem::take(&mut self.linked[word]);
                let links = std::mem::replace(&mut self.links[word], [0; BACK]);
                let cells = Word::new(64 * word, links, labels, self.offsets);
                let members = self.members[listed..].first_chunk_mut().expect("there is room for a word");

                let clashes = cells.label(linked, &mut next_fresh, members, &mut room);
                listed += linked.count_ones() as usize;
                unite_clashes(&mut self.sets, next_fresh, clashes)?;
                mark_stale(&mut self.stale, word, linked, self.offsets);
            }
        }
        self.sets.parent.truncate(next_fresh as usize);
        for pair in &self.seam_links {
            let [a, b] = pair.map(|cell| labels[cell as usize].get());
            self.sets.unite(a, b);
        }
        Ok(listed)
    }

    /// Adds up the levels of the cells of each label.
    fn tally(&mut self, members: usize, task: &Task) -> Result<()> {
        let labels_in_use = self.tallies.len().max(self.sets.parent.len());
        try_resize(&mut self.tallies, labels_in_use, (L::NO_SUM, 0))?;
        let (levels, tallies) = (&self.levels[..], &mut self.tallies[..]);
        let labels = &self.labels[..levels.len()];
        task.in_batches(members, |batch| {
            for &cell in &self.members[batch] {
                let (sum, count) = &mut tallies[labels[cell as usize] as usize];
                levels[cell as usize].add_to(sum, 1);
                *count += 1;
            }
        })
    }

    /// Parents come before their children, so tallies gather in one pass down and means spread in one pass up.
    #[inline(always)]
    fn find_means(&mut self, task: &Task) -> Result<()> {
        let parents = &self.sets.parent[..];
        let tallies = &mut self.tallies[..parents.len()];
        try_resize(&mut self.means, parents.len(), L::ABSENT)?;
        let means = &mut self.means[..];
        for batch in batches(parents.len()).rev() {
            task.advance(0)?;
            for label in batch.rev() {
                let (sum, count) = tallies[label];
                means[label] = L::mean(sum, count, &self.scale);
                // A root adds to itself, which may wrap, and is cleared at once.
                let (parent_sum, parent_count) = &mut tallies[parents[label] as usize];
                *parent_sum = L::add_sums(*parent_sum, sum);
                *parent_count = parent_count.wrapping_add(count);
                tallies[label] = (L::NO_SUM, 0);
            }
        }
        task.in_batches(parents.len(), |batch| {
            for (label, &parent) in batch.clone().zip(&parents[batch]) {
                means[label] = means[parent as usize];
            }
        })
    }

    /// Returns how many cells changed.
    #[inline(always)]
    fn write_means(&mut self, members: usize, task: &Task) -> Result<usize> {
        let (levels, means) = (&mut self.levels[..], &self.means[..]);
        let labels = &self.labels[..levels.len()];
        let mut changed = 0;
        task.in_batches(members, |batch| {
            for &cell in &self.members[batch] {
                let mean = means[labels[cell as usize] as usize];
                changed += usize::from(levels[cell as usize] != mean);
                levels[cell as usize] = mean;
            }
        })?;
        Ok(changed)
    }
}

impl<L: Level, const BACK: usize> Rounds for Sweep<L, BACK> {
    fn step(&mut self, task: &Task) -> Result<usize> {
        with_simd!(self.instructions, simd => self.find_links(simd, task))?;
        let members = with_simd!(self.instructions, _simd => self.label_linked(task))?;
        self.tally(members, task)?;
        self.find_means(task)?;
        self.write_means(members, task)
    }

    fn write_keys(&mut self, row: usize, keys: &mut [u64]) {
        let levels = &self.levels[self.first_cell + row * self.offsets[1]..];
        for (key, level) in keys.iter_mut().zip(levels) {
            *key = level.to_key(&self.scale);
        }
    }
}
