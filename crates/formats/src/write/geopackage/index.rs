//! A layer's spatial index.
//!
//! Filling SQLite's R-tree row by row takes far longer than writing the features. So the tree is packed here, a level
//! at a time from the leaves up, and written straight to the three tables in which SQLite keeps it. The leaves are
//! packed from a batch of features at a time, so that a layer of any size takes little memory.

use landbridge::{Task, try_collect, try_push};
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
/// How many leaves a batch fills.
const LEAVES_A_BATCH: usize = 1024;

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

/// The tree of a layer that is being written.
#[derive(Debug)]
pub(super) struct Index {
    layer: String,
    tree: String,
    node_bytes: usize,
    /// The features that are in no leaf yet, in the order of their IDs.
    waiting: Vec<Entry>,
    leaves: Vec<Entry>,
    last_id: i64,
    nodes: Rows,
    parents: Rows,
    leaf_of_each: Rows,
}

impl Index {
    pub fn new(database: &mut Database, layer: &str) -> Result<Self> {
        let tree = format!("rtree_{layer}_geom");
        let sql = format!("CREATE VIRTUAL TABLE {} USING rtree(id, minx, maxx, miny, maxy)", identifier(&tree));
        database.idle()?.execute(&sql, []).map_err(fault)?;
        // SQLite chose the size of a node when it made the empty root.
        let sql = format!("DELETE FROM {} RETURNING length(data)", identifier(&format!("{tree}_node")));
        let node_bytes = database.idle()?.query_row(&sql, [], |row| row.get::<_, u32>(0)).map_err(fault)? as usize;
        let [nodes, parents, leaf_of_each] =
            ["node", "parent", "rowid"].map(|part| Rows::new(&format!("{tree}_{part}"), 2));
        let (layer, waiting, leaves) = (layer.to_owned(), Vec::new(), Vec::new());
        Ok(Self { layer, tree, node_bytes, waiting, leaves, last_id: ROOT, nodes, parents, leaf_of_each })
    }

    pub fn add(&mut self, database: &mut Database, feature: Entry) -> Result<()> {
        if self.waiting.len() == LEAVES_A_BATCH * self.capacity() {
            self.pack_leaves(database, false)?;
        }
        Ok(try_push(&mut self.waiting, feature)?)
    }

    pub fn finish(mut self, database: &mut Database) -> Result<()> {
        let mut has_root = self.leaves.is_empty() && self.waiting.len() <= self.capacity();
        self.pack_leaves(database, has_root)?;
        let (mut level, mut depth) = (std::mem::take(&mut self.leaves), 0);
        while !has_root {
            (has_root, depth) = (level.len() <= self.capacity(), depth + 1);
            let above = self.pack(database, &mut level, has_root.then_some(depth))?;
            for (children, parent) in level.chunks(self.capacity()).zip(&above) {
                children
                    .iter()
                    .try_for_each(|child| self.parents.add(database, [child.id, parent.id].map(Value::Integer)))?;
            }
            level = above;
        }
        for rows in [&mut self.nodes, &mut self.parents, &mut self.leaf_of_each] {
            rows.flush(database)?;
        }
        let sql = "INSERT INTO gpkg_extensions VALUES
                   (?1, 'geom', 'gpkg_rtree_index', 'http://www.geopackage.org/spec120/#extension_rtree', 'write-only')";
        database.idle()?.execute(sql, [&self.layer]).map_err(fault)?;
        add_index_triggers(&*database.idle()?, &self.layer, &self.tree)
    }

    fn capacity(&self) -> usize {
        (self.node_bytes - NODE_HEADER) / ENTRY_BYTES
    }

    fn pack_leaves(&mut self, database: &mut Database, is_root: bool) -> Result<()> {
        let mut features = std::mem::take(&mut self.waiting);
        let leaves = self.pack(database, &mut features, is_root.then_some(0))?;
        let with_leaves = features.chunks(self.capacity()).zip(&leaves);
        let mut rows =
            try_collect(with_leaves.flat_map(|(own, leaf)| own.iter().map(|feature| [feature.id, leaf.id])))?;
        // SQLite appends far faster than it inserts.
        rows.sort_unstable_by_key(|&[feature, _]| feature);
        rows.into_iter().try_for_each(|row| self.leaf_of_each.add(database, row.map(Value::Integer)))?;
        leaves.into_iter().try_for_each(|leaf| Ok(try_push(&mut self.leaves, leaf)?))
    }

    /// Sorts entries into nodes, which it writes and returns. The root, which has the tree's depth, may be empty.
    fn pack(&mut self, database: &mut Database, entries: &mut [Entry], root_depth: Option<u16>) -> Result<Vec<Entry>> {
        let (capacity, task, mut above) = (self.capacity(), Task::unnamed(), Vec::new());
        tile(entries, capacity);
        for children in entries.chunks(capacity).chain(entries.is_empty().then_some(&[][..])) {
            task.advance(0)?;
            self.last_id += 1;
            let id = if root_depth.is_some() { ROOT } else { self.last_id };
            let bytes = node(root_depth.unwrap_or(0), children, self.node_bytes);
            self.nodes.add(database, [Value::Integer(id), Value::Blob(bytes)])?;
            try_push(&mut above, Entry::of_node(id, children))?;
        }
        Ok(above)
    }
}

/// Orders entries so that each run of `capacity` lies close together: in rows by y, and by x within a row. A batch is
/// often a thin band of the map, which has fewer rows.
fn tile(entries: &mut [Entry], capacity: usize) {
    let [width, height] = [0, 1].map(|axis| {
        let middles = entries.iter().map(|entry| f64::from(entry.low[axis] + entry.high[axis]));
        middles.clone().fold(f64::MIN, f64::max) - middles.fold(f64::MAX, f64::min)
    });
    let nodes = entries.len().div_ceil(capacity).max(1);
    let nodes_per_row = ((nodes as f64 * width / height).sqrt() as usize).clamp(1, nodes);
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
