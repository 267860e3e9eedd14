//! The sieve on a grid in temporary storage.
//!
//! Each strip is labelled by itself, with the last row of the strip above. Its regions are *pieces*, which have a record
//! each in a paged list, and those that share a run of that row are united. A pass labels every strip three times: to add
//! up the sizes, to find each speck's largest neighbour, and to fill.

use std::collections::HashMap;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::fill::Filling;
use super::neighbours::{for_each_meeting, largest_neighbours};
use super::options::SieveOptions;
use super::passes::{Passes, Rank};
use crate::cells::{Differences, Element};
use crate::regions::{RegionRuns, Rule, RunLister, SizeLimit, Sizes};
use crate::spill::Paged;
use crate::structures::Groups;
use crate::{Cell, Grid, Result, SpilledGrid, Task, Values, Workspace, each_type, try_collect, try_push, zeroed};

/// What the graph of the last specks takes for each meeting.
const BYTES_A_MEETING: usize = 96;
/// The heir of a speck that has none. Pieces are numbered from 1, and 0 is an heir that is not known yet.
const STAYS: u64 = u64::MAX;

/// Sieves the grid in place, as [`sieve`](crate::sieve) would, and returns how many cells have another value than before.
///
/// Takes near-linear time, and 48 bytes of storage a region. If the specks that one pass leaves do not fit in the
/// workspace, each further pass takes as long as the first until they do.
///
/// # Errors
/// Those of [`sieve`](crate::sieve); [`Error::Spill`](crate::Error::Spill).
pub fn sieve_spilled(grid: &mut SpilledGrid, options: &SieveOptions, workspace: &Workspace) -> Result<usize> {
    let mut changed_cells = 0;
    loop {
        let mut census = Census::of(grid, options, workspace)?;
        let is_last = changed_cells > 0 && census.play_all_passes(grid)?;
        if !is_last {
            census.find_largest_neighbours(grid)?;
        }
        let (changed, may_have_specks) = census.fill(grid)?;
        // No cell changes twice.
        changed_cells += changed;
        if options.once || is_last || changed == 0 || !may_have_specks {
            return Ok(changed_cells);
        }
    }
}

/// How many regions of equal values there are, and how many of them are small.
///
/// # Errors
/// Those of [`sieve_spilled`].
pub fn count_specks_spilled(grid: &SpilledGrid, options: &SieveOptions, workspace: &Workspace) -> Result<[usize; 2]> {
    let mut census = Census::of(grid, options, workspace)?;
    let mut counts = [0; 2];
    for piece in 1..=census.strips.last().map_or(0, |strip| strip.pieces.end - 1) {
        if census.record(piece).parent == 0 {
            counts[0] += 1;
            counts[1] += usize::from(!census.rank(piece).0);
        }
    }
    census.records.check().map(|()| counts)
}

/// All but `parent` mean something only for a *root*, the first piece of a region.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Record {
    /// An earlier piece of its region, or 0.
    parent: u64,
    /// The cells, and the units of area.
    size: [u64; 2],
    key: u64,
    largest_neighbour: u64,
    /// The root whose value it takes.
    heir: u64,
}

#[derive(Clone)]
struct Strip {
    /// With the shared row.
    rows: Range<usize>,
    shared_rows: usize,
    pieces: Range<u64>,
}

struct Census<'a> {
    options: &'a SieveOptions,
    workspace: Workspace,
    limit: SizeLimit,
    strips: Vec<Strip>,
    records: Paged<Record>,
}

fn pieces_of(strip: &Grid, options: &SieveOptions) -> Result<RegionRuns> {
    let equal_values = Rule::Differences(strip, Differences::new(0.into(), 0.into())?);
    RegionRuns::find(equal_values, options.connectivity, &options.execution, &Task::unnamed())
}

impl<'a> Census<'a> {
    fn of(grid: &SpilledGrid, options: &'a SieveOptions, workspace: &Workspace) -> Result<Self> {
        let limit = SizeLimit::new(options.min_cells, options.min_area, &options.spacing, grid.shape)?;
        let records = Paged::new(Record::zeroed(), &workspace.share(20))?;
        let mut census = Self { options, workspace: *workspace, limit, strips: Vec::new(), records };
        let task = Task::begin("measuring the regions", grid.shape.rows as u64);
        let (mut lister, mut pieces_above) = (RunLister::new(grid.shape.cols)?, Vec::new());
        for own_rows in workspace.strips(grid.shape) {
            let (shared_rows, earlier) = census.strips.last().map_or((0, 0), |above| (1, above.pieces.end - 1));
            let rows = own_rows.start - shared_rows..own_rows.end;
            let cells = grid.rows(rows.clone())?;
            let (cells, mut met) = (cells.grid(), 0);
            let runs = pieces_of(&cells, options)?;
            let mut sizes = Sizes::new(runs.count, census.limit.of_rows(rows.clone())?)?;
            for row in runs.rows() {
                for (cols, piece) in lister.list(row) {
                    if piece > met {
                        met = piece;
                        census.record_mut(earlier + u64::from(piece)).key =
                            cells.key(Cell::new(row.row, cols.start)).unwrap_or(0);
                    }
                    if row.row >= shared_rows {
                        sizes.add(piece, row.row, cols);
                    }
                }
            }
            (1..=runs.count).for_each(|piece| census.record_mut(earlier + piece as u64).size = sizes.of(piece));

            let mut pieces_in = |row| try_collect(lister.list(row).map(|(_, piece)| earlier + u64::from(piece)));
            let [first, last] = [runs.rows().next(), runs.rows().last()].map(|row| row.expect("a strip has a row"));
            pieces_in(first)?.into_iter().zip(&pieces_above).for_each(|(own, &above)| census.unite(own, above));
            pieces_above = pieces_in(last)?;
            try_push(
                &mut census.strips,
                Strip { rows, shared_rows, pieces: earlier + 1..earlier + 1 + runs.count as u64 },
            )?;
            census.records.check()?;
            task.advance(own_rows.len() as u64)?;
        }
        Ok(census)
    }

