//! A list of any length, of which only the pages in recent use are in memory.

use bytemuck::Pod;

use super::{Store, Workspace};
use crate::{Error, Result, try_push, zeroed};

/// In place of a slot: the page has never been changed, or is in the store.
const BLANK: u32 = u32::MAX;
const STORED: u32 = u32::MAX - 1;

#[derive(Clone, Copy)]
struct Slot {
    page: usize,
    is_changed: bool,
    was_used: bool,
}

/// Every item starts as `blank`. After a failure some read as that again, so a caller must [`check`](Self::check) before
/// it trusts them, and in any loop that blanks would not end.
pub(crate) struct Paged<T> {
    store: Store,
    /// A page has `1 << shift` items.
    shift: u32,
    blank: T,
    slot_of_page: Vec<u32>,
    slots: Vec<Slot>,
    items: Vec<T>,
    /// The slot that is looked at next when one is needed.
    hand: usize,
    fault: Option<Error>,
}

impl<T: Pod> Paged<T> {
    /// With pages of about 4 kB.
    pub fn new(blank: T, workspace: &Workspace) -> Result<Self> {
        Self::with_pages((4096 / size_of::<T>()).min(workspace.max_side).max(1).ilog2(), blank, workspace)
    }

    pub fn with_pages(shift: u32, blank: T, workspace: &Workspace) -> Result<Self> {
        let slots = (workspace.bytes / ((size_of::<T>() << shift) + size_of::<Slot>())).clamp(2, 1 << 24);
        let (store, items) = (workspace.store()?, zeroed(slots << shift)?);
        Ok(Self { store, shift, blank, slot_of_page: Vec::new(), slots: Vec::new(), items, hand: 0, fault: None })
    }

    #[inline(always)]
    pub fn get(&mut self, index: usize) -> T {
        let (within, blank) = (index & ((1 << self.shift) - 1), self.blank);
        self.page(index >> self.shift).map_or(blank, |items| items[within])
    }

    #[inline(always)]
    pub fn get_mut(&mut self, index: usize) -> &mut T {
        let within = index & ((1 << self.shift) - 1);
        &mut self.page_mut(index >> self.shift)[within]
    }

    /// `None` if it is all blank.
    #[inline(always)]
    pub fn page(&mut self, page: usize) -> Option<&[T]> {
        let slot = match self.slot_of_page.get(page).copied().unwrap_or(BLANK) {
            BLANK => return None,
            STORED => self.fetch(page),
            slot => slot as usize,
        };
        self.slots[slot].was_used = true;
        Some(&self.items[slot << self.shift..][..1 << self.shift])
    }

    #[inline(always)]
    pub fn page_mut(&mut self, page: usize) -> &mut [T] {
        let slot = match self.slot_of_page.get(page).copied().unwrap_or(BLANK) {
            BLANK | STORED => self.fetch(page),
            slot => slot as usize,
        };
        (self.slots[slot].was_used, self.slots[slot].is_changed) = (true, true);
        &mut self.items[slot << self.shift..][..1 << self.shift]
    }

    /// Makes every item blank again, which spares storing them.
    pub fn clear(&mut self) {
        self.slot_of_page.fill(BLANK);
        self.slots.clear();
        self.hand = 0;
    }

    #[inline(always)]
    pub fn check(&self) -> Result<()> {
        self.fault.as_ref().map_or(Ok(()), |fault| Err(fault.clone()))
    }

    #[cold]
    fn fetch(&mut self, page: usize) -> usize {
        let slot = self.free_slot(page);
        let (start, items) = (self.start_of(page), &mut self.items[slot << self.shift..][..1 << self.shift]);
        let read = (self.slot_of_page.get(page) == Some(&STORED)).then(|| self.store.read_into(start, items));
        if read.as_ref().is_none_or(Result::is_err) {
            items.fill(self.blank);
        }
        self.fault = self.fault.take().or(read.and_then(Result::err));
        while self.slot_of_page.len() <= page {
            if let Err(fault) = try_push(&mut self.slot_of_page, BLANK) {
                self.fault = Some(fault);
                return slot;
            }
        }
        self.slot_of_page[page] = slot as u32;
        slot
    }

    /// The hand passes over a slot that was used since it last came by.
    fn free_slot(&mut self, page: usize) -> usize {
        let fresh = Slot { page, is_changed: false, was_used: true };
        if self.slots.len() < self.items.len() >> self.shift {
            self.slots.push(fresh);
            return self.slots.len() - 1;
        }
        while std::mem::take(&mut self.slots[self.hand].was_used) {
            self.hand = (self.hand + 1) % self.slots.len();
        }
        let (slot, old) = (self.hand, std::mem::replace(&mut self.slots[self.hand], fresh));
        self.hand = (self.hand + 1) % self.slots.len();
        let (start, items) = (self.start_of(old.page), &self.items[slot << self.shift..][..1 << self.shift]);
        let written = if old.is_changed { self.store.write(start, items) } else { Ok(()) };
        if let Some(place) = self.slot_of_page.get_mut(old.page) {
            *place = if written.is_ok() { STORED } else { BLANK };
        }
        self.fault = self.fault.take().or(written.err());
        slot
    }

    fn start_of(&self, page: usize) -> u64 {
        (page as u64 * size_of::<T>() as u64) << self.shift
    }
}
