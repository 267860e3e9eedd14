//! Sources that stand on the same cells, such as two sites in one.

use crate::{Result, try_copy, try_filled, try_push};

/// Of the sources on the same cells, the lowest-numbered *leads*: grids hold its number.
#[derive(Clone, Debug, Default)]
pub(crate) struct Twins {
    /// Each source that does not lead, after its leader.
    pairs: Vec<[u32; 2]>,
    /// By source, the next on the same cells or 0. It is empty if there are no pairs.
    next: Vec<u32>,
}

impl Twins {
    /// `leaders[s - 1]` leads source `s`.
    pub fn new(leaders: &[u32]) -> Result<Self> {
        let mut twins = Self::default();
        for (source, &leader) in (1..).zip(leaders).filter(|&(source, &leader)| source != leader) {
            try_push(&mut twins.pairs, [leader, source])?;
        }
        if !twins.pairs.is_empty() {
            twins.next = try_filled(0, leaders.len() + 1)?;
            for &[leader, source] in twins.pairs.iter().rev() {
                twins.next[source as usize] = std::mem::replace(&mut twins.next[leader as usize], source);
            }
        }
        Ok(twins)
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { pairs: try_copy(&self.pairs)?, next: try_copy(&self.next)? })
    }

    pub fn pairs(&self) -> &[[u32; 2]] {
        &self.pairs
    }

    /// A source and the later ones on its cells, in order.
    #[inline(always)]
    pub fn from(&self, source: u32) -> impl Iterator<Item = u32> + Clone {
        std::iter::successors(Some(source), |&source| self.next.get(source as usize).copied().filter(|&next| next != 0))
    }
}
