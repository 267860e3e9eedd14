//! The step that both passes take: labelling a strip, and joining it to the frontier above it.

use std::ops::Range;

use crate::grid::{Rows, Shape};
use crate::regions::{Regions, SizeLimit, Sizes};
use crate::structures::DisjointSets;
use crate::{Error, Grid, LabelOptions, Result, Task, ValueType, Values, try_filled, try_push, zeroed};

/// The place of a cell or a region that is not on the frontier.
pub(super) const NOWHERE: u32 = u32::MAX;
/// The leader of a region that ends up too small.
pub(super) const DROPPED: u32 = u32::MAX;

pub(super) struct Frontier {
    pub shape: Shape,
    pub options: LabelOptions,
    pub limit: SizeLimit,
    strip_rows: usize,
    /// The first row that is yet to be seen.
    pub next_row: usize,
    pub value_type: Option<ValueType>,
    /// The number of regions on the frontier.
    len: usize,
    /// For each cell of the last row seen, its key and its region's place.
    keys: Vec<u64>,
    places: Vec<u32>,
}

/// One strip. Its *nodes* are the regions of the old frontier, and then its `pieces`.
pub(super) struct Step {
    pub regions: Regions,
    /// By label, if the size of a region matters.
    pub sizes: Option<Sizes>,
    pub old_len: usize,
    pub new_len: usize,
    /// The labels that lie on the first or the last row, ascending.
    pub pieces: Vec<u32>,
    /// For each node, the first that it is joined to. Pieces are joined only through the old frontier.
    pub roots: Vec<u32>,
    /// For each root, its place on the new frontier, or [`NOWHERE`] if its region is closed.
    pub places: Vec<u32>,
}

impl Step {
    /// Whether a region that lies wholly within the strip is large enough.
    #[inline]
    pub fn keeps(&self, label: usize) -> bool {
        self.sizes.as_ref().is_none_or(|sizes| !sizes.is_small(label))
    }
}

impl Frontier {
    pub fn new(shape: Shape, options: &LabelOptions, strip_cells: usize) -> Result<Self> {
        let limit = SizeLimit::new(options.min_cells, options.min_area, &options.spacing, shape)?;
        Ok(Self {
            shape,
            options: options.clone(),
            limit,
            strip_rows: (strip_cells / shape.cols.max(1)).max(1),
            next_row: 0,
            value_type: None,
            len: 0,
            keys: zeroed(shape.cols)?,
            places: zeroed(shape.cols)?,
        })
    }

    /// Goes back to the top, once all rows have been seen.
    pub fn rewind(&mut self) -> Result<()> {
        self.expect_end()?;
        self.next_row = 0;
        Ok(())
    }

    pub fn expect_end(&self) -> Result<()> {
        if self.next_row == self.shape.rows { Ok(()) } else { Err(Error::OtherRows) }
    }

    /// Cuts the next rows of the grid into strips of about equal height.
    pub fn strips_of(&mut self, band: &Grid) -> Result<impl Iterator<Item = Range<usize>> + use<>> {
        let rows = band.rows();
        let value_type = *self.value_type.get_or_insert(band.value_type());
        if band.cols() != self.shape.cols || self.next_row + rows > self.shape.rows || band.value_type() != value_type {
            return Err(Error::OtherRows);
        }
        let count = rows.div_ceil(self.strip_rows);
        Ok((0..count).map(move |strip| strip * rows / count..(strip + 1) * rows / count))
    }

    pub fn advance(&mut self, strip: &Grid) -> Result<Step> {
        let rows = self.next_row..self.next_row + strip.rows();
        let regions = self.options.all_regions(strip)?;
        let first_row = &regions.labels[..self.shape.cols];
        // Nothing lies below the last strip, so all its regions close.
        let last_row =
            if rows.end == self.shape.rows { &[] } else { &regions.labels[(rows.len() - 1) * self.shape.cols..] };
        let (pieces, node_of) = self.list_pieces([first_row, last_row], regions.count)?;

        let mut reader = Rows::new(strip, self.options.execution.instructions)?;
        let mut sets = DisjointSets::new(self.len + pieces.len())?;
        if self.len > 0 {
            let seam = self.label_seam(&mut reader, strip, first_row)?;
            self.unite_across(&seam, |col| node_of[first_row[col] as usize], &mut sets)?;
        }
        for node in 0..sets.parent.len() {
            sets.find(node as u32);
        }
        let roots = sets.parent;

        let root_of = |label: u32| roots[node_of[label as usize] as usize] as usize;
        let mut places = try_filled(NOWHERE, roots.len())?;
        for &label in last_row.iter().filter(|&&label| label != 0) {
            places[root_of(label)] = 0;
        }
        let old_len = std::mem::take(&mut self.len);
        for place in places.iter_mut().filter(|place| **place != NOWHERE) {
            *place = self.len as u32;
            self.len += 1;
        }
        for (place, &label) in self.places.iter_mut().zip(last_row) {
            *place = if label == 0 { NOWHERE } else { places[root_of(label)] };
        }
        reader.keys(rows.len() - 1, &mut self.keys);
        self.next_row = rows.end;

        let sizes = match self.limit.allows_every_size() {
            true => None,
            false => Some(regions.sizes(self.limit.of_rows(rows)?, &Task::unnamed())?),
        };
        Ok(Step { regions, sizes, old_len, new_len: self.len, pieces, roots, places })
    }

    /// The labels of these rows in order, and by label the node of each.
    fn list_pieces(&self, rows: [&[u32]; 2], count: usize) -> Result<(Vec<u32>, Vec<u32>)> {
        let mut node_of: Vec<u32> = zeroed(count + 1)?;
        for &label in rows.into_iter().flatten() {
            node_of[label as usize] = 1;
        }
        let mut pieces = Vec::new();
        for (label, node) in (0..).zip(&mut node_of).skip(1) {
            if *node != 0 {
                *node = (self.len + pieces.len()) as u32;
                try_push(&mut pieces, label)?;
            }
        }
        Ok((pieces, node_of))
    }

    /// The regions of a grid of two rows: the last one seen, and the first of the next strip.
    fn label_seam(&self, next: &mut Rows, strip: &Grid, first_row: &[u32]) -> Result<Regions> {
        let shape = Shape::new(2, self.shape.cols);
        let values = Values::from_keys(strip.value_type(), shape, &mut |row, keys| match row {
            0 => keys.copy_from_slice(&self.keys),
            _ => _ = next.keys(0, keys),
        })?;
        let mut in_a_region: Vec<bool> = zeroed(shape.len())?;
        let (above, below) = in_a_region.split_at_mut(shape.cols);
        for col in 0..shape.cols {
            above[col] = self.places[col] != NOWHERE;
            below[col] = first_row[col] != 0;
        }
        self.options.all_regions(
            &Grid::new(values.view()).with_seam(strip.wraps()).with_valid(shape.array(in_a_region).view())?,
        )
    }

    /// Unites the nodes that share a region of the seam.
    fn unite_across(&self, seam: &Regions, node_below: impl Fn(usize) -> u32, sets: &mut DisjointSets) -> Result<()> {
        let mut latest_nodes = try_filled(NOWHERE, seam.count + 1)?;
        for (index, &label) in seam.labels.iter().enumerate().filter(|&(_, &label)| label != 0) {
            let node = index.checked_sub(self.shape.cols).map_or_else(|| self.places[index], &node_below);
            let latest = std::mem::replace(&mut latest_nodes[label as usize], node);
            if latest != NOWHERE && latest != node {
                sets.unite(latest, node);
            }
        }
        Ok(())
    }
}
