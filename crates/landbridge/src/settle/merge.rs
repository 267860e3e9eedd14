//! Rounds in which equal neighbours join. Regions then only ever merge, so each keeps one level.
//!
//! Most merging is done in the first few rounds, which compare all neighbours by vectors. Once little changes, a round
//! looks only at the rims of the regions that the last one changed.

use std::hint::select_unpredictable;

use super::level::{Level, Scale};
use super::rounds::{Rounds, read_levels, write_keys};
use crate::cells::{Differences, bits};
use crate::grid::Shape;
use crate::kernels::{Simd, convert, test_word, with_simd, with_widest_simd};
use crate::regions::{Regions, Rule};
use crate::structures::{DisjointSets, radix_sort};
use crate::{
    Connectivity, Grid, InstructionSet, Pace, Result, SettleOptions, Task, try_filled, try_push, try_reserve, zeroed,
};

const NO_RIM: u32 = u32::MAX;
/// So many cells in a row that are of one region are taken together.
const TOGETHER: usize = 32;
/// Walking round one cell takes about as long as comparing and repainting so many.
const CELLS_A_RIM_CELL: usize = 16;

/// The label of a whole stretch of cells, if they have but one.
#[inline(always)]
fn only_label(labels: &[u32]) -> Option<u32> {
    let stretch: &[u32; TOGETHER] = labels.first_chunk()?;
    (stretch.iter().fold(0, |others, label| others | label ^ stretch[0]) == 0).then_some(stretch[0])
}

/// Adds each cell to its region's sum and size.
fn add_up<L: Level>(mut labels: &[u32], mut levels: &[L], sums: &mut [L::Sum], sizes: &mut [u32]) {
    let sizes = &mut sizes[..sums.len()];
    while !labels.is_empty() {
        let mut len = TOGETHER.min(labels.len());
        if let Some(label) = only_label(labels).filter(|&label| label != 0) {
            len *= labels.chunks(TOGETHER).take_while(|stretch| only_label(stretch) == Some(label)).count();
            sizes[label as usize] += len as u32;
            L::add_all(&levels[..len], &mut sums[label as usize]);
        } else {
            for (&label, &level) in labels[..len].iter().zip(levels) {
                sizes[label as usize] += 1;
                // Absent levels could overflow their sum.
                select_unpredictable(label == 0, L::zeroed(), level).add_to(&mut sums[label as usize], 1);
            }
        }
        (labels, levels) = (&labels[len..], &levels[len..]);
    }
}

/// Gives each cell its parent's label and mean.
#[inline(always)]
fn repaint<L: Level>(labels: &mut [u32], levels: &mut [L], parents: &[u32], means: &[L]) {
    for (labels, levels) in labels.chunks_mut(TOGETHER).zip(levels.chunks_mut(TOGETHER)) {
        if let Some(root) = only_label(labels).map(|label| parents[label as usize]) {
            labels[..TOGETHER].fill(root);
            levels[..TOGETHER].fill(means[root as usize]);
            continue;
        }
        for (label, level) in labels.iter_mut().zip(levels) {
            *label = parents[*label as usize];
            *level = means[*label as usize];
        }
    }
}

pub(super) struct Merge<L: Level> {
    shape: Shape,
    connectivity: Connectivity,
    limits: L::Limits,
    scale: Scale,
    instructions: InstructionSet,
    rounds: u32,
    /// Each cell's level and its region, which is 0 for an invalid one, as long as whole grids are compared.
    levels: Vec<L>,
    labels: Vec<u32>,
    /// Empty until then.
    next_on_rim: Vec<u32>,
    sets: DisjointSets,
    /// Each region's level, how many cells it has and, once there are rings, one cell on the ring of those that may
    /// touch another region. They are up to date at the roots of `sets`.
    means: Vec<L>,
    sizes: Vec<u32>,
    rims: Vec<u32>,
    changed: Vec<u32>,
}

