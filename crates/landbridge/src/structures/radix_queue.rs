//! A priority queue for Dijkstra's algorithm.

use crate::progress::BATCH;
use crate::{Result, Task, try_extend, try_push};

const DIGIT_BITS: u32 = 6;
const LEVELS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;

/// A queue of cells whose keys never fall below the last key taken.
///
/// A cell waits at the level of the highest base-64 digit in which its key differs from that key,
/// and only ever moves down, so it is handled at most 11 times.
pub(crate) struct RadixQueue {
    buckets: Vec<Vec<u32>>,
    occupied: [u64; LEVELS],
    last_key: u64,
    keys: Vec<u64>,
}

impl RadixQueue {
    pub fn new() -> Self {
        Self { buckets: vec![Vec::new(); 64 * LEVELS], occupied: [0; LEVELS], last_key: 0, keys: Vec::new() }
    }

    /// Empties the queue, and lets keys start from 0 again.
    pub fn clear(&mut self) {
        for (level, digits) in self.occupied.iter_mut().enumerate() {
            for digit in crate::cells::bits::ones(std::mem::take(digits)) {
                self.buckets[64 * level + digit].clear();
            }
        }
        self.last_key = 0;
    }

    /// All its cells, in no order and some perhaps more than once.
    pub fn waiting(&self) -> impl Iterator<Item = u32> {
        self.buckets.iter().flatten().copied()
    }

    /// The key of the last batch.
    pub fn last_key(&self) -> u64 {
        self.last_key
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64, cell: u32) -> Result<()> {
        let level = ((key ^ self.last_key) | 1).ilog2() / DIGIT_BITS;
        let digit = (key >> (level * DIGIT_BITS)) as usize % 64;
        self.occupied[level as usize] |= 1 << digit;
        try_push(&mut self.buckets[64 * level as usize + digit], cell)
    }

    /// Replaces `batch` with cells of the least key, and perhaps some that were taken before, or returns false if
    /// there are none. The queue keeps no keys: `key_of` gives the last that a cell was pushed with.
    pub fn pop_least(&mut self, batch: &mut Vec<u32>, key_of: impl Fn(u32) -> u64) -> Result<bool> {
        while let Some(level) = self.occupied.iter().position(|&digits| digits != 0) {
            let digit = self.occupied[level].trailing_zeros();
            self.occupied[level] &= !(1 << digit);
            let bucket = &mut self.buckets[64 * level + digit as usize];
            batch.clear();
            // Only small buffers are used again, or every bucket would come to keep one of the largest size.
            batch.shrink_to(64);
            std::mem::swap(batch, bucket);

            let shift = level as u32 * DIGIT_BITS;
            let floor = (self.last_key >> shift & !63 | u64::from(digit)) << shift;
            if level == 0 {
                self.last_key = floor;
                return Ok(true);
            }
            let mut keys = std::mem::take(&mut self.keys);
            keys.clear();
            try_extend(&mut keys, batch.iter().map(|&cell| key_of(cell)))?;
            // A cell whose key has since fallen below this bucket has been taken.
            self.last_key = keys.iter().copied().filter(|&key| key >= floor).min().unwrap_or(floor);
            for (keys, cells) in keys.chunks(BATCH).zip(batch.chunks(BATCH)) {
                for (&key, &cell) in keys.iter().zip(cells) {
                    if key >= floor {
                        self.push(key, cell)?;
                    }
                }
                if keys.len() == BATCH {
                    Task::unnamed().advance(0)?;
                }
            }
            self.keys = keys;
        }
        Ok(false)
    }
}
