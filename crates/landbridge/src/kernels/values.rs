//! Loops over a row of values that the compiler vectorises by itself.

use crate::cells::Element;

#[inline(always)]
pub(crate) fn convert<T: Copy, U>(values: &[T], out: &mut [U], conversion: impl Fn(T) -> U) {
    for (converted, &value) in out.iter_mut().zip(values) {
        *converted = conversion(value);
    }
}

/// Widens the two ends `known` to hold each value from `least` to `greatest`.
#[inline(always)]
pub(crate) fn extremes<T: Element>(values: &[T], known: [T; 2], [least, greatest]: [T; 2]) -> [T; 2] {
    const LANES: usize = 32;
    let (mut lows, mut highs) = ([known[0]; LANES], [known[1]; LANES]);
    let (groups, rest) = values.as_chunks::<LANES>();
    let mut last_group = [known[0]; LANES];
    last_group[..rest.len()].copy_from_slice(rest);
    for group in groups.iter().chain([&last_group]) {
        for lane in 0..LANES {
            let value = if (least <= group[lane]) & (group[lane] <= greatest) { group[lane] } else { known[0] };
            lows[lane] = if value < lows[lane] { value } else { lows[lane] };
            highs[lane] = if value > highs[lane] { value } else { highs[lane] };
        }
    }
    let low = lows.into_iter().fold(known[0], |low, other| if other < low { other } else { low });
    [low, highs.into_iter().fold(known[1], |high, other| if other > high { other } else { high })]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn extremes_are_found_at_any_place_and_only_among_the_valid() {
        for seed in 0..500 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let values: Vec<i16> = (0..rng.usize(..150)).map(|_| rng.i16(-999..999)).collect();
            let (known, among) = (rng.i16(-999..999), [rng.i16(-999..0), rng.i16(0..999)]);
            let counted = values.iter().copied().filter(|value| (among[0]..=among[1]).contains(value));
            let expected = [counted.clone().fold(known, i16::min), counted.fold(known + 5, i16::max)];
            assert_eq!(extremes(&values, [known, known + 5], among), expected, "seed {seed}");
        }
    }
}
