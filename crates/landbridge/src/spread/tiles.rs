//! Each cell's nearest source along a straight line, on cells of any shape.
//!
//! The grid is taken in tiles. The tree gives the few source cells that may be nearest to some cell of a tile, its
//! *rivals*. Each quarter of the tile keeps only its own, and so on down to squares whose cells try them all.

use std::hint::select_unpredictable;
use std::ops::Range;

use crate::execution::{in_parallel, split_rows};
use crate::grid::Shape;
use crate::kernels::with_simd;
use crate::landscape::{Bounds, Found, Ground, Places, Point, Tree, rim_points, squared_distance};
use crate::{Cell, Result, Task, try_push, try_reserve, zeroed};

const TILE: usize = 32;
const SQUARE: usize = 8;
const CELLS: usize = SQUARE * SQUARE;
const SQUARES: usize = TILE / SQUARE;

/// Each cell's nearest source and the distance to it.
pub(super) fn nearest(places: &Places, ground: &Ground) -> Result<(Vec<u32>, Vec<f64>)> {
    let Ground { shape, execution, .. } = *ground;
    let (mut owner, mut distance) = (places.to_map(shape)?, zeroed(shape.len())?);
    let mut rims = rim_points(places, ground)?;
    // Of the sources on one cell, only the leader has a territory.
    rims.retain(|point| owner[point.cell as usize] == point.source);
    let tree = Tree::new(rims, &execution)?;
    let task = Task::begin("finding the nearest sources", shape.len() as u64);
    // The tiles do not depend on the threads, so neither does the way that ties go.
    let mut strips = execution.strips(Shape::new(shape.rows.div_ceil(TILE), shape.cols * TILE));
    strips.iter_mut().for_each(|rows| *rows = rows.start * TILE..shape.rows.min(rows.end * TILE));
    let jobs =
        split_rows(&strips, &mut owner, shape.cols).into_iter().zip(split_rows(&strips, &mut distance, shape.cols));
    let searched = in_parallel(jobs.collect(), |((rows, owner), (_, distance))| {
        let mut pace = task.pace();
        let mut tile = Tile::new(ground);
        let bands = owner.chunks_mut(TILE * shape.cols).zip(distance.chunks_mut(TILE * shape.cols));
        for (row, (owner, distance)) in rows.step_by(TILE).zip(bands) {
            for col in (0..shape.cols).step_by(TILE) {
                tile.move_to(Cell::new(row, col));
                tile.solve(&tree, &mut owner[col..], &mut distance[col..])?;
                pace.advance(tile.rows * tile.cols)?;
            }
        }
        Ok(())
    });
    searched.into_iter().collect::<Result<()>>()?;
    Ok((owner, distance))
}

struct Tile<'a> {
    ground: &'a Ground,
    first: Cell,
    rows: usize,
    cols: usize,
    /// By row, axis and column. Past the grid's edge the last column is repeated.
    positions: Box<[[[f64; TILE]; 3]; TILE]>,
    squares: [[Bounds; SQUARES]; SQUARES],
    /// Those of the tile, and then those of each smaller part on the way down.
    rivals: Vec<Point>,
}

/// A square part of a tile, counted in its smallest squares.
#[derive(Clone, Copy)]
struct Part {
    top: usize,
    left: usize,
    side: usize,
}

impl<'a> Tile<'a> {
    fn new(ground: &'a Ground) -> Self {
        let (positions, squares) = (Box::new([[[0.0; TILE]; 3]; TILE]), [[Bounds::around(&[]); SQUARES]; SQUARES]);
        Self { ground, first: Cell::default(), rows: 0, cols: 0, positions, squares, rivals: Vec::new() }
    }

    fn move_to(&mut self, first: Cell) {
        let shape = self.ground.shape;
        (self.first, self.rows, self.cols) =
            (first, TILE.min(shape.rows - first.row), TILE.min(shape.cols - first.col));
    }

    /// `owner` and `distance` start at the tile's first cell.
    fn solve(&mut self, tree: &Tree, owner: &mut [u32], distance: &mut [f64]) -> Result<()> {
        let Ground { shape, execution, .. } = *self.ground;
        if (0..self.rows).all(|row| !owner[row * shape.cols..][..self.cols].contains(&0)) {
            return Ok(());
        }
        with_simd!(execution.instructions, _simd => self.measure());
        let whole = Part { top: 0, left: 0, side: SQUARES };
        let bounds = self.bounds_of(whole);
        let mut nearest = Found { squared: f64::INFINITY, point: 0 };
        tree.improve(bounds.middle(), 0, &mut nearest);
        let leader = tree.points[nearest.point];
        self.rivals.clear();
        try_push(&mut self.rivals, leader)?;
        tree.gather_rivals(&bounds, leader.position, &mut self.rivals)?;
        self.share_out(whole, 0, owner, distance)
    }

