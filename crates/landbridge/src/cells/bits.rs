//! Rows of bits: cell `i` is bit `i % 64` of word `i / 64`, and the bits past the last cell are clear.

/// The words in a row of this many cells.
pub(crate) fn words(cells: usize) -> usize {
    cells.div_ceil(64)
}

#[inline]
pub(crate) fn get(row: &[u64], cell: usize) -> bool {
    row[cell / 64] >> (cell % 64) & 1 == 1
}

/// Sets the bits of all `cells` cells.
pub(crate) fn fill_first(row: &mut [u64], cells: usize) {
    row.fill(u64::MAX);
    if let Some(last) = row.last_mut() {
        *last >>= cells.wrapping_neg() % 64;
    }
}

/// How many bits of a row are set.
pub(crate) fn count(row: &[u64]) -> usize {
    row.iter().map(|word| word.count_ones() as usize).sum()
}

/// How many bits of a word are set, up to and including `bit`.
#[inline(always)]
pub(crate) fn count_through(word: u64, bit: usize) -> usize {
    (word << (63 - bit)).count_ones() as usize
}

/// The positions of the set bits of a word, lowest first.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// The positions of the set bits of a row, lowest first.
#[inline(always)]
pub(crate) fn each_set(row: &[u64]) -> impl Iterator<Item = usize> {
    row.iter().enumerate().flat_map(|(index, &word)| ones(word).map(move |bit| 64 * index + bit))
}

#[inline(always)]
pub(crate) fn for_each_set(row: &[u64], mut visit: impl FnMut(usize)) {
    for (index, &word) in row.iter().enumerate() {
        for bit in ones(word) {
            visit(64 * index + bit);
        }
    }
}

#[inline(always)]
pub(crate) fn for_each_clear(row: &[u64], cells: usize, mut visit: impl FnMut(usize)) {
    for (index, &word) in row.iter().enumerate() {
        for bit in ones(!word) {
            let cell = 64 * index + bit;
            if cell >= cells {
                break;
            }
            visit(cell);
        }
    }
}

/// The stretches of set bits.
#[inline(always)]
pub(crate) fn stretches(row: &[u64]) -> impl Iterator<Item = std::ops::Range<usize>> {
    let mut before = 0;
    // A last empty word ends a stretch that reaches the end of the row.
    let mut edges = row.iter().chain(&[0]).enumerate().flat_map(move |(index, &word)| {
        ones(word ^ (word << 1 | std::mem::replace(&mut before, word >> 63))).map(move |bit| 64 * index + bit)
    });
    std::iter::from_fn(move || Some(edges.next()?..edges.next()?))
}

/// A bit for each of up to 64 words that is not 0. Walking these skips the others without a branch for each.
#[inline(always)]
fn in_use(words: &[u64]) -> u64 {
    words.iter().enumerate().fold(0, |used, (index, &word)| used | u64::from(word != 0) << index)
}

/// The positions of the set bits, listed in `room`, which must have 64 places more than there are cells.
#[inline(always)]
pub(crate) fn list_set<'a>(row: &[u64], room: &'a mut [u32]) -> &'a [u32] {
    let mut listed = 0;
    let groups = row.chunks(64).enumerate();
    let words_in_use = groups.flat_map(|(group, words)| ones(in_use(words)).map(move |bit| 64 * group + bit));
    for index in words_in_use {
        listed += list_few(row[index], 64 * index, &mut room[listed..]);
    }
    &room[..listed]
}

/// Lists the positions of the set bits of a word, which starts at `first`, and tells how many they are.
/// `room` must have 64 places, in which anything may follow them.
#[inline(always)]
pub(crate) fn list_few(word: u64, first: usize, room: &mut [u32]) -> usize {
    let mut rest = word;
    let mut place = 0;
    // Four at a time, needed or not, so that the length of the loop is easy to predict.
    loop {
        for position in &mut room[place..][..4] {
            *position = first as u32 + rest.trailing_zeros();
            rest &= rest.wrapping_sub(1);
        }
        place += 4;
        if rest == 0 {
            return word.count_ones() as usize;
        }
    }
}
