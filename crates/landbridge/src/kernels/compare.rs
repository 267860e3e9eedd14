//! Comparing rows of values into rows of bits.

use super::Simd;
use crate::cells::Element;

/// Sets the bit of each value from `low` to `high`, and with `keep` leaves the other bits as they are.
#[inline(always)]
pub(crate) fn mark_within<T: Element>(simd: impl Simd, values: &[T], low: T, high: T, keep: bool, out: &mut [u64]) {
    let kept = if keep { u64::MAX } else { 0 };
    for_words(
        simd,
        values,
        values,
        out,
        |value, _| (low <= value) & (value <= high),
        |word, bits| *word = *word & kept | bits,
    );
}

/// Writes bit `i` as whether `a[i]` and `b[i]` differ by an amount within the limits. The bits past them are cleared.
#[inline(always)]
pub(crate) fn compare_pairs<T: Element>(simd: impl Simd, a: &[T], b: &[T], limits: (T::Gap, T::Gap), out: &mut [u64]) {
    let (least, most) = limits;
    let store = |word: &mut u64, bits| *word = bits;
    if most == T::default().gap(T::default()) {
        for_words(simd, a, b, out, |a, b| a == b, store);
    } else {
        for_words(simd, a, b, out, |a, b| (least <= a.gap(b)) & (a.gap(b) <= most), store);
    }
    out[a.len().div_ceil(64)..].fill(0);
}

#[inline(always)]
fn for_words<T: Element>(
    simd: impl Simd,
    a: &[T],
    b: &[T],
    out: &mut [u64],
    test: impl Fn(T, T) -> bool + Copy,
    store: impl Fn(&mut u64, u64),
) {
    let (a_words, a_tail) = a.as_chunks();
    let (b_words, b_tail) = b.as_chunks();
    for ((a, b), word) in a_words.iter().zip(b_words).zip(&mut *out) {
        store(word, test_word(simd, a, b, test));
    }
    if a_tail.is_empty() {
        return;
    }
    let bits = match a.last_chunk().zip(b.last_chunk()) {
        Some((a, b)) => test_word(simd, a, b, test) >> (64 - a_tail.len()),
        None => test_short(simd, a_tail, b_tail, test),
    };
    store(&mut out[a_words.len()], bits);
}

/// A bit for each of 64 pairs that passes `test`.
#[inline(always)]
pub(crate) fn test_word<T: Copy>(simd: impl Simd, a: &[T; 64], b: &[T; 64], test: impl Fn(T, T) -> bool) -> u64 {
    let mut flags = [0; 64];
    for lane in 0..64 {
        flags[lane] = u8::from(test(a[lane], b[lane])).wrapping_neg();
    }
    simd.pack(&flags)
}

/// [`test_word`] for fewer than 64 pairs, in overlapping groups of 16 where there are that many.
#[inline(always)]
fn test_short<T: Copy>(simd: impl Simd, a: &[T], b: &[T], test: impl Fn(T, T) -> bool) -> u64 {
    let Some(last_group) = a.len().checked_sub(16) else {
        let mut bits = 0;
        for (bit, (&a, &b)) in a.iter().zip(b).enumerate() {
            bits |= u64::from(test(a, b)) << bit;
        }
        return bits;
    };
    let mut flags = [0; 64];
    for first in [0, 16, 32, 48] {
        let first = last_group.min(first);
        let (a, b) = (&a[first..][..16], &b[first..][..16]);
        let group: [u8; 16] = std::array::from_fn(|lane| u8::from(test(a[lane], b[lane])).wrapping_neg());
        flags[first..][..16].copy_from_slice(&group);
    }
    simd.pack(&flags)
}