    #[inline(always)]
    fn measure(&mut self) {
        let positions = &mut self.positions[..self.rows];
        self.ground.spacing.fill_positions(self.first, self.cols, positions);
        if self.cols < TILE {
            for line in positions.as_flattened_mut() {
                let last = line[self.cols - 1];
                line[self.cols..].fill(last);
            }
        }
        for (rows, squares) in positions.chunks(SQUARE).zip(&mut self.squares) {
            for axis in 0..3 {
                let (mut least, mut greatest) = (rows[0][axis], rows[0][axis]);
                for row in &rows[1..] {
                    for (col, &value) in row[axis].iter().enumerate() {
                        least[col] = if value < least[col] { value } else { least[col] };
                        greatest[col] = if value > greatest[col] { value } else { greatest[col] };
                    }
                }
                for (square, first) in squares.iter_mut().zip((0..TILE).step_by(SQUARE)) {
                    let (least, greatest) = (&least[first..][..SQUARE], &greatest[first..][..SQUARE]);
                    square.least[axis] = least.iter().fold(least[0], |a, &b| if a < b { a } else { b });
                    square.greatest[axis] = greatest.iter().fold(greatest[0], |a, &b| if a > b { a } else { b });
                }
            }
        }
    }

    fn bounds_of(&self, part: Part) -> Bounds {
        let rows = self.squares[..self.rows.div_ceil(SQUARE)].iter().skip(part.top).take(part.side);
        rows.flat_map(|row| &row[part.left..][..part.side]).fold(Bounds::around(&[]), |all, one| all.with(one))
    }

    /// The part's rivals are those from `first_rival` on.
    fn share_out(&mut self, part: Part, first_rival: usize, owner: &mut [u32], distance: &mut [f64]) -> Result<()> {
        let rivals = first_rival..self.rivals.len();
        if part.side == 1 {
            with_simd!(self.ground.execution.instructions, _simd => self.try_all(part, rivals, owner, distance));
            return Ok(());
        }
        let side = part.side / 2;
        for (down, right) in [(0, 0), (0, side), (side, 0), (side, side)] {
            let quarter = Part { top: part.top + down, left: part.left + right, side };
            if quarter.top * SQUARE < self.rows && quarter.left * SQUARE < self.cols {
                self.keep_rivals_for(&self.bounds_of(quarter), rivals.clone())?;
                self.share_out(quarter, rivals.end, owner, distance)?;
                self.rivals.truncate(rivals.end);
            }
        }
        Ok(())
    }

    /// Adds again the one that is nearest to the middle, and all that are nearer than it to some place in the box.
    fn keep_rivals_for(&mut self, bounds: &Bounds, rivals: Range<usize>) -> Result<()> {
        let middle = bounds.middle();
        // The bits of floats that are not negative are in the same order as the floats.
        let nearness = |rival: &&Point| squared_distance(rival.position, middle).to_bits();
        let leader = *self.rivals[rivals.clone()].iter().min_by_key(nearness).expect("every part has a rival");
        try_reserve(&mut self.rivals, rivals.len() + 1)?;
        self.rivals.push(leader);
        self.rivals.extend_from_within(rivals.clone());
        // Moving every rival costs less than a branch that cannot be predicted.
        let (copies, mut kept) = (&mut self.rivals[rivals.end + 1..], 0);
        for index in 0..copies.len() {
            let rival = copies[index];
            copies[kept] = rival;
            kept += usize::from(bounds.has_a_place_nearer_to(rival.position, leader.position));
        }
        self.rivals.truncate(rivals.end + 1 + kept);
        Ok(())
    }

