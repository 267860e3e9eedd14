//! The nearest valid cell.

use landbridge::Cell;

/// The valid cell nearest to `from` and at most `radius` cells from it in a straight line; of equals, the first in
/// row order. `from` may be off the grid.
pub(super) fn nearest_valid(
    from: [i64; 2],
    radius: usize,
    (rows, cols): (usize, usize),
    is_valid: &dyn Fn(Cell) -> bool,
) -> Option<Cell> {
    let [row, col] = from.map(i128::from);
    let (last_row, last_col) = (rows as i128 - 1, cols as i128 - 1);
    let nearest_ring = [-row, row - last_row, -col, col - last_col, 0].into_iter().max()?;
    let farthest_ring = [row, last_row - row, col, last_col - col].into_iter().max()?;
    let radius = radius.min(u32::MAX as usize) as i128;
    // The squared distance to beat, and the cell that has it.
    let mut best = (radius * radius + 1, None);
    for ring in nearest_ring..=farthest_ring.min(radius) {
        if ring * ring > best.0 {
            break;
        }
        let mut offer = |at_row: i128, at_col: i128| {
            let cell = Cell::new(at_row as usize, at_col as usize);
            let found = ((at_row - row).pow(2) + (at_col - col).pow(2), Some(cell));
            if found < best && is_valid(cell) {
                best = found;
            }
        };
        for side in [-ring, ring] {
            if (0..=last_row).contains(&(row + side)) {
                ((col - ring).max(0)..=(col + ring).min(last_col)).for_each(|at_col| offer(row + side, at_col));
            }
            if (0..=last_col).contains(&(col + side)) {
                ((row - ring).max(0)..=(row + ring).min(last_row)).for_each(|at_row| offer(at_row, col + side));
            }
        }
    }
    best.1
}
