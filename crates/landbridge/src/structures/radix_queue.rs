//! A priority queue for Dijkstra's algorithm.

const DIGIT_BITS: u32 = 6;
const LEVELS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;

/// A queue of cells whose keys never fall below the last key taken.
///
/// An entry waits at the level of the highest base-64 digit in which its key differs from that key,
/// and only ever moves down, so it is handled at most 11 times.
pub(crate) struct RadixQueue {
    buckets: Vec<Vec<(u64, u32)>>,
    occupied: [u64; LEVELS],
    last_key: u64,
}

impl RadixQueue {
    pub fn new() -> Self {
        Self { buckets: vec![Vec::new(); 64 * LEVELS], occupied: [0; LEVELS], last_key: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64, cell: u32) {
        let level = ((key ^ self.last_key) | 1).ilog2() / DIGIT_BITS;
        let digit = (key >> (level * DIGIT_BITS)) as usize % 64;
        self.occupied[level as usize] |= 1 << digit;
        self.buckets[64 * level as usize + digit].push((key, cell));
    }

    /// Replaces `batch` with all the entries of the least key, or returns false if there are none.
    pub fn pop_least(&mut self, batch: &mut Vec<(u64, u32)>) -> bool {
        while let Some(level) = self.occupied.iter().position(|&digits| digits != 0) {
            let digit = self.occupied[level].trailing_zeros() as usize;
            self.occupied[level] &= !(1 << digit);
            // The bucket is left without a buffer, or every bucket would come to keep one of the largest size.
            *batch = std::mem::take(&mut self.buckets[64 * level + digit]);
            self.last_key = batch.iter().map(|&(key, _)| key).min().expect("an occupied bucket has entries");
            if level == 0 || batch.len() == 1 {
                return true;
            }
            batch.iter().for_each(|&(key, cell)| self.push(key, cell));
        }
        false
    }
}