    #[inline(always)]
    fn try_all(&self, square: Part, rivals: Range<usize>, owner: &mut [u32], distance: &mut [f64]) {
        let (top, left) = (square.top * SQUARE, square.left * SQUARE);
        let mut axes = [[0.0; CELLS]; 3];
        for (axis, cells) in axes.iter_mut().enumerate() {
            for (row, cells) in (top..).zip(cells.chunks_mut(SQUARE)) {
                cells.copy_from_slice(&self.positions[row.min(self.rows - 1)][axis][left..][..SQUARE]);
            }
        }
        // A source is as wide as a distance here, so that one mask chooses both.
        let (mut least, mut sources) = ([f64::INFINITY; CELLS], [0_u64; CELLS]);
        for &Point { position, source, .. } in &self.rivals[rivals] {
            for cell in 0..CELLS {
                let squared = squared_distance([axes[0][cell], axes[1][cell], axes[2][cell]], position);
                let is_nearer = squared < least[cell];
                sources[cell] = select_unpredictable(is_nearer, source.into(), sources[cell]);
                least[cell] = select_unpredictable(is_nearer, squared, least[cell]);
            }
        }
        let (lengths, count) = (self.ground.spacing.lengths_over(least), SQUARE.min(self.cols - left));
        let found = sources.chunks(SQUARE).zip(lengths.chunks(SQUARE));
        for (row, (sources, lengths)) in (top..self.rows).zip(found) {
            let start = row * self.ground.shape.cols + left;
            let cells = owner[start..][..count].iter_mut().zip(&mut distance[start..][..count]);
            for ((owner, distance), (&source, &length)) in cells.zip(sources.iter().zip(lengths)) {
                *distance = select_unpredictable(*owner == 0, length, 0.0);
                *owner = select_unpredictable(*owner == 0, source as u32, *owner);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::test_grounds::both_ways;
    use super::*;
    use crate::Spacing;
    use crate::landscape::Layout;

    fn some_spacing(shape: Shape, rng: &mut fastrand::Rng) -> Spacing {
        let step = [1e-6, 1e-3, 1e-2][rng.usize(..3)];
        let sinusoidal = move |[row, col]: [f64; 2]| {
            let latitude = 0.6 - row * step;
            let longitude = (0.9 + col * step) / latitude.cos();
            let point = [latitude.cos() * longitude.cos(), latitude.cos() * longitude.sin(), latitude.sin()];
            Some(point.map(|part| part * 6e6))
        };
        match rng.u8(..3) {
            0 => Spacing::Plane { col_step: [3.0, rng.f64()], row_step: [4.0 * rng.f64() - 2.0, -1.0] },
            1 => Spacing::Globe {
                first_latitude: 89.0,
                latitude_step: -100.0 * step,
                longitude_step: 3.0 * rng.f64() + 0.01,
            },
            _ => Spacing::curved((shape.rows, shape.cols), sinusoidal).unwrap(),
        }
    }

    /// The reference's grids fit in one tile.
    #[test]
    fn tiles_find_what_trying_every_source_cell_does_on_any_threads() {
        for seed in 0..90 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let shape = Shape::new(rng.usize(1..100), rng.usize(1..100));
            let mut map = vec![0; shape.len()];
            for source in 1..rng.u32(2..30) {
                let (corner, longest) = (shape.cell(rng.usize(..shape.len())), if source == 1 { 40 } else { 6 });
                for row in corner.row..shape.rows.min(corner.row + rng.usize(1..longest)) {
                    map[row * shape.cols..][corner.col..shape.cols.min(corner.col + rng.usize(1..longest))]
                        .fill(source);
                }
            }
            let spacing = some_spacing(shape, &mut rng);
            let [found, on_threads] =
                both_ways(shape, &spacing).map(|ground| nearest(&Layout::Map(map.clone()).into(), &ground).unwrap());
            assert_eq!(found, on_threads, "seed {seed}");

            let position = |index| spacing.position(shape.cell(index));
            let sources: Vec<_> =
                (0..shape.len()).filter(|&at| map[at] != 0).map(|at| (map[at], position(at))).collect();
            for (index, (&owner, &distance)) in found.0.iter().zip(&found.1).enumerate() {
                let here = position(index);
                let [of_all, of_the_owner] = [None, Some(owner)].map(|only| {
                    let cells = sources.iter().filter(|(source, _)| only.is_none_or(|only| *source == only));
                    let least = cells.map(|&(_, there)| squared_distance(here, there)).fold(f64::INFINITY, f64::min);
                    spacing.lengths_over([least])[0]
                });
                assert!((distance - of_all).abs() <= 1e-8 * of_all, "seed {seed}");
                assert!(of_the_owner <= of_all * (1.0 + 1e-8), "seed {seed}");
            }
        }
    }
}
