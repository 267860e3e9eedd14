//! Marking words of 64 cells, with a bit for each. The 64 words whose marks share a `u64` are a *group*.

use crate::cells::bits;

#[inline(always)]
pub(super) fn mark(marks: &mut [u64], word: usize) {
    marks[word / 64] |= 1 << (word % 64);
}

/// The words that one `group` of marks names. The marks are cleared.
#[inline(always)]
pub(super) fn take_marked(group: usize, marks: &mut u64) -> impl Iterator<Item = usize> + use<> {
    bits::ones(std::mem::take(marks)).map(move |bit| 64 * group + bit)
}

/// The two places in which the `bits` of one `place` lie once they are moved `ahead`, and the bits in each.
#[inline(always)]
fn moved(place: usize, bits: u64, ahead: isize) -> [(usize, u64); 2] {
    let (first, shift) = (place.wrapping_add_signed(ahead.div_euclid(64)), ahead.rem_euclid(64));
    // In two steps, as a shift by 64 would overflow.
    [(first, bits << shift), (first.wrapping_add(1), bits >> 1 >> (63 - shift))]
}

/// The words that hold some cells of one group, or their neighbours. These marks stay in registers until the group is done.
pub(super) struct Touched<const DIRECTIONS: usize> {
    /// How many cells ahead the neighbours lie.
    offsets: [isize; DIRECTIONS],
    own: u64,
    /// For each direction, the words that have a neighbour in the first of the two words that they reach, and in the second.
    reaching: [[u64; 2]; DIRECTIONS],
}

impl<const DIRECTIONS: usize> Touched<DIRECTIONS> {
    #[inline(always)]
    pub fn new(offsets: [isize; DIRECTIONS]) -> Self {
        Self { offsets, own: 0, reaching: [[0; 2]; DIRECTIONS] }
    }

    /// Notes some `own` cells of a word, and in each direction the neighbours of its `cells`.
    /// `visit` is given each word that those may lie in, and their bits there.
    #[inline(always)]
    pub fn note(&mut self, word: usize, own: u64, cells: [u64; DIRECTIONS], mut visit: impl FnMut(usize, u64)) {
        let mark_if_any = |cells: u64| u64::from(cells != 0) << (word % 64);
        self.own |= mark_if_any(own);
        for (direction, reaching) in self.reaching.iter_mut().enumerate() {
            let reached = moved(word, cells[direction], self.offsets[direction]);
            for side in 0..2 {
                reaching[side] |= mark_if_any(reached[side].1);
                visit(reached[side].0, reached[side].1);
            }
        }
    }

    #[inline(always)]
    pub fn mark_in(self, marks: &mut [u64], group: usize) {
        marks[group] |= self.own;
        for (reaching, offset) in self.reaching.into_iter().zip(self.offsets) {
            for (words_ahead, words) in (offset.div_euclid(64)..).zip(reaching) {
                for (group, words) in moved(group, words, words_ahead) {
                    // The group may not exist otherwise.
                    if words != 0 {
                        marks[group] |= words;
                    }
                }
            }
        }
    }
}
