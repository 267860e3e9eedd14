//! Lists that grow with the input. Where `Vec` would abort the process, these fail with [`Error::OutOfMemory`].
//!
//! Filling a very long list takes a while, so that can also fail with [`Error::Cancelled`].

#[cfg(doc)]
use crate::Error;
use crate::kernels::{expect_headroom, no_room_for};
use crate::{Result, Task};

/// How many items are written between two looks for a cancellation.
const PIECE: usize = 1 << 22;

/// Makes room for `more` items, and for later ones as [`Vec::reserve`] does.
///
/// # Errors
/// [`Error::OutOfMemory`].
#[inline(always)]
pub fn try_reserve<T>(list: &mut Vec<T>, more: usize) -> Result<()> {
    if list.capacity() - list.len() < more {
        grow(list, more).map_err(no_room_for::<T>)?;
    }
    Ok(())
}

/// Fails with the number of items that did not fit, which is cheaper for a hot loop to pass on than an [`Error`].
#[cold]
#[inline(never)]
fn grow<T>(list: &mut Vec<T>, more: usize) -> std::result::Result<(), usize> {
    if list.try_reserve(more).is_err() || expect_headroom(list.capacity() * size_of::<T>()).is_err() {
        return Err(more.max(list.len()));
    }
    Ok(())
}

/// Appends an item.
///
/// # Errors
/// [`Error::OutOfMemory`].
#[inline(always)]
pub fn try_push<T>(list: &mut Vec<T>, item: T) -> Result<()> {
    // With a push in each branch, the compiler drops the usual one's own test for room.
    if list.len() != list.capacity() {
        list.push(item);
        return Ok(());
    }
    grow(list, 1).map_err(no_room_for::<T>)?;
    list.push(item);
    Ok(())
}

/// Appends all of some items.
///
/// # Errors
/// [`Error::OutOfMemory`] or [`Error::Cancelled`].
#[inline]
pub fn try_extend<T>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Result<()> {
    let mut items = items.into_iter();
    let (least, most) = items.size_hint();
    try_reserve(list, least)?;
    if most != Some(least) {
        return items.try_for_each(|item| try_push(list, item));
    }
    for _ in 0..least / PIECE {
        list.extend(items.by_ref().take(PIECE));
        Task::unnamed().advance(0)?;
    }
    list.extend(items);
    Ok(())
}

/// Collects items into a list.
///
/// # Errors
/// [`Error::OutOfMemory`] or [`Error::Cancelled`].
#[inline]
pub fn try_collect<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
    let mut list = Vec::new();
    try_extend(&mut list, items)?;
    Ok(list)
}

/// A list of `len` copies of an item.
///
/// # Errors
/// [`Error::OutOfMemory`] or [`Error::Cancelled`].
pub fn try_filled<T: Clone>(item: T, len: usize) -> Result<Vec<T>> {
    let mut list = Vec::new();
    try_resize(&mut list, len, item)?;
    Ok(list)
}

/// [`Vec::resize`].
#[inline]
pub(crate) fn try_resize<T: Clone>(list: &mut Vec<T>, len: usize, item: T) -> Result<()> {
    try_reserve(list, len.saturating_sub(list.len()))?;
    while list.len() + PIECE < len {
        list.resize(list.len() + PIECE, item.clone());
        Task::unnamed().advance(0)?;
    }
    list.resize(len, item);
    Ok(())
}

/// A copy of a list.
///
/// # Errors
/// [`Error::OutOfMemory`] or [`Error::Cancelled`].
pub fn try_copy<T: Copy>(items: &[T]) -> Result<Vec<T>> {
    let mut list = Vec::new();
    append(&mut list, items)?;
    Ok(list)
}

/// The lists, one after another.
pub(crate) fn try_concat<T: Copy>(lists: Vec<Result<Vec<T>>>) -> Result<Vec<T>> {
    let lists = lists.into_iter().collect::<Result<Vec<_>>>()?;
    let total: usize = lists.iter().map(Vec::len).sum();
    let mut lists = lists.into_iter();
    let mut all = lists.next().unwrap_or_default();
    let more = total - all.len();
    all.try_reserve_exact(more).map_err(|_| no_room_for::<T>(more))?;
    expect_headroom(more * size_of::<T>())?;
    for list in lists {
        append(&mut all, &list)?;
    }
    Ok(all)
}

fn append<T: Copy>(list: &mut Vec<T>, items: &[T]) -> Result<()> {
    try_reserve(list, items.len())?;
    for piece in items.chunks(PIECE) {
        list.extend_from_slice(piece);
        if piece.len() == PIECE {
            Task::unnamed().advance(0)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_of_several_pieces_are_whole() {
        let items = || (0..PIECE + 3).map(|place| (place % 251) as u8);
        let expected: Vec<u8> = items().collect();
        assert!(try_collect(items()).unwrap() == expected);
        assert!(try_copy(&expected).unwrap() == expected);
        assert!(try_filled(7_u8, PIECE + 3).unwrap() == vec![7; PIECE + 3]);
    }
}