impl<L: Level> Merge<L> {
    pub fn new(grid: &Grid, differences: Differences, scale: Scale, options: &SettleOptions) -> Result<Self> {
        let shape = grid.shape();
        let Regions { labels, count, .. } =
            Regions::find(Rule::Differences(grid, differences), options.connectivity, &options.execution)?;
        let mut levels = zeroed(shape.len())?;
        read_levels(grid, &scale, options, &mut levels, shape.cols)?;
        Ok(Self {
            shape,
            connectivity: options.connectivity,
            limits: L::limits(differences, &scale),
            scale,
            instructions: options.execution.instructions,
            rounds: 0,
            levels,
            labels,
            next_on_rim: Vec::new(),
            sets: DisjointSets::new(count + 1)?,
            means: try_filled(L::ABSENT, count + 1)?,
            sizes: zeroed(count + 1)?,
            rims: Vec::new(),
            changed: Vec::new(),
        })
    }

    /// Adds the ring through `rim` to the end of a region's own.
    fn append_ring(&mut self, region: u32, rim: u32) {
        let own = &mut self.rims[region as usize];
        if rim != NO_RIM {
            if *own != NO_RIM {
                self.next_on_rim.swap(*own as usize, rim as usize);
            }
            *own = rim;
        }
    }

    fn first_round(&mut self, task: &Task) -> Result<usize> {
        let mut sums = try_filled(L::NO_SUM, self.means.len())?;
        task.in_batches(self.shape.len(), |cells| {
            add_up(&self.labels[cells.clone()], &self.levels[cells], &mut sums, &mut self.sizes);
        })?;
        let scale = self.scale;
        task.in_batches(sums.len() - 1, |earlier| {
            let totals = sums[1..][earlier.clone()].iter().zip(&self.sizes[1..][earlier.clone()]);
            for (mean, (&sum, &size)) in self.means[1..][earlier].iter_mut().zip(totals) {
                *mean = L::mean(sum, size, &scale);
            }
        })?;
        let mut changed_cells = 0;
        task.in_batches(self.shape.len(), |cells| {
            let (means, mut changed) = (&self.means[..], 0);
            for (&label, level) in self.labels[cells.clone()].iter().zip(&mut self.levels[cells]) {
                let mean = means[label as usize];
                changed += usize::from((*level != mean) & (label != 0));
                *level = mean;
            }
            changed_cells += changed;
        })?;
        Ok(changed_cells)
    }

    /// Lists the regions that join, by comparing every cell with its later neighbours.
    fn compare_all(&self, task: &Task) -> Result<Vec<[u32; 2]>> {
        let cols = self.shape.cols;
        // How far on each neighbour lies, and the column from which that would wrap round to another row.
        let neighbours = [(1, Some(cols - 1)), (cols, None), (cols + 1, Some(cols - 1)), (cols - 1, Some(0))];
        let mut links = Vec::new();
        for (from, _, to) in self.shape.seam_moves(self.connectivity) {
            let [from, to] = [from, to].map(|cell| self.shape.index(cell));
            if self.levels[from].joins(self.levels[to], self.limits) && self.labels[from] != self.labels[to] {
                try_push(&mut links, [self.labels[from], self.labels[to]])?;
            }
        }
        let mut pace = task.pace();
        with_widest_simd!(self.instructions, simd => {
            for &(ahead, edge) in &neighbours[..if self.connectivity == Connectivity::Four { 2 } else { 4 }] {
                for first in (0..self.shape.len().saturating_sub(ahead)).step_by(64) {
                    try_reserve(&mut links, 64)?;
                    for cell in bits::ones(self.joins_ahead(simd, first, ahead)).map(|bit| first + bit) {
                        if edge != Some(self.shape.cell(cell).col) {
                            links.push([self.labels[cell], self.labels[cell + ahead]]);
                        }
                    }
                    pace.advance(64)?;
                }
            }
            Ok(links)
        })
    }

