//! What each instruction set must supply.

/// For each byte, the positions of its set bits.
pub(super) static SET_BITS: [[u32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (byte, bit) = (entry / 8, entry % 8);
        table[byte][(byte & ((1 << bit) - 1)).count_ones() as usize] = bit as u32;
        entry += 1;
    }
    table
};

/// The few operations that the compiler does not vectorise by itself.
pub(crate) trait Simd: Copy {
    /// Packs 64 bytes, each 0 or 255, into one bit each, the first in the lowest bit.
    fn pack(self, flags: &[u8; 64]) -> u64;

    /// Writes 64 labels. A cell whose `on` bit is clear gets 0, and any other `runs[n]`,
    /// where `n` counts the bits of `starts` up to and including its own.
    fn paint(self, starts: u64, on: u64, runs: &RunWindow, out: &mut [u32; 64]);

    /// Writes a label for each bit of `deciders`, in order, to the front of `out`, and anything after them.
    /// A bit that is also in `word.fresh` gets the next of the `fresh` labels;
    /// any other gets what [`Simd::paint`] would give its cell from `starts` and `runs`.
    fn inherit(self, word: RunWord, runs: &RunWindow, fresh: Fresh, out: &mut RunWindow);

    /// [`list_few`](crate::cells::bits::list_few), in the same time however many bits are set.
    #[inline(always)]
    fn list(self, word: u64, first: usize, room: &mut [u32; 64]) -> usize {
        let mut listed = 0;
        for (group, byte) in word.to_le_bytes().into_iter().enumerate() {
            // Read before anything is written, the eight are moved as one vector.
            let mut positions = SET_BITS[usize::from(byte)];
            for position in &mut positions {
                *position += (first + 8 * group) as u32;
            }
            room[listed..][..8].copy_from_slice(&positions);
            listed += byte.count_ones() as usize;
        }
        listed
    }
}

/// The labels for runs that inherit none.
#[derive(Clone, Copy)]
pub(crate) enum Fresh<'a> {
    /// The numbers after this one.
    After(u32),
    /// These, from index 1.
    Among(&'a RunWindow),
}

/// The bits that label the runs of 64 cells from the row above.
#[derive(Clone, Copy)]
pub(crate) struct RunWord {
    pub deciders: u64,
    pub fresh: u64,
    pub starts: u64,
}

/// The run that is open on entry, 64 more, and room for a whole vector load at the last.
pub(crate) const RUN_WINDOW: usize = 73;
pub(crate) type RunWindow = [u32; RUN_WINDOW];