    fn record(&mut self, piece: u64) -> Record {
        self.records.get(piece as usize)
    }

    fn record_mut(&mut self, piece: u64) -> &mut Record {
        self.records.get_mut(piece as usize)
    }

    fn root(&mut self, piece: u64) -> u64 {
        let mut root = piece;
        while let parent @ 1.. = self.record(root).parent {
            root = parent;
        }
        let mut on_the_way = piece;
        while let Some(parent) = Some(self.record(on_the_way).parent).filter(|&parent| parent != 0 && parent != root) {
            self.record_mut(on_the_way).parent = root;
            on_the_way = parent;
        }
        root
    }

    fn unite(&mut self, one: u64, other: u64) {
        let [one, other] = [one, other].map(|piece| self.root(piece));
        if one != other {
            self.record_mut(one.max(other)).parent = one.min(other);
            let [cells, units] = self.record(one.max(other)).size;
            let size = &mut self.record_mut(one.min(other)).size;
            *size = [size[0] + cells, size[1] + units];
        }
    }

    fn rank(&mut self, root: u64) -> Rank {
        let size @ [cells, units] = self.record(root).size;
        (root != 0 && !self.limit.is_small(size), if self.limit.is_by_area() { units } else { cells })
    }

    /// A strip's runs, and the root of each of their numbers. The pieces of one region get one number.
    fn label(&mut self, grid: &SpilledGrid, strip: &Strip) -> Result<(RegionRuns, Vec<u64>)> {
        let cells = grid.rows(strip.rows.clone())?;
        let mut runs = pieces_of(&cells.grid(), self.options)?;
        let roots = try_collect([0].into_iter().chain(strip.pieces.clone().map(|piece| self.root(piece))))?;
        let mut from_above = HashMap::new();
        let number_of = |(number, &root): (u32, &u64)| match root.checked_sub(strip.pieces.start) {
            Some(place) => place as u32 + 1,
            None => *from_above.entry(root).or_insert(number),
        };
        runs.renumber(&try_collect((0..).zip(&roots).map(number_of))?)?;
        self.records.check().map(|()| (runs, roots))
    }

    fn find_largest_neighbours(&mut self, grid: &SpilledGrid) -> Result<()> {
        let task = Task::begin("finding the neighbours", self.strips.len() as u64);
        let (connectivity, instructions) = (self.options.connectivity, self.options.execution.instructions);
        for strip in self.strips.clone() {
            let (runs, roots) = self.label(grid, &strip)?;
            let ranks = try_collect(roots.iter().map(|&root| self.rank(root)))?;
            let largest = largest_neighbours(&runs, &ranks, connectivity, instructions, &Task::unnamed())?;
            for (speck, neighbour) in largest.into_iter().map(|number| number as usize).enumerate() {
                if speck == 0 || neighbour == 0 || ranks[speck].0 {
                    continue;
                }
                // Of equal ones, that of an earlier strip was met first.
                let earlier = self.record(roots[speck]).largest_neighbour;
                if earlier == 0 || ranks[neighbour] > self.rank(earlier) {
                    self.record_mut(roots[speck]).largest_neighbour = roots[neighbour];
                }
            }
            task.advance(1)?;
        }
        Ok(())
    }