    /// A bit for each of 64 cells that joins the one `ahead` of it, and is not yet of its region.
    #[inline(always)]
    fn joins_ahead(&self, simd: impl Simd, first: usize, ahead: usize) -> u64 {
        let (levels, labels) = (&self.levels[first..], &self.labels[first..]);
        let whole_words = levels.first_chunk().zip(levels[ahead..].first_chunk());
        if let Some((own, others)) = whole_words
            && let Some((own_labels, other_labels)) = labels.first_chunk().zip(labels[ahead..].first_chunk())
        {
            return match test_word(simd, own_labels, other_labels, |own, other| own != other) {
                0 => 0,
                apart => apart & test_word(simd, own, others, |own, other| own.joins(other, self.limits)),
            };
        }
        let joins =
            |bit: usize| levels[bit].joins(levels[bit + ahead], self.limits) && labels[bit] != labels[bit + ahead];
        (0..levels.len() - ahead).fold(0, |word, bit| word | u64::from(joins(bit)) << bit)
    }

    /// Gives each cell its region's label and level, after a round in which all parts were put right under their roots.
    fn repaint(&mut self, task: &Task) -> Result<()> {
        task.in_batches(self.shape.len(), |cells| {
            let (labels, levels) = (&mut self.labels[cells.clone()], &mut self.levels[cells]);
            with_simd!(self.instructions, _simd => repaint(labels, levels, &self.sets.parent, &self.means));
        })
    }

    /// This takes the place of [`Self::repaint`]. The rings start out with all of their regions' cells.
    fn make_rings(&mut self, task: &Task) -> Result<()> {
        self.levels = Vec::new();
        self.next_on_rim = zeroed(self.shape.len())?;
        self.rims = try_filled(NO_RIM, self.means.len())?;
        let (parents, rims) = (&self.sets.parent[..], &mut self.rims[..]);
        task.in_batches(self.shape.len(), |cells| {
            let links = self.labels[cells.clone()].iter_mut().zip(&mut self.next_on_rim[cells.clone()]);
            for (cell, (label, next)) in (cells.start as u32..).zip(links) {
                *label = parents[*label as usize];
                *next = std::mem::replace(&mut rims[*label as usize], cell);
            }
        })?;
        // Each cell leads to the one before it in its region, so the first has yet to lead to the last.
        task.in_batches(self.shape.len(), |cells| {
            for (&label, next) in self.labels[cells.clone()].iter().zip(&mut self.next_on_rim[cells]) {
                *next = select_unpredictable(*next == NO_RIM, rims[label as usize], *next);
            }
        })
    }

    /// Lists the regions that `label` joins, and drops from its ring the cells that touch no other region.
    fn walk_rim(&mut self, label: u32, links: &mut Vec<[u32; 2]>, pace: &mut Pace) -> Result<()> {
        let (level, last) = (self.means[label as usize], self.rims[label as usize]);
        let mut previous = last;
        while previous != NO_RIM {
            let cell = self.next_on_rim[previous as usize];
            pace.advance(1)?;
            // A cell has at most eight neighbours.
            try_reserve(links, 8)?;
            let mut touches = false;
            self.shape.for_neighbours(self.shape.cell(cell as usize), self.connectivity, |_, neighbour| {
                let other = self.sets.find(self.labels[neighbour]);
                touches |= other != label && other != 0;
                if other != label
                    && level.joins(self.means[other as usize], self.limits)
                    && links.last() != Some(&[label, other])
                {
                    links.push([label, other]);
                }
            });
            if touches {
                previous = cell;
            } else if previous == cell {
                previous = NO_RIM;
            } else {
                self.next_on_rim[previous as usize] = self.next_on_rim[cell as usize];
            }
            if cell == last {
                break;
            }
        }
        self.rims[label as usize] = previous;
        Ok(())
    }

