//! Cutting lines and rings to a box, and cutting long sides into short ones.

use landbridge::{Task, try_push};

use crate::Result;
use crate::rings::{Ring, sides};

/// No side is cut into more pieces, however absurd its length.
const MOST_PIECES: f64 = 4096.0;

/// One of a box's four edges.
#[derive(Clone, Copy)]
struct Edge {
    axis: usize,
    at: f64,
    /// 1 if the inside lies above `at`, or -1.
    inwards: f64,
}

impl Edge {
    fn all([left, bottom, right, top]: [f64; 4]) -> [Self; 4] {
        let edges = [(0, left, 1.0), (1, bottom, 1.0), (0, right, -1.0), (1, top, -1.0)];
        edges.map(|(axis, at, inwards)| Self { axis, at, inwards })
    }

    fn keeps(self, point: [f64; 2]) -> bool {
        (point[self.axis] - self.at) * self.inwards >= 0.0
    }

    /// Where a side that has just one end inside meets the edge. Neighbours that share the side get the same point.
    fn crossing(self, from: [f64; 2], to: [f64; 2]) -> [f64; 2] {
        let (inner, outer) = if self.keeps(from) { (from, to) } else { (to, from) };
        let mut point = between(inner, outer, (self.at - inner[self.axis]) / (outer[self.axis] - inner[self.axis]));
        point[self.axis] = self.at;
        point
    }
}

fn between(from: [f64; 2], to: [f64; 2], share: f64) -> [f64; 2] {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

/// The part of a ring within `[xmin, ymin, xmax, ymax]`, by Sutherland and Hodgman's method. Pieces that the box parts
/// stay joined along its edge. The ring is closed, or else empty.
pub(super) fn ring_within(mut ring: Ring, frame: [f64; 4]) -> Result<Ring> {
    for edge in Edge::all(frame) {
        if ring.iter().all(|&vertex| edge.keeps(vertex)) {
            continue;
        }
        let mut kept = Vec::new();
        for (from, to) in sides(&ring) {
            if edge.keeps(from) {
                try_push(&mut kept, from)?;
            }
            if edge.keeps(from) != edge.keeps(to) {
                try_push(&mut kept, edge.crossing(from, to))?;
            }
        }
        ring = kept;
    }
    closed(ring)
}

/// The ring, with its first vertex at its end too.
pub(super) fn closed(mut ring: Ring) -> Result<Ring> {
    if let Some(&first) = ring.first().filter(|&first| Some(first) != ring.last()) {
        try_push(&mut ring, first)?;
    }
    Ok(ring)
}

/// The stretches of a line within `[xmin, ymin, xmax, ymax]`.
pub(super) fn line_within(line: Vec<[f64; 2]>, frame: [f64; 4]) -> Result<Vec<Vec<[f64; 2]>>> {
    let mut stretches = vec![line];
    for edge in Edge::all(frame) {
        if stretches.iter().flatten().all(|&vertex| edge.keeps(vertex)) {
            continue;
        }
        let mut kept = Vec::new();
        for line in stretches {
            let mut stretch = Vec::new();
            for (index, &vertex) in line.iter().enumerate() {
                let next = line.get(index + 1).filter(|&&next| edge.keeps(next) != edge.keeps(vertex));
                if edge.keeps(vertex) {
                    try_push(&mut stretch, vertex)?;
                }
                if let Some(&next) = next {
                    try_push(&mut stretch, edge.crossing(vertex, next))?;
                }
                if edge.keeps(vertex) && (next.is_some() || index + 1 == line.len()) {
                    try_push(&mut kept, std::mem::take(&mut stretch))?;
                }
            }
        }
        stretches = kept;
    }
    Ok(stretches)
}

/// The line, with each side that is `chosen` cut into equal pieces of at most `longest`.
pub(super) fn in_pieces(
    line: &[[f64; 2]],
    longest: f64,
    chosen: impl Fn([f64; 2], [f64; 2]) -> bool,
) -> Result<Vec<[f64; 2]>> {
    let mut vertices = Vec::new();
    for (index, &from) in line.iter().enumerate() {
        try_push(&mut vertices, from)?;
        let Some(&to) = line.get(index + 1) else { break };
        let squared = (to[0] - from[0]).powi(2) + (to[1] - from[1]).powi(2);
        if squared > longest * longest && chosen(from, to) {
            let pieces = (squared.sqrt() / longest).ceil().min(MOST_PIECES);
            for piece in 1..pieces as u32 {
                try_push(&mut vertices, between(from, to, f64::from(piece) / pieces))?;
            }
            Task::unnamed().advance(0)?;
        }
    }
    Ok(vertices)
}
