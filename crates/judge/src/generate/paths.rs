//! Long corridors through a square map. Each starts at the top left and ends at a dead end.

use crate::case::Place;
use crate::random::Random;

/// Back and forth along every `pitch`-th row.
pub(super) fn snake(size: usize, pitch: usize) -> impl Iterator<Item = Place> {
    (0..size).flat_map(move |row| {
        let along = move |step| (row, if (row / pitch).is_multiple_of(2) { step } else { size - 1 - step });
        (if row.is_multiple_of(pitch) { 0 } else { size - 1 }..size).map(along)
    })
}

/// Clockwise to the middle, with a wall between the turns.
pub(super) fn spiral(size: usize) -> impl Iterator<Item = Place> {
    let lengths = std::iter::once(size - 1).chain((1..size).rev().step_by(2).flat_map(|length| [length; 2]));
    let directions = [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().cycle();
    let moves = directions.zip(lengths).flat_map(|(direction, length)| std::iter::repeat_n(direction, length));
    std::iter::once((0, 0)).chain(moves.scan((0usize, 0usize), |place, (down, right)| {
        *place = (place.0.wrapping_add_signed(down), place.1.wrapping_add_signed(right));
        Some(*place)
    }))
}

/// A maze with no loops, dug depth first between the cells whose row and column are even.
pub(super) fn maze(random: &mut Random, size: usize) -> Vec<Place> {
    let mut is_dug = vec![false; size * size];
    is_dug[0] = true;
    let (mut dug, mut trail) = (vec![(0, 0)], vec![(0usize, 0usize)]);
    while let Some(&(row, col)) = trail.last() {
        let mut rooms = vec![(row.wrapping_sub(2), col), (row, col.wrapping_sub(2)), (row, col + 2), (row + 2, col)];
        rooms.retain(|&(row, col)| row < size && col < size && !is_dug[row * size + col]);
        if rooms.is_empty() {
            trail.pop();
            continue;
        }
        let room = random.pick(&rooms);
        is_dug[room.0 * size + room.1] = true;
        dug.extend([((row + room.0) / 2, (col + room.1) / 2), room]);
        trail.push(room);
    }
    dug
}

/// The four sides, clockwise.
pub(super) fn rim(size: usize) -> Vec<Place> {
    let last = size - 1;
    let sides =
        (0..4).flat_map(|side| (0..last).map(move |at| [(0, at), (at, last), (last, last - at), (last - at, 0)][side]));
    sides.collect()
}

/// Every cell, row by row.
pub(super) fn everywhere(size: usize) -> impl Iterator<Item = Place> {
    (0..size * size).map(move |index| (index / size, index % size))
}
