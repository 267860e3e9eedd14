//! Sorting by small integer keys.

use bytemuck::Zeroable;

use crate::execution::in_parallel;
use crate::kernels::reserved;
use crate::{Execution, Result, Task, try_extend, try_push, zeroed};

const MOST_BITS: u32 = 12;
/// Fewer items than this are compared.
const FEW_ITEMS: usize = 256;
/// Sorting an item is about as much work as so many cells.
const CELLS_AN_ITEM: usize = 8;
/// Buckets have about so many items if the keys are evenly spread, so even crowded ones stay in the cache.
const ITEMS_A_BUCKET: usize = 1024;

/// Sorts stably by `key`, in one linear pass for each 12 bits that the greatest key has.
pub(crate) fn radix_sort<T: Copy>(items: &mut Vec<T>, key: impl Fn(&T) -> u64) -> Result<()> {
    if items.len() < FEW_ITEMS {
        items.sort_by_key(key);
        return Ok(());
    }
    let bits = u64::BITS - items.iter().fold(0, |all, item| all | key(item)).leading_zeros();
    let mut spare = reserved(items.len())?;
    try_extend(&mut spare, items.iter().copied())?;
    if sort_low_bits([items, &mut spare], bits, &key)? {
        *items = spare;
    }
    Ok(())
}

/// The items of all parts, sorted stably by `key` on several threads. Only one pass, by the highest bits, leaves the cache.
pub(crate) fn sorted_from_parts<T: Copy + Zeroable + Send + Sync>(
    parts: &[&[T]],
    key: impl Fn(&T) -> u64 + Sync,
    execution: &Execution,
) -> Result<Vec<T>> {
    let len: usize = parts.iter().map(|part| part.len()).sum();
    let threads = execution.threads_for(len.saturating_mul(CELLS_AN_ITEM));
    let shares: Vec<&[&[T]]> = parts.chunks(parts.len().div_ceil(threads).max(1)).collect();
    let ends = in_parallel(shares.clone(), |share| {
        let keys = share.iter().copied().flatten().map(&key);
        keys.fold((u64::MAX, 0), |(least, greatest), key| (key.min(least), key.max(greatest)))
    });
    let least = ends.iter().map(|&(least, _)| least).min().unwrap_or(0);
    let span = ends.iter().map(|&(_, greatest)| greatest.saturating_sub(least)).max().unwrap_or(0);
    let high_bits = (len / execution.piece_len(ITEMS_A_BUCKET)).max(2).ilog2().min(MOST_BITS);
    let low_bits = (u64::BITS - span.leading_zeros()).saturating_sub(high_bits);
    let bucket_of = |item: &T| ((key(item) - least) >> low_bits) as usize;
    let counts = in_parallel(shares.clone(), |share| {
        let mut counts = vec![0; 1 << high_bits];
        share.iter().copied().flatten().for_each(|item| counts[bucket_of(item)] += 1);
        counts
    });

    let mut sorted = zeroed(len)?;
    let (mut rest, mut rooms) = (&mut sorted[..], Vec::from_iter(shares.iter().map(|_| Vec::new())));
    for bucket in 0..1 << high_bits {
        for (rooms, counts) in rooms.iter_mut().zip(&counts) {
            try_push(rooms, rest.split_off_mut(..counts[bucket]).expect("they were counted").iter_mut())?;
        }
    }
    let dealt = in_parallel(shares.into_iter().zip(rooms).collect(), |(share, mut rooms)| {
        share.iter().try_for_each(|part| {
            Task::unnamed().in_batches(part.len(), |batch| {
                part[batch].iter().for_each(|item| *rooms[bucket_of(item)].next().expect("it was counted") = *item);
            })
        })
    });
    dealt.into_iter().collect::<Result<()>>()?;

    let (mut rest, mut hands) = (&mut sorted[..], Vec::from_iter((0..threads).map(|_| Vec::new())));
    for bucket in 0..1 << high_bits {
        let items = rest.split_off_mut(..counts.iter().map(|counts| counts[bucket]).sum::<usize>());
        try_push(&mut hands[bucket % threads], items.expect("they were counted"))?;
    }
    let done = in_parallel(hands, |buckets| {
        let mut spare = Vec::new();
        buckets.into_iter().try_for_each(|items| sort_a_bucket(items, &mut spare, low_bits, &|item| key(item) - least))
    });
    done.into_iter().collect::<Result<()>>()?;
    Ok(sorted)
}

fn sort_a_bucket<T: Copy>(items: &mut [T], spare: &mut Vec<T>, bits: u32, key: &impl Fn(&T) -> u64) -> Result<()> {
    if items.len() < FEW_ITEMS {
        items.sort_by_key(key);
        return Ok(());
    }
    spare.clear();
    try_extend(spare, items.iter().copied())?;
    if sort_low_bits([items, spare], bits, key)? {
        items.copy_from_slice(spare);
    }
    Ok(())
}

/// Sorts the first of two lists of one length, and tells whether it ends up in the second.
fn sort_low_bits<T: Copy>(mut lists: [&mut [T]; 2], bits: u32, key: &impl Fn(&T) -> u64) -> Result<bool> {
    let passes = bits.div_ceil(MOST_BITS.min(lists[0].len().ilog2()));
    let task = Task::unnamed();
    for pass in 0..passes {
        let [items, sorted] = &mut lists;
        let digit_bits = bits.div_ceil(passes);
        let digit = move |item: &T| (key(item) >> (pass * digit_bits)) as usize & ((1 << digit_bits) - 1);
        let mut next = vec![0; 1 << digit_bits];
        task.in_batches(items.len(), |batch| {
            for item in &items[batch] {
                next[digit(item)] += 1;
            }
        })?;
        // Each digit's count becomes the place at which its items start.
        let mut start = 0;
        for entry in &mut next {
            let count = *entry;
            *entry = start;
            start += count;
        }
        task.in_batches(items.len(), |batch| {
            let (next, sorted) = (&mut next[..], &mut sorted[..]);
            for item in &items[batch] {
                let place = &mut next[digit(item)];
                sorted[*place] = *item;
                *place += 1;
            }
        })?;
        lists.reverse();
    }
    Ok(passes % 2 == 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_sorts_are_stable_for_keys_of_any_width() {
        for seed in 0..60 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let (shift, offset) = (rng.u32(..64), rng.u64(..) >> rng.u32(1..64));
            let key = |rng: &mut fastrand::Rng| (rng.u64(..) >> shift >> rng.u32(..3)).saturating_add(offset);
            let items: Vec<(u64, usize)> = (0..rng.usize(..6000)).map(|place| (key(&mut rng), place)).collect();
            let mut expected = items.clone();
            expected.sort_unstable();
            let parts: Vec<_> = items.chunks(rng.usize(1..3000)).collect();
            let execution = Execution { min_cells_per_thread: 1, ..Execution::with_threads(Some(rng.usize(1..4))) };
            assert_eq!(sorted_from_parts(&parts, |item| item.0, &execution).unwrap(), expected, "seed {seed}");
            let mut found = items.clone();
            radix_sort(&mut found, |item| item.0).unwrap();
            assert_eq!(found, expected, "seed {seed}");
        }
    }
}
