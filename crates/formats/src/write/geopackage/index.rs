//! A layer's spatial index.
//!
//! Filling SQLite's R-tree row by row takes far longer than writing the features. So the tree is packed here, a level
//! at a time from the leaves up, and written straight to the three tables in which SQLite keeps it.

use landbridge::{Task, try_filled, try_push};
use rusqlite::types::Value;

use super::database::Database;
use super::rows::Rows;
use crate::Result;
use crate::output::add_index_triggers;
use crate::sqlite::{fault, identifier};

const ROOT: i64 = 1;
/// A node starts with the tree's depth, if it is the root, and its number of entries.
const NODE_HEADER: usize = 4;
const ENTRY_BYTES: usize = 24;

/// A feature or a node, and the box around it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    id: i64,
    low: [f32; 2],
    high: [f32; 2],
}

impl Entry {
    /// The tree has floats of single precision, so the bounds are rounded outwards.
    pub fn around(id: i64, [left, bottom, right, top]: [f64; 4]) -> Self {
        let down = |exact: f64| if f64::from(exact as f32) > exact { (exact as f32).next_down() } else { exact as f32 };
        let up = |exact: f64| -down(-exact);
        Self { id, low: [left, bottom].map(down), high: [right, top].map(up) }
    }

    fn of_node(id: i64, children: &[Self]) -> Self {
        let low = [0, 1].map(|axis| children.iter().map(|child| child.low[axis]).fold(f32::INFINITY, f32::min));
        let high = [0, 1].map(|axis| children.iter().map(|child| child.high[axis]).fold(f32::NEG_INFINITY, f32::max));
        Self { id, low, high }
    }

    /// Twice the middle of the box, as an integer that sorts as the float does.
    fn order(&self, axis: usize) -> i32 {
        let bits = (self.low[axis] + self.high[axis]).to_bits().cast_signed();
        if bits < 0 { bits ^ i32::MAX } else { bits }
    }
}

/// Indexes the features of `layer`, which are in the order of their IDs.
pub(super) fn create(database: &mut Database, layer: &str, entries: Vec<Entry>) -> Result<()> {
    let tree = format!("rtree_{layer}_geom");
    let sql = format!("CREATE VIRTUAL TABLE {} USING rtree(id, minx, maxx, miny, maxy)", identifier(&tree));
    database.idle()?.execute(&sql, []).map_err(fault)?;
    if !entries.is_empty() {
        fill(database, &tree, entries)?;
    }
    let sql = "INSERT INTO gpkg_extensions VALUES
               (?1, 'geom', 'gpkg_rtree_index', 'http://www.geopackage.org/spec120/#extension_rtree', 'write-only')";
    database.idle()?.execute(sql, [layer]).map_err(fault)?;
    add_index_triggers(&*database.idle()?, layer, &tree)
}

fn fill(database: &mut Database, tree: &str, mut level: Vec<Entry>) -> Result<()> {
    let node_table = format!("{tree}_node");
    // SQLite chose the size of a node when it made the empty root.
    let sql = format!("DELETE FROM {} RETURNING length(data)", identifier(&node_table));
    let node_bytes = database.idle()?.query_row(&sql, [], |row| row.get::<_, u32>(0)).map_err(fault)? as usize;
    let capacity = (node_bytes - NODE_HEADER) / ENTRY_BYTES;

    let task = Task::unnamed();
    let mut nodes = Rows::new(&node_table, 2);
    let mut parents = Rows::new(&format!("{tree}_parent"), 2);
    let mut leaf_of = try_filled(0, level.last().map_or(0, |last| last.id as usize + 1))?;
    let mut last_id = ROOT;
    for depth in 0.. {
        let is_root = level.len() <= capacity;
        tile(&mut level, capacity);
        let mut above = Vec::new();
        for children in level.chunks(capacity) {
            task.advance(0)?;
            last_id += 1;
            let id = if is_root { ROOT } else { last_id };
            let bytes = node(if is_root { depth } else { 0 }, children, node_bytes);
            nodes.add(database, [Value::Integer(id), Value::Blob(bytes)])?;
            for child in children {
                match depth {
                    0 => leaf_of[child.id as usize] = id,
                    _ => parents.add(database, [child.id, id].map(Value::Integer))?,
                }
            }
            try_push(&mut above, Entry::of_node(id, children))?;
        }
        if is_root {
            break;
        }
        level = above;
    }
    nodes.flush(database)?;
    parents.flush(database)?;

    let mut leaves = Rows::new(&format!("{tree}_rowid"), 2);
    let mut pace = task.pace();
    for (feature, leaf) in (0..).zip(leaf_of).filter(|&(_, leaf)| leaf != 0) {
        pace.advance(1)?;
        leaves.add(database, [feature, leaf].map(Value::Integer))?;
    }
    leaves.flush(database)
}

/// Orders entries so that each run of `capacity` lies close together: in rows by y, and by x within a row.
fn tile(entries: &mut [Entry], capacity: usize) {
    let nodes_per_row = entries.len().div_ceil(capacity).isqrt().max(1);
    entries.sort_unstable_by_key(|entry| (entry.order(1), entry.id));
    for row in entries.chunks_mut(nodes_per_row * capacity) {
        row.sort_unstable_by_key(|entry| (entry.order(0), entry.id));
    }
}

fn node(depth: u16, children: &[Entry], size: usize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(size);
    bytes.extend(depth.to_be_bytes());
    bytes.extend((children.len() as u16).to_be_bytes());
    for Entry { id, low, high } in children {
        bytes.extend(id.to_be_bytes());
        bytes.extend([low[0], high[0], low[1], high[1]].map(f32::to_be_bytes).as_flattened());
    }
    bytes.resize(size, 0);
    bytes
}
