//! Whether two rasters lie on one lattice.

use landbridge::Cell;

use super::grid::Georeference;

/// The part of a cell by which corners may differ, as when they were printed with few digits.
const SLACK: f64 = 0.01;

impl Georeference {
    /// Whether `other` has the same cells. A raster with no georeferencing needs only the same size.
    pub fn is_aligned_with(&self, other: &Self) -> bool {
        self.dim() == other.dim() && self.offset_on(other) == Some([0, 0])
    }

    /// The row and column in `other` of this grid's first cell, if both lie on one lattice and in one system.
    /// Without georeferencing, `other` must have the size of this grid, or of the file that it was cut from.
    pub(super) fn offset_on(&self, other: &Self) -> Option<[i64; 2]> {
        if self.transform().is_some() && other.transform().is_some() {
            let offset = self.offset_by_coordinates(other)?;
            return (!self.meets_a_turn_away(other, offset[1]) && self.shares_system_with(other)).then_some(offset);
        }
        let Cell { row, col } = self.origin();
        match other.dim() {
            dim if dim == self.dim() => Some([0, 0]),
            dim => (dim == self.whole().dim()).then_some([row as i64, col as i64]),
        }
    }

    /// The same whatever their systems are, and perhaps with rows or columns that run the other way.
    pub fn shares_lattice_with(&self, other: &Self) -> bool {
        let (rows, cols) = self.dim();
        let [first, right, down, _] = self.corners().map(|corner| other.position(corner));
        let is_apart = |corner: [f64; 2], cells: [usize; 2]| {
            (0..2).all(|axis| ((corner[axis] - first[axis].round()).abs() - cells[axis] as f64).abs() < SLACK)
        };
        is_apart(first, [0, 0]) && is_apart(right, [0, cols]) && is_apart(down, [rows, 0])
    }

    fn offset_by_coordinates(&self, other: &Self) -> Option<[i64; 2]> {
        let [first, .., last] = self.corners().map(|corner| other.position(corner));
        let runs_alike = first[0] < last[0] && first[1] < last[1];
        (runs_alike && self.shares_lattice_with(other)).then(|| first.map(|index| index.round() as i64))
    }

    /// Whether some of its columns, the first of which is `first` in `other`, find theirs only a turn of the globe away.
    fn meets_a_turn_away(&self, other: &Self, first: i64) -> bool {
        let Some(degrees) = self.degrees_per_unit().or(other.degrees_per_unit()) else { return false };
        let turn = 360.0 / degrees / (self.point(0.0, 1.0)[0] - self.point(0.0, 0.0)[0]).abs();
        let (first, cols, theirs) = (first as f64, self.dim().1 as f64, other.dim().1 as f64);
        let meets = |turn: f64| first + turn < theirs - 0.5 && first + turn + cols > 0.5;
        (first < 0.0 && meets(turn)) || (first + cols > theirs && meets(-turn))
    }

    /// One system has many spellings, so two are compared by where they put the middle of the map.
    pub(super) fn shares_system_with(&self, other: &Self) -> bool {
        let (Ok(ours), Ok(theirs)) = (self.wgs84(), other.wgs84()) else { return true };
        let (rows, cols) = self.dim();
        let middle = self.centre(Cell::new(rows / 2, cols / 2));
        let Some(here) = ours.lon_lat(middle) else { return true };
        // Two files of the very same cells were made for each other, and their datums are at most spelled apart.
        // Lattices of round numbers meet by chance, so there the datums must agree to about 2 m.
        let are_twins = self.whole == other.whole && self.whole().offset_by_coordinates(&other.whole()) == Some([0, 0]);
        let degrees = if are_twins { 0.01 } else { 2e-5 };
        theirs.lon_lat(middle).is_some_and(|there| (here[0] - there[0]).hypot(here[1] - there[1]) < degrees)
    }
}
