//! Areas that might be made habitat.

use std::sync::Arc;

use landbridge::{Cell, Spacing, outlines, try_push, zeroed};
use landbridge_formats::Result;
use landbridge_formats::vector::Layer;
use ndarray::{Array2, s};

use crate::context::Context;
use crate::covering::Footprint;
use crate::map::Map;
use crate::runs::hold;

/// One feature on the cells of a map, which it holds as a source would.
#[derive(Debug)]
pub struct Candidate {
    pub name: Option<String>,
    pub has_a_shape: bool,
    pub(crate) footprint: Arc<Footprint>,
}

/// A candidate, and the cells that it makes habitat.
pub struct Addition<'a> {
    /// Its place in its file, from 0.
    pub position: usize,
    pub candidate: &'a Candidate,
    pub cells: &'a [Cell],
}

impl Candidate {
    /// One for each feature, in order.
    pub fn of_each(layer: &Layer, map: &Map, context: Context) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for (feature, footprint) in layer.features.iter().zip(Footprint::of_each(layer, map, context)?) {
            let has_a_shape = feature.geometry.vertices().next().is_some();
            try_push(&mut all, Self { name: feature.name.clone(), has_a_shape, footprint: Arc::new(footprint) })?;
        }
        Ok(all)
    }

    /// Row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.footprint.runs.iter().flat_map(|run| run.cells())
    }

    /// Whether some of its polygons hold no cell's centre.
    pub fn is_thin(&self) -> bool {
        self.footprint.slivers.is_some()
    }

    /// What it weighs as a source of its own on some of its cells: a thin polygon has its true area.
    pub fn area_as_a_source(&self, cells: &[Cell], spacing: &Spacing) -> f64 {
        let whole =
            cells.iter().filter(|&&cell| hold(self.footprint.whole(), cell)).map(|&cell| spacing.cell_area(cell));
        let shares = self.footprint.slivers.iter().flat_map(|slivers| &slivers.shares).filter(|_| !cells.is_empty());
        let thin = shares.flat_map(|&(run, share)| run.cells().map(move |cell| share * spacing.cell_area(cell)));
        whole.chain(thin).fold(0.0, |sum, area| sum + area)
    }

    /// Its cell that is nearest to its centre.
    pub fn middle(&self) -> Option<Cell> {
        let count = self.cells().count() as f64;
        let [row, col] = self
            .cells()
            .fold([0.0; 2], |[row, col], cell| [row + cell.row as f64 / count, col + cell.col as f64 / count]);
        let squared = |cell: &Cell| (cell.row as f64 - row).powi(2) + (cell.col as f64 - col).powi(2);
        self.cells().min_by(|one, other| squared(one).total_cmp(&squared(other)))
    }

    /// The polygons around its cells.
    pub fn outline(&self) -> landbridge::Result<Vec<Vec<Vec<Cell>>>> {
        let (Some(first), Some(last)) = (self.footprint.runs.first(), self.footprint.runs.last()) else {
            return Ok(Vec::new());
        };
        let (left, right) =
            self.footprint.runs.iter().fold((usize::MAX, 0), |all, run| (all.0.min(run.start), all.1.max(run.end)));
        let shape = (last.row + 1 - first.row, right - left);
        let mut cells = Array2::from_shape_vec(shape, zeroed::<u32>(shape.0 * shape.1)?).expect("one for each cell");
        for run in &self.footprint.runs {
            cells.slice_mut(s![run.row - first.row, run.start - left..run.end - left]).fill(1);
        }
        let mut polygons = outlines(cells.view(), 1, &landbridge::Execution::with_threads(Some(1)))?.polygons(1)?;
        polygons
            .iter_mut()
            .flatten()
            .flatten()
            .for_each(|corner| *corner = Cell::new(corner.row + first.row, corner.col + left));
        Ok(polygons)
    }
}