    /// Gives each speck the heir that it has when a pass changes nothing, unless their graph is too large for that.
    fn play_all_passes(&mut self, grid: &SpilledGrid) -> Result<bool> {
        let Some(meetings) = self.meetings_of_specks(grid)? else { return Ok(false) };
        let mut roots = try_collect([0].into_iter().chain(meetings.iter().flatten().copied()))?;
        roots.sort_unstable();
        roots.dedup();
        let number_of = |root: u64| roots.partition_point(|&other| other < root);
        let neighbours = Groups::new(roots.len(), 0, |add| {
            meetings.iter().for_each(|&[speck, other]| add(number_of(speck), number_of(other) as u32));
            Ok(())
        })?;
        drop(meetings);
        let ranks = try_collect(roots.iter().map(|&root| self.rank(root)))?;
        let keys = try_collect(roots.iter().map(|&root| self.record(root).key))?;
        let first_largest = |speck| neighbours.of(speck).iter().rev().max_by_key(|&&other| ranks[other as usize]);
        let largest = try_collect((0..roots.len()).map(|speck| first_largest(speck).copied().unwrap_or(0)))?;
        let key_of = |number: u32| Some(keys[number as usize]);
        let heirs = Passes::new(&neighbours, &key_of, largest, |number| ranks[number])?.until_nothing_changes()?;
        for (&speck, heir) in roots.iter().zip(heirs).filter(|&(_, heir)| heir != 0) {
            self.record_mut(speck).heir = roots[heir as usize];
        }
        Ok(true)
    }

    /// Each speck with each of its neighbours, in the order that decides ties.
    fn meetings_of_specks(&mut self, grid: &SpilledGrid) -> Result<Option<Vec<[u64; 2]>>> {
        let task = Task::begin("finding the neighbours", self.strips.len() as u64);
        let (connectivity, instructions) = (self.options.connectivity, self.options.execution.instructions);
        let (mut meetings, most) = (Vec::new(), self.workspace.bytes / 2 / BYTES_A_MEETING);
        for strip in self.strips.clone() {
            let (runs, roots) = self.label(grid, &strip)?;
            let is_speck = try_collect(roots.iter().map(|&root| root != 0 && !self.rank(root).0))?;
            let (mut latest, mut fits) = (zeroed::<u32>(roots.len())?, true);
            for_each_meeting(&runs, connectivity, instructions, &Task::unnamed(), |one, other| {
                for (speck, neighbour) in [(one as usize, other), (other as usize, one)] {
                    if is_speck[speck]
                        && one != other
                        && neighbour != 0
                        && std::mem::replace(&mut latest[speck], neighbour) != neighbour
                    {
                        fits = fits
                            && meetings.len() < most
                            && try_push(&mut meetings, [roots[speck], roots[neighbour as usize]]).is_ok();
                    }
                }
            })?;
            if !fits {
                return Ok(None);
            }
            task.advance(1)?;
        }
        Ok(Some(meetings))
    }

    /// The first large region on a speck's chain, as in [`follow_chains`](super::heirs::follow_chains).
    fn heir(&mut self, speck: u64) -> u64 {
        let (mut end, mut steps) = (speck, 0);
        while end != 0 && self.record(end).heir == 0 && !self.rank(end).0 {
            let record = self.record_mut(end);
            (record.heir, end, steps) = (STAYS, record.largest_neighbour, steps + 1);
        }
        let heir = match self.record(end).heir {
            _ if end == 0 => STAYS,
            0 => end,
            known => known,
        };
        let mut on_the_way = speck;
        for _ in 0..steps {
            let record = self.record_mut(on_the_way);
            (record.heir, on_the_way) = (heir, record.largest_neighbour);
        }
        heir
    }

    /// Returns how many cells it changed, and whether any speck had no heir. It goes from the bottom up, so that each
    /// shared row is still as it was.
    fn fill(&mut self, grid: &mut SpilledGrid) -> Result<(usize, bool)> {
        let task = Task::begin("filling the specks", self.strips.len() as u64);
        let (mut changed_cells, mut may_have_specks) = (0, false);
        for strip in self.strips.clone().into_iter().rev() {
            let cells = grid.rows(strip.rows.clone())?;
            let runs = pieces_of(&cells.grid(), self.options)?;
            let (mut heirs, mut keys) = (zeroed::<u32>(runs.count + 1)?, zeroed::<u64>(runs.count + 1)?);
            for (number, piece) in (1..).zip(strip.pieces.clone()) {
                let root = self.root(piece);
                match self.heir(root) {
                    STAYS => may_have_specks = true,
                    heir if heir != root => (heirs[number], keys[number]) = (number as u32, self.record(heir).key),
                    _ => {}
                }
            }
            self.records.check()?;
            let instructions = self.options.execution.instructions;
            let filling = Filling { runs: &runs, heirs: &heirs, instructions, task: &Task::unnamed() };
            let (filled, changed): (Values, usize) = each_type!(View, cells.values.view(), old => {
                let (new, changed) = filling.apply(old, |heir| Element::from_key(keys[heir as usize]))?;
                (new.into(), changed)
            });
            let (old, new) = (cells.grid(), cells.grid().with_values(filled.view()));
            let shared = (0..strip.shared_rows * old.cols()).map(|col| Cell::new(0, col));
            changed_cells += changed - shared.filter(|&cell| old.key(cell) != new.key(cell)).count();
            if changed > 0 {
                let own = new.of_rows(strip.shared_rows..strip.rows.len());
                grid.overwrite(Cell::new(strip.rows.start + strip.shared_rows, 0), own.view())?;
            }
            task.advance(1)?;
        }
        Ok((changed_cells, may_have_specks))
    }
}
