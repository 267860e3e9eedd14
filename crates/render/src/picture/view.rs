//! Where the grid's cells fall among a picture's pixels.

use landbridge::Cell;
use ndarray::Array2;

use super::canvas::Point;
use crate::blocks::{Blocks, Gap, gaps};
use crate::colours::{HILLSHADE_BYTES, Rgb, hillshade, mix};
use crate::measures::cell_sides;
use crate::reduction::Reduction;
use crate::{Result, Scene};

const LARGEST_CELL: f64 = 96.0;
/// A single row or column is stretched to this many pixels across.
const THINNEST_MAP: f64 = 24.0;
const MOST_CELLS_TO_READ: usize = 50 * 50;

pub struct View {
    pub reduction: Reduction,
    /// The stored value that stands for each block, or NaN.
    pub values: Array2<f64>,
    /// Whether each block is drawn as no data. One without a value may still be ground.
    pub blocked: Array2<bool>,
    gaps: Option<Array2<Option<Gap>>>,
    /// The cost of each block, where they differ.
    pub costs: Option<Array2<f64>>,
    /// The width and height of a block in pixels, each at least 1.
    pub block_size: Point,
    /// The width of a cell in the middle of the map in map units, if the map has any.
    pub cell_width: Option<f64>,
    /// The number of columns, if the first lies beside the last.
    pub around: Option<usize>,
    pub is_film: bool,
}

impl View {
    pub fn new(scene: &Scene, longest_side: usize, is_film: bool) -> Result<Self> {
        let (rows, cols) = (scene.grid.rows(), scene.grid.cols());
        let reduction = Reduction::to_fit(rows, cols, longest_side);
        let ground = cell_sides(scene.georeference).filter(|_| scene.georeference.transform().is_some());
        let aspect = ground.map(|[width, height]| height / width).filter(|aspect| aspect.is_normal());
        // Stretching doubles some rows of pixels, which is not worth it for cells that are nearly square.
        let aspect = aspect.filter(|aspect| (aspect - 1.0).abs() > 0.03).map_or(1.0, |aspect| aspect.clamp(0.25, 4.0));
        let shape = [aspect.recip().max(1.0), aspect.max(1.0)];
        let counts = [reduction.cols, reduction.rows].map(|count| count.max(1) as f64);
        let longest = (counts[0] * shape[0]).max(counts[1] * shape[1]);
        let zoom = (longest_side as f64 / longest).min(LARGEST_CELL / shape[0].max(shape[1])).round().max(1.0);
        let block_size = [0, 1].map(|axis| (zoom * shape[axis]).max((THINNEST_MAP / counts[axis]).ceil()));
        let Blocks { values, blocked, costs } = Blocks::of(scene, &reduction)?;
        Ok(Self {
            reduction,
            values,
            blocked,
            gaps: gaps(scene, &reduction),
            costs,
            block_size,
            cell_width: ground.map(|[width, _]| width),
            around: scene.grid.wraps().then_some(cols),
            is_film,
        })
    }

    /// Checks that there is memory to draw and encode a frame. Call it after whatever grows with the input.
    pub fn expect_room(&self) -> Result<()> {
        self.expect_room_for(1)
    }

    /// The same for a frame that has several maps.
    pub fn expect_room_for(&self, maps: usize) -> Result<()> {
        // The blank sheet, the frame, the one before it, and the encoder's copies.
        const BYTES_A_PIXEL: usize = 20;
        /// The caption, the legend and a palette.
        const BESIDES: usize = 8 << 20;
        let [width, height] = self.size();
        let arrays = self.values.len() * (HILLSHADE_BYTES + size_of::<f64>());
        landbridge::Task::unnamed().advance(0)?;
        Ok(landbridge::expect_room(maps * (arrays + (width * height) as usize * BYTES_A_PIXEL) + BESIDES)?)
    }

    pub(super) fn gap(&self, block: (usize, usize)) -> Option<Gap> {
        self.gaps.as_ref()?[block]
    }

    /// The width and height of the map in pixels.
    pub fn size(&self) -> Point {
        self.corner(Cell::new(self.reduction.rows, self.reduction.cols))
    }

    /// The top left of a block, from that of the map.
    pub fn corner(&self, block: Cell) -> Point {
        [(block.col as f64 * self.block_size[0]).round(), (block.row as f64 * self.block_size[1]).round()]
    }

    /// The shorter side of a block in pixels.
    pub fn block_side(&self) -> f64 {
        self.block_size[0].min(self.block_size[1])
    }

    /// Whether cells are large and few enough to be read one by one.
    pub fn shows_cells(&self) -> bool {
        self.block_side() >= 12.0 && self.values.len() <= MOST_CELLS_TO_READ
    }

    /// The shading of heights, unless cells are so large that it would only confuse their colours.
    pub fn relief(&self, heights: &Array2<f64>) -> Relief {
        Relief((!self.shows_cells()).then(|| hillshade(heights)))
    }
}

/// Light and shadow on each block, or none.
#[derive(Default)]
pub struct Relief(Option<Array2<f64>>);

impl Relief {
    /// The colour as lit at a block. `strength` runs from 0 to 1.
    pub fn lit(&self, block: (usize, usize), colour: Rgb, strength: f64) -> Rgb {
        let light = self.0.as_ref().map_or(0.0, |shade| (shade[block] - 0.5) * strength);
        if light < 0.0 { mix(colour, [20, 24, 40], -light) } else { mix(colour, [255; 3], light) }
    }
}
