//! Deflating a tile of region numbers.
//!
//! A general packer searches for repeated bytes. Here it is known where they are: nearly every cell repeats the one to
//! its left, above it or above and to its right, and a new number differs from the last new one only in its lowest byte.
//!
//! Packing is over half the work of labelling a GeoTIFF, which is why no library does it. For the labels of 8192² cells
//! of land cover this writes 25.0 MB. libdeflate at its fastest takes at least 1.5 times as long for 26.2 MB; zlib-rs
//! takes 1.3 times as long for 42.0 MB, or 2.2 times for 31.7 MB.

use super::block::{FURTHEST_COPY, LONGEST_COPY, Token, zlib_stream};

/// How many bits one unaligned word is sure to hold.
const WINDOW: usize = 56;
const SLOT_BITS: u32 = 12;
const MOST_TILE_CELLS: usize = 1 << 16;

/// A bit for each cell of a tile, and then a word of none.
type Marks = [u8; MOST_TILE_CELLS / 8 + 16];

/// Packs tiles of `COLS` columns, whose cells have `SIZE` bytes in little-endian order. It keeps its room between them.
pub(crate) struct NumberPacker<const SIZE: usize, const COLS: usize> {
    /// For each of [`Self::BACKS`], a bit for each cell that equals the one so many places before it.
    alike: Box<[Marks; 3]>,
    /// By a hash of its number, the last cell that could be copied from neither.
    seen: Vec<u32>,
    tokens: Vec<Token>,
}

impl<const SIZE: usize, const COLS: usize> NumberPacker<SIZE, COLS> {
    /// The neighbours that a cell is compared with. Of equally long copies the last is taken, as the cheapest.
    const BACKS: [usize; 3] = [COLS - 1, COLS, 1];
    const LEFT: usize = 2;
    const MOST_CELLS: usize = if LONGEST_COPY / SIZE < WINDOW { LONGEST_COPY / SIZE } else { WINDOW };

    pub fn new() -> Self {
        Self { alike: Box::new([[0; _]; 3]), seen: vec![0; 1 << SLOT_BITS], tokens: Vec::new() }
    }

    /// A zlib stream of one or more whole rows, and of at most 2¹⁶ cells.
    pub fn pack(&mut self, tile: &[u8]) -> Vec<u8> {
        let cells: &[[u8; SIZE]] = tile.as_chunks().0;
        for (back, alike) in Self::BACKS.into_iter().zip(&mut *self.alike) {
            mark_repeats(cells, back, alike);
        }
        self.seen.fill(0);
        self.tokens.clear();
        self.tokens.extend(cells[0].map(Token::literal));
        let empty_copies = Self::BACKS.map(|back| Token::copy(0, back * SIZE));
        let mut last_new = 0;
        let mut at = 1;
        while at < cells.len() {
            let (len, way) = self.longest_copy(at);
            if cells[at] == [0; SIZE]
                && cells[at - 1] != [0; SIZE]
                && len <= 1 + Self::repeats(&self.alike[Self::LEFT], at + 1)
            {
                at += self.spell_zeros(at);
            } else if len == 0 {
                at += self.spell(cells, at, &mut last_new);
            } else if (len, way) == (Self::MOST_CELLS, Self::LEFT) {
                at += self.copy_long_run(at);
            } else {
                self.tokens.push(empty_copies[way].longer_by(len * SIZE));
                at += len;
            }
        }
        zlib_stream(&self.tokens, tile)
    }

    /// How many cells can be copied from a neighbour, and which neighbour that is.
    #[inline(always)]
    fn longest_copy(&self, at: usize) -> (usize, usize) {
        let offer = |way: usize| Self::first_unlike(&self.alike[way], at) << 2 | way as u64;
        let best = offer(0).max(offer(1)).max(offer(2));
        ((best >> 2).trailing_zeros() as usize, best as usize % 4)
    }

    /// How many marks in a row are set, as far as one copy can go.
    #[inline(always)]
    fn repeats(marks: &Marks, at: usize) -> usize {
        Self::first_unlike(marks, at).trailing_zeros() as usize
    }

    /// The bit of the first cell from `at` on that has no mark, or that one copy cannot reach.
    #[inline(always)]
    fn first_unlike(marks: &Marks, at: usize) -> u64 {
        let word =
            u64::from_le_bytes(*marks[at.min(MOST_TILE_CELLS) / 8..].first_chunk().expect("the marks are padded"));
        let unlike = !(word >> (at % 8)) | 1 << Self::MOST_CELLS;
        unlike & unlike.wrapping_neg()
    }

