//! Rounds in which equal neighbours join. Regions then only ever merge, so each keeps one level.
//!
//! Most merging is done in the first few rounds, which compare all neighbours by vectors. If the grid is still changing
//! after those, a round looks only at the rims of the regions that the last one changed.

use super::level::{Level, Scale};
use super::rounds::{Rounds, read_levels};
use crate::cells::{Differences, bits};
use crate::grid::Shape;
use crate::kernels::{Simd, test_word, with_simd};
use crate::regions::{Regions, Rule};
use crate::structures::{DisjointSets, radix_sort};
use crate::{
    Connectivity, Grid, InstructionSet, Pace, Result, SettleOptions, Task, try_filled, try_push, try_reserve, zeroed,
};

const NO_RIM: u32 = u32::MAX;
/// So many cells in a row that are of one region are taken together.
const GROUP: usize = 16;

/// The label of a whole group of cells, if they have but one.
#[inline(always)]
fn only_label(labels: &[u32]) -> Option<u32> {
    let group: &[u32; GROUP] = labels.first_chunk()?;
    (group.iter().fold(0, |others, label| others | label ^ group[0]) == 0).then_some(group[0])
}

#[derive(Clone, Copy)]
struct Region<L> {
    level: L,
    cells: u32,
    /// One cell on the ring of those that may touch another region.
    rim: u32,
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
    /// Up to date at the roots of `sets`.
    regions: Vec<Region<L>>,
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
            regions: try_filled(Region { level: L::ABSENT, cells: 0, rim: NO_RIM }, count + 1)?,
            changed: Vec::new(),
        })
    }

    /// Adds cells to a region's count, and the ring through `rim` to the end of its own.
    fn absorb(&mut self, region: u32, cells: u32, rim: u32) {
        let region = &mut self.regions[region as usize];
        region.cells += cells;
        if rim != NO_RIM {
            if region.rim != NO_RIM {
                self.next_on_rim.swap(region.rim as usize, rim as usize);
            }
            region.rim = rim;
        }
    }

    fn first_round(&mut self, task: &Task) -> Result<usize> {
        let mut sums = try_filled(L::NO_SUM, self.regions.len())?;
        task.in_batches(self.shape.len(), |cells| {
            let (regions, sums) = (&mut self.regions[..], &mut sums[..]);
            let (mut labels, mut levels) = (&self.labels[cells.clone()], &self.levels[cells]);
            while !labels.is_empty() {
                let mut len = GROUP.min(labels.len());
                if let Some(label) = only_label(labels).filter(|&label| label != 0) {
                    len *= labels.chunks(GROUP).take_while(|group| only_label(group) == Some(label)).count();
                    regions[label as usize].cells += len as u32;
                    L::add_all(&levels[..len], &mut sums[label as usize]);
                } else {
                    for (&label, level) in labels[..len].iter().zip(levels) {
                        regions[label as usize].cells += 1;
                        level.add_to(&mut sums[label as usize], u32::from(label != 0));
                    }
                }
                (labels, levels) = (&labels[len..], &levels[len..]);
            }
        })?;
        let scale = self.scale;
        task.in_batches(sums.len() - 1, |earlier| {
            for (region, &sum) in self.regions[1..][earlier.clone()].iter_mut().zip(&sums[1..][earlier]) {
                region.level = L::mean(sum, region.cells, &scale);
            }
        })?;
        let mut changed_cells = 0;
        task.in_batches(self.shape.len(), |cells| {
            let (regions, mut changed) = (&self.regions[..], 0);
            for (&label, level) in self.labels[cells.clone()].iter().zip(&mut self.levels[cells]) {
                let mean = regions[label as usize].level;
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
        with_simd!(self.instructions, simd => {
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
            let (parents, regions) = (&self.sets.parent[..], &self.regions[..]);
            for (labels, levels) in
                self.labels[cells.clone()].chunks_mut(GROUP).zip(self.levels[cells].chunks_mut(GROUP))
            {
                if let Some(root) = only_label(labels).map(|label| parents[label as usize]) {
                    labels[..GROUP].fill(root);
                    levels[..GROUP].fill(regions[root as usize].level);
                    continue;
                }
                for (label, level) in labels.iter_mut().zip(levels) {
                    *label = parents[*label as usize];
                    *level = regions[*label as usize].level;
                }
            }
        })
    }

    /// The rings start out with all of their regions' cells.
    fn make_rings(&mut self, task: &Task) -> Result<()> {
        self.levels = Vec::new();
        self.next_on_rim = zeroed(self.shape.len())?;
        task.in_batches(self.shape.len(), |cells| {
            for cell in cells.start as u32..cells.end as u32 {
                self.next_on_rim[cell as usize] = cell;
                self.absorb(self.labels[cell as usize], 0, cell);
            }
        })
    }

    /// Lists the regions that `label` joins, and drops from its ring the cells that touch no other region.
    fn walk_rim(&mut self, label: u32, links: &mut Vec<[u32; 2]>, pace: &mut Pace) -> Result<()> {
        let Region { level, rim: last, .. } = self.regions[label as usize];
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
                    && level.joins(self.regions[other as usize].level, self.limits)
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
        self.regions[label as usize].rim = previous;
        Ok(())
    }

    fn later_round(&mut self, task: &Task) -> Result<usize> {
        let mut pace = task.pace();
        let changed = std::mem::take(&mut self.changed);
        // The first round does not list what it changed. Past this many more, the rings pay for themselves.
        let is_early = self.rounds <= (self.shape.len() >> 4).max(4).ilog2();
        let mut links = Vec::new();
        if is_early {
            links = self.compare_all(task)?;
        } else {
            if self.next_on_rim.is_empty() {
                self.make_rings(task)?;
            }
            for label in changed {
                self.walk_rim(label, &mut links, &mut pace)?;
            }
        }
        let merges = self.unite(links, task)?;
        let mut changed_cells = 0;
        for group in merges.chunk_by(|[root, _], [next_root, _]| root == next_root) {
            changed_cells += self.even_out(group, &mut pace)?;
        }
        if is_early && !merges.is_empty() {
            self.repaint(task)?;
        }
        Ok(changed_cells)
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
        let parts = labels.map(|label| self.regions[label as usize]);
        let mut sum = L::NO_SUM;
        let mut cells = 0;
        for part in parts.clone() {
            part.level.add_to(&mut sum, part.cells);
            cells += part.cells;
        }
        let mean = L::mean(sum, cells, &self.scale);
        let changed: u32 = parts.filter(|part| part.level != mean).map(|part| part.cells).sum();

        for &[_, label] in merges {
            let part = self.regions[label as usize];
            self.absorb(root, part.cells, part.rim);
            pace.advance(1)?;
        }
        self.regions[root as usize].level = mean;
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
            let scale = self.scale;
            for (key, level) in keys.iter_mut().zip(levels) {
                *key = level.to_key(&scale);
            }
            return;
        }
        for (key, &label) in keys.iter_mut().zip(&self.labels[cells]) {
            *key = self.regions[self.sets.find(label) as usize].level.to_key(&self.scale);
        }
    }
}
