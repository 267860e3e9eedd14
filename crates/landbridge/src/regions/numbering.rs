//! Turning a strip's labels into the numbers of their regions.

/// What a strip needs to number its labels without looking at any other strip.
pub(super) struct Numbering {
    /// The first label that has no number yet, and how many regions start before it, in this strip or an earlier one.
    next_label: usize,
    earlier: u32,
    /// Each root label whose region starts at an earlier label, and that region's number, in falling order.
    adopted: Vec<(u32, u32)>,
}

impl Numbering {
    /// The strip's own regions come after `earlier` others. `adopted` is in order of label.
    pub fn new(earlier: u32, mut adopted: Vec<(u32, u32)>) -> Self {
        adopted.reverse();
        Self { next_label: 1, earlier, adopted }
    }

    /// How many of the strip's sets that are yet to be numbered belong to a region that starts at an earlier label.
    pub fn adoptions(&self) -> usize {
        self.adopted.len()
    }

    /// Goes on replacing each label's parent with its region's number, up to the label before `end`.
    #[inline(always)]
    pub fn number_up_to(&mut self, end: usize, table: &mut [u32]) {
        while self.next_label < end {
            let stop = self.adopted.last().map_or(end, |&(label, _)| end.min(label as usize));
            let (numbered, mut latest) = (&mut table[..stop], self.earlier);
            for label in self.next_label..stop {
                let parent = numbered[label] as usize;
                latest += u32::from(parent == label);
                numbered[label] = std::hint::select_unpredictable(parent == label, latest, numbered[parent]);
            }
            (self.next_label, self.earlier) = (stop, latest);
            if let Some((_, number)) = self.adopted.pop_if(|_| stop < end) {
                table[stop] = number;
                self.next_label += 1;
            }
        }
    }
}