    /// Copies a cell from further back if it can, and else gives it by its bytes. Returns how many cells that took.
    #[inline(always)]
    fn spell(&mut self, cells: &[[u8; SIZE]], at: usize, last_new: &mut usize) -> usize {
        let cell = cells[at];
        let low_bytes = u32::from_le_bytes(*cell.first_chunk().expect("a cell has at least 4 bytes"));
        let slot = &mut self.seen[(low_bytes.wrapping_mul(0x9E37_79B1) >> (32 - SLOT_BITS)) as usize];
        let earlier = std::mem::replace(slot, at as u32) as usize;
        let is_near = |earlier: usize| (at - earlier) * SIZE <= FURTHEST_COPY;
        // How many cells a copy takes in, if it starts with that one.
        let reach = |earlier: usize| {
            let pairs = cells[at + 1..].iter().zip(&cells[earlier + 1..]).take(Self::MOST_CELLS - 1);
            1 + pairs.take_while(|(one, other)| one == other).count()
        };
        if cells[earlier] == cell && is_near(earlier) {
            let len = reach(earlier);
            self.tokens.push(Token::copy(len * SIZE, (at - earlier) * SIZE));
            return len;
        }
        let mut earlier = std::mem::replace(last_new, at);
        if cells[at - 1][1..] == cell[1..] {
            earlier = at - 1;
        }
        if cells[earlier][1..] == cell[1..] && is_near(earlier) {
            let len = reach(earlier);
            self.tokens.extend([Token::literal(cell[0]), Token::copy(len * SIZE - 1, (at - earlier) * SIZE)]);
            return len;
        }
        self.tokens.extend(cell.map(Token::literal));
        1
    }

    /// Gives a run of background by its first byte, which is shorter than a copy from anywhere.
    #[inline(always)]
    fn spell_zeros(&mut self, at: usize) -> usize {
        let len = (1 + Self::repeats(&self.alike[Self::LEFT], at + 1)).min(Self::MOST_CELLS);
        self.tokens.extend([Token::literal(0), Token::repeat(len * SIZE - 1)]);
        len
    }

    /// Copies a long run of one number. The longest copy has a code of its own, though it ends within a cell.
    #[cold]
    fn copy_long_run(&mut self, at: usize) -> usize {
        let mut len = 0;
        while let more @ 1.. = Self::repeats(&self.alike[Self::LEFT], at + len) {
            len += more;
        }
        let mut bytes_left = len * SIZE;
        while bytes_left > 0 {
            // No copy may be shorter than 3 bytes.
            let bytes = if bytes_left <= LONGEST_COPY { bytes_left } else { LONGEST_COPY.min(bytes_left - 3) };
            self.tokens.push(Token::copy(bytes, SIZE));
            bytes_left -= bytes;
        }
        len
    }
}

/// Marks each cell that equals the one `back` places before it.
fn mark_repeats<const SIZE: usize>(cells: &[[u8; SIZE]], back: usize, marks: &mut Marks) {
    const GROUP: usize = 64;
    let (groups, words) = (cells.as_chunks::<GROUP>().0, marks.as_chunks_mut::<8>().0);
    for (group, own) in groups.iter().enumerate() {
        let start = group * GROUP;
        let mut flags = [0; GROUP];
        match start.checked_sub(back).and_then(|from| cells[from..].first_chunk::<GROUP>()) {
            Some(others) => {
                for lane in 0..GROUP {
                    flags[lane] = u8::from(own[lane] == others[lane]);
                }
            }
            None => {
                for lane in back - start..GROUP {
                    flags[lane] = u8::from(own[lane] == cells[start + lane - back]);
                }
            }
        }
        for (mark, eight) in words[group].iter_mut().zip(flags.as_chunks().0) {
            // The product moves the bit of each of eight bytes to its own place in the top byte.
            *mark = (u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        }
    }
    words[groups.len()] = [0; 8];
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    fn round_trip<const SIZE: usize>() {
        let mut packer = NumberPacker::<SIZE, 256>::new();
        for seed in 0..300 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let [left, above, earlier, next] = [(); 4].map(|()| [0.0, 0.5, 0.9, 0.999, 1.0][rng.usize(..5)]);
            let mut latest = rng.u64(..) >> rng.u32(..64);
            let mut numbers = vec![latest];
            let rows = [1, 2, 16, 80][rng.usize(..4)];
            for at in 1..256 * rows {
                numbers.push(match () {
                    () if rng.f64() < left => numbers[at - 1],
                    () if rng.f64() < above => numbers[at.saturating_sub(256)],
                    () if rng.f64() < earlier / 2.0 => numbers[rng.usize(..at)],
                    () => {
                        latest = if rng.f64() < next { latest.wrapping_add(1) } else { rng.u64(..) };
                        latest
                    }
                });
            }
            let tile: Vec<u8> = numbers.iter().flat_map(|number| number.to_le_bytes().into_iter().take(SIZE)).collect();
            let mut unpacked = Vec::new();
            flate2::read::ZlibDecoder::new(&packer.pack(&tile)[..]).read_to_end(&mut unpacked).unwrap();
            assert!(unpacked == tile, "seed {seed}");
        }
    }

    #[test]
    fn another_decoder_reads_back_any_numbers() {
        round_trip::<4>();
        round_trip::<8>();
    }
}
