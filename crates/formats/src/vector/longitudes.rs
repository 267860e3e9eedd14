//! Longitudes, which name the same meridian again after a turn of the globe.

use landbridge::try_push;

use crate::Result;
use crate::rings::{Ring, bounds};

/// The longitudes of a map or of its surroundings, in any unit.
#[derive(Clone, Copy)]
pub(super) struct Globe {
    /// Once round.
    pub turn: f64,
    pub west: f64,
    pub east: f64,
}

impl Globe {
    /// What may be added to the x of these vertices to bring some of them onto the map.
    pub fn shifts(self, vertices: &[[f64; 2]]) -> impl Iterator<Item = f64> + use<> {
        let [left, _, right, _] = bounds(vertices.iter().copied()).unwrap_or([f64::NAN; 4]);
        let shifts = [0.0, 1.0, -1.0, 2.0, -2.0].map(|turns| turns * self.turn);
        shifts.into_iter().filter(move |shift| left + shift < self.east && right + shift >= self.west)
    }

    /// Whether a line in a file's own longitudes jumps where they are cut, as from 179° to -179°.
    ///
    /// RFC 7946 and GDAL take such a side the long way round, and a box around most of the world needs that. So it is
    /// a jump only if the short way is like the line's other sides, or the line is local to a map at the cut.
    pub fn jumps(self, line: &[[f64; 2]]) -> bool {
        let width = |[from, to]: &[[f64; 2]; 2]| (to[0] - from[0]).abs();
        let is_long = |side: &&[[f64; 2]; 2]| (0.75..1.0 - 1e-9).contains(&(width(side) / self.turn));
        let Some(side) = line.array_windows().find(is_long) else { return false };
        let usual = line.array_windows().map(width).filter(|&width| width < self.turn / 2.0).fold(0.0, f64::max);
        let cut = side[0][0].midpoint(side[1][0]) + self.turn / 2.0;
        let middle = self.west.midpoint(self.east);
        let is_map_at_cut =
            self.east - self.west < self.turn / 2.0 && (self.nearest(cut, middle) - middle).abs() < self.turn / 12.0;
        let is_local = bounds(line.iter().copied()).is_some_and(|[_, south, _, north]| north - south < self.turn / 8.0);
        self.turn - width(side) <= 4.0 * usual || is_map_at_cut && is_local
    }

    /// Takes the jumps out of a line.
    pub fn unwrap(self, line: &mut [[f64; 2]]) {
        for index in 1..line.len() {
            line[index][0] = self.nearest(line[index][0], line[index - 1][0]);
        }
    }

    /// Takes the jumps out of a closed ring. If it then ends a turn from where it began, it goes round a pole, and is
    /// closed by way of that.
    pub fn unwrap_ring(self, ring: &mut Ring) -> Result<()> {
        self.unwrap(ring);
        if let (Some(&first), Some(&last)) = (ring.first(), ring.last())
            && (last[0] - first[0]).abs() > self.turn / 2.0
        {
            let pole = (self.turn / 4.0).copysign(ring.iter().map(|[_, lat]| lat).sum());
            for vertex in [[last[0], pole], [first[0], pole], first] {
                try_push(ring, vertex)?;
            }
        }
        Ok(())
    }

    /// Turns each hole of a polygon to where its outer ring lies.
    pub fn gather(self, rings: &mut [Ring]) {
        let middle = |ring: &Ring| bounds(ring.iter().copied()).map_or(0.0, |[left, _, right, _]| left.midpoint(right));
        let [outer, holes @ ..] = rings else { return };
        let home = middle(outer);
        for hole in holes {
            let own = middle(hole);
            let shift = self.nearest(own, home) - own;
            hole.iter_mut().for_each(|[x, _]| *x += shift);
        }
    }

    /// The spelling of a longitude that is within half a turn of `near`.
    fn nearest(self, longitude: f64, near: f64) -> f64 {
        longitude + ((near - longitude) / self.turn).round() * self.turn
    }
}
