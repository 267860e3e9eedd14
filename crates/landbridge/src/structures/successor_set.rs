//! An ordered set of small integers.

/// A set of the integers below some bound, as a tree of 64-bit words: each bit above the leaves marks a word in use.
pub(crate) struct SuccessorSet {
    levels: Vec<Vec<u64>>,
}

impl SuccessorSet {
    pub fn new(bound: usize) -> Self {
        let sizes = std::iter::successors(Some(bound / 64 + 1), |&words| (words > 1).then_some(words / 64 + 1));
        Self { levels: sizes.map(|words| vec![0; words]).collect() }
    }

    #[inline]
    pub fn insert(&mut self, mut member: usize) {
        for level in &mut self.levels {
            level[member / 64] |= 1 << (member % 64);
            member /= 64;
        }
    }

    #[inline]
    pub fn remove(&mut self, mut member: usize) {
        for level in &mut self.levels {
            level[member / 64] &= !(1 << (member % 64));
            member /= 64;
            if level[member] != 0 {
                break;
            }
        }
    }

    /// The least member that is at least `from`, which must not be above the bound.
    #[inline]
    pub fn successor(&self, mut from: usize) -> Option<usize> {
        for (height, level) in self.levels.iter().enumerate() {
            let later = level[from / 64] >> (from % 64);
            if later != 0 {
                let found = from + later.trailing_zeros() as usize;
                let descend = |word: usize, level: &Vec<u64>| 64 * word + level[word].trailing_zeros() as usize;
                return Some(self.levels[..height].iter().rev().fold(found, descend));
            }
            from = from / 64 + 1;
        }
        None
    }
}