    fn later_round(&mut self, task: &Task) -> Result<usize> {
        let mut pace = task.pace();
        let changed = std::mem::take(&mut self.changed);
        let has_rings = !self.rims.is_empty();
        let mut links = Vec::new();
        if has_rings {
            for label in changed {
                self.walk_rim(label, &mut links, &mut pace)?;
            }
        } else {
            links = self.compare_all(task)?;
        }
        let merges = self.unite(links, task)?;
        let mut changed_cells = 0;
        for group in merges.chunk_by(|[root, _], [next_root, _]| root == next_root) {
            changed_cells += self.even_out(group, &mut pace)?;
        }
        if !has_rings && !merges.is_empty() {
            if self.rings_would_pay() { self.make_rings(task)? } else { self.repaint(task)? }
        }
        Ok(changed_cells)
    }

    /// Whether the regions that have just changed are small, or so many rounds have passed that large ones go on changing.
    fn rings_would_pay(&self) -> bool {
        let cells_to_walk: usize = self.changed.iter().map(|&region| self.sizes[region as usize] as usize).sum();
        let limit = self.shape.len() / CELLS_A_RIM_CELL;
        cells_to_walk < limit || self.rounds > limit.max(4).ilog2()
    }

    /// Unites the linked regions. Returns `[root, part]`, by root, for each part that is now under another root.
    fn unite(&mut self, mut links: Vec<[u32; 2]>, task: &Task) -> Result<Vec<[u32; 2]>> {
        // A link that joins two sets ends the greater of their roots, so its place can hold that part.
        let mut kept = 0;
        task.in_batches(links.len(), |batch| {
            for place in batch {
                let (a, b) = (self.sets.find(links[place][0]), self.sets.find(links[place][1]));
                links[kept][1] = a.max(b);
                self.sets.parent[a.max(b) as usize] = a.min(b);
                kept += usize::from(a != b);
            }
        })?;
        links.truncate(kept);
        task.in_batches(kept, |batch| {
            for [root, part] in &mut links[batch] {
                *root = self.sets.find(*part);
            }
        })?;
        radix_sort(&mut links, |&[root, _]| root.into())?;
        Ok(links)
    }

    /// Makes one region, at their mean level, of a root and its new parts. Returns how many cells changed.
    fn even_out(&mut self, merges: &[[u32; 2]], pace: &mut Pace) -> Result<usize> {
        let [root, _] = merges[0];
        let labels = merges.iter().map(|&[_, part]| part).chain([root]);
        let parts = labels.map(|label| (self.means[label as usize], self.sizes[label as usize]));
        let mut sum = L::NO_SUM;
        let mut cells = 0;
        for (level, size) in parts.clone() {
            level.add_to(&mut sum, size);
            cells += size;
        }
        let mean = L::mean(sum, cells, &self.scale);
        let changed: u32 = parts.map(|(level, size)| if level == mean { 0 } else { size }).sum();

        if !self.rims.is_empty() {
            merges.iter().for_each(|&[_, part]| self.append_ring(root, self.rims[part as usize]));
        }
        pace.advance(merges.len())?;
        (self.means[root as usize], self.sizes[root as usize]) = (mean, cells);
        if changed > 0 {
            try_push(&mut self.changed, root)?;
        }
        Ok(changed as usize)
    }
}

impl<L: Level> Rounds for Merge<L> {
    fn step(&mut self, task: &Task) -> Result<usize> {
        task.advance(0)?;
        self.rounds = self.rounds.saturating_add(1);
        match self.rounds {
            _ if self.labels.is_empty() => Ok(0),
            1 => self.first_round(task),
            _ => self.later_round(task),
        }
    }

    fn write_keys(&mut self, row: usize, keys: &mut [u64]) {
        let cells = row * self.shape.cols..(row + 1) * self.shape.cols;
        if let Some(levels) = self.levels.get(cells.clone()) {
            return write_keys(levels, self.scale, self.instructions, keys);
        }
        let (means, scale) = (&mut self.means[..], self.scale);
        if row == 0 {
            // Parents come first, so one pass hands each root's mean down to all its parts.
            for (part, &parent) in self.sets.parent.iter().enumerate() {
                means[part] = means[parent as usize];
            }
        }
        convert(&self.labels[cells], keys, |label| means[label as usize].to_key(&scale));
    }
}
