//! Keeping few more offers than can be links.

use super::forest::Candidate;
use crate::lists::try_concat;
use crate::structures::{DisjointSets, long_sort};
use crate::{Execution, Result, Task, try_push};

type Offer = Candidate<[u32; 2]>;

/// The offers of all strips, shortest first.
pub(super) fn in_order(strips: Vec<Result<Vec<Offer>>>) -> Result<Vec<Offer>> {
    let _task = Task::begin("linking the sources", 0);
    // Which offers were kept depends on the strips, but the forest that this order picks from them does not.
    let mut offers = try_concat(strips)?;
    long_sort(&mut offers, |a, b| a.order().cmp(&b.order()))?;
    Ok(offers)
}

impl Offer {
    #[inline(always)]
    fn order(&self) -> u128 {
        u128::from(self.length.to_bits()) << 64 | u128::from(self.meeting[0]) << 32 | u128::from(self.meeting[1])
    }
}

/// The best offer for each pair of sources, as far as a small cache of recent pairs remembers it.
/// A forgotten pair only costs a second offer.
pub(super) struct BestOffers {
    pub offers: Vec<Offer>,
    recent: Vec<usize>,
    /// How many offers have been through [`Self::thin`].
    thinned: usize,
    batch_len: usize,
}

impl BestOffers {
    const SLOT_BITS: u32 = 12;
    /// So many offers are thinned at a time. They fit in the cache.
    const BATCH: usize = 1 << 15;

    pub fn new(execution: &Execution) -> Self {
        Self {
            offers: Vec::new(),
            recent: vec![0; 1 << Self::SLOT_BITS],
            thinned: 0,
            batch_len: execution.piece_len(Self::BATCH),
        }
    }

    #[inline(always)]
    pub fn offer(&mut self, offer: Offer) -> Result<()> {
        let pair = u64::from(offer.sources[0]) << 32 | u64::from(offer.sources[1]);
        let slot = &mut self.recent[(pair.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - Self::SLOT_BITS)) as usize];
        match self.offers.get_mut(*slot) {
            Some(known) if known.sources == offer.sources => {
                if offer.order() < known.order() {
                    *known = offer;
                }
            }
            _ => {
                *slot = self.offers.len();
                try_push(&mut self.offers, offer)?;
                if self.offers.len() - self.thinned == self.batch_len {
                    self.thin()?;
                }
            }
        }
        Ok(())
    }

    /// Drops each of the latest offers that is the longest on a ring of them, since no spanning forest has that.
    #[cold]
    fn thin(&mut self) -> Result<()> {
        let latest = &mut self.offers[self.thinned..];
        let least = latest.iter().map(|offer| offer.sources[0]).min().unwrap_or(0);
        let span = latest.iter().map(|offer| offer.sources[1] - least).max().unwrap_or(0) as usize;
        let mut kept = latest.len();
        // Patches are numbered in scan order, so those of a few rows have near numbers.
        if span < 16 * self.batch_len {
            latest.sort_unstable_by_key(Offer::order);
            let mut groups = DisjointSets::new(span + 1)?;
            kept = 0;
            for place in 0..latest.len() {
                let offer = latest[place];
                latest[kept] = offer;
                kept += usize::from(groups.unite(offer.sources[0] - least, offer.sources[1] - least));
            }
        }
        self.thinned += kept;
        self.offers.truncate(self.thinned);
        Ok(())
    }
}
