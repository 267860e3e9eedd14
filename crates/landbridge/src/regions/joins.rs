//! Which cells of a row join which of their neighbours, as rows of bits.

use crate::cells::{Differences, bits};
use crate::grid::{BitGrid, ClosedCorners, Pairs, Rows, Shape};
use crate::{Cell, Connectivity, Grid, InstructionSet, Result, zeroed};

/// What makes two neighbours join.
#[derive(Clone, Copy)]
pub(crate) enum Rule<'a> {
    /// Both are valid.
    Valid(&'a Grid<'a>),
    /// Both are set.
    Set(&'a BitGrid),
    /// Both are set, and no closed corner lies between them.
    Walled(&'a BitGrid, &'a ClosedCorners),
    /// Both are valid and they differ within the limits.
    Differences(&'a Grid<'a>, Differences),
}

impl Rule<'_> {
    pub fn shape(&self) -> Shape {
        match self {
            Self::Valid(grid) | Self::Differences(grid, _) => grid.shape(),
            Self::Set(cells) | Self::Walled(cells, _) => cells.shape,
        }
    }
}

/// A row of bits between two empty words, so that shifting it needs no special case at either end.
#[derive(Clone)]
pub(super) struct Padded(Vec<u64>);

impl Padded {
    pub fn new(words: usize) -> Result<Self> {
        Ok(Self(zeroed(words + 2)?))
    }

    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        &self.0[1..self.0.len() - 1]
    }

    #[inline(always)]
    pub fn words_mut(&mut self) -> &mut [u64] {
        let end = self.0.len() - 1;
        &mut self.0[1..end]
    }

    /// A view of exactly `words` words, which lets the compiler drop the bounds checks of a loop over them.
    #[inline(always)]
    pub fn shifts(&self, words: usize) -> Shifts<'_> {
        Shifts { before: &self.0[..words], here: &self.0[1..][..words], after: &self.0[2..][..words] }
    }

    #[inline(always)]
    pub fn fill_with(&mut self, words: usize, word: impl Fn(usize) -> u64) {
        let out = &mut self.0[1..][..words];
        for (index, out) in (0..words).zip(out) {
            *out = word(index);
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Shifts<'a> {
    before: &'a [u64],
    here: &'a [u64],
    after: &'a [u64],
}

impl Shifts<'_> {
    #[inline(always)]
    pub fn at(self, word: usize) -> u64 {
        self.here[word]
    }

    /// For each cell, the bit of the cell to its left.
    #[inline(always)]
    pub fn previous(self, word: usize) -> u64 {
        self.here[word] << 1 | self.before[word] >> 63
    }

    /// For each cell, the bit of the cell to its right.
    #[inline(always)]
    pub fn next(self, word: usize) -> u64 {
        self.here[word] >> 1 | self.after[word] << 63
    }
}

/// The runs of one row: stretches of cells that each join the one to their left.
#[derive(Clone)]
pub(super) struct Runs {
    /// The cells that belong to some region.
    pub on: Padded,
    /// The cells that join their left neighbour.
    pub left: Padded,
}

enum Source<'a> {
    Grid(Box<Rows<'a>>, Option<Differences>),
    Set(&'a BitGrid, Option<&'a ClosedCorners>),
}

/// The joins of the latest row read. Of several links between the same two runs, few more than one are kept.
pub(super) struct Joins<'a> {
    source: Source<'a>,
    pub words: usize,
    diagonal: bool,
    /// How many directions can have links, in the order: up, up and right, up and left.
    pub directions: usize,
    pub row: Runs,
    pub above: Runs,
    /// The needed links to the cell above, to its left neighbour and to its right neighbour.
    pub links: [Padded; 3],
    all_links: [Padded; 3],
    compared: Padded,
    pub shape: Shape,
    /// Only where values must be compared across a seam.
    along_the_seam: Option<Box<Rows<'a>>>,
}

impl<'a> Joins<'a> {
    pub fn new(rule: Rule<'a>, connectivity: Connectivity, instructions: InstructionSet) -> Result<Self> {
        let words = bits::words(rule.shape().cols);
        let empty = || Padded::new(words);
        let rows = |grid| Rows::new(grid, instructions).map(Box::new);
        Ok(Self {
            source: match rule {
                Rule::Valid(grid) => Source::Grid(rows(grid)?, None),
                Rule::Differences(grid, differences) => Source::Grid(rows(grid)?, Some(differences)),
                Rule::Set(cells) => Source::Set(cells, None),
                Rule::Walled(cells, corners) => Source::Set(cells, Some(corners)),
            },
            words,
            diagonal: connectivity == Connectivity::Eight,
            directions: match (connectivity, rule) {
                (Connectivity::Four, _) => 1,
                // `join_all` passes the links up and to the left for links straight up.
                (Connectivity::Eight, Rule::Valid(_) | Rule::Set(_)) => 2,
                (Connectivity::Eight, Rule::Differences(..) | Rule::Walled(..)) => 3,
            },
            row: Runs { on: empty()?, left: empty()? },
            above: Runs { on: empty()?, left: empty()? },
            links: [empty()?, empty()?, empty()?],
            all_links: [empty()?, empty()?, empty()?],
            compared: empty()?,
            shape: rule.shape(),
            along_the_seam: match rule {
                Rule::Differences(grid, _) if grid.wraps() => Some(Box::new(Rows::along_the_seam(grid, instructions)?)),
                _ => None,
            },
        })
    }

    /// Reads the row below the last one read. The first row read has nothing above it.
    #[inline(always)]
    pub fn read(&mut self, row: usize) {
        std::mem::swap(&mut self.row, &mut self.above);
        match &mut self.source {
            Source::Grid(rows, _) => rows.valid(row, self.row.on.words_mut()),
            Source::Set(cells, _) => self.row.on.words_mut().copy_from_slice(cells.row(row)),
        }
        if matches!(self.source, Source::Grid(_, Some(_))) {
            self.compare(row);
            self.drop_implied_links();
        } else if let Source::Set(_, Some(corners)) = self.source {
            self.join_unless_closed(corners, row);
            self.drop_implied_links();
        } else {
            self.join_all();
        }
    }

    /// Whether the row's last cell joins its first, and whether each of them joins the far end of the row above.
    pub fn across_the_seam(&mut self, row: usize) -> [bool; 3] {
        let last = self.shape.cols - 1;
        let (on, above) = (self.row.on.words(), self.above.on.words());
        let mut joins = [
            bits::get(on, last) && bits::get(on, 0),
            self.diagonal && bits::get(on, last) && bits::get(above, 0),
            self.diagonal && bits::get(on, 0) && bits::get(above, last),
        ];
        match (&self.source, &mut self.along_the_seam) {
            (&Source::Grid(_, Some(differences)), Some(seam)) => {
                for (joins, pairs) in joins.iter_mut().zip([Pairs::Right, Pairs::Rising, Pairs::Falling]) {
                    let mut within = [0];
                    seam.compare(row, pairs, differences, &mut within);
                    *joins &= bits::get(&within, 0);
                }
            }
            (Source::Set(_, Some(corners)), _) => {
                joins[1] &= !corners.up_right.get(Cell::new(row, last));
                joins[2] &= !corners.up_left.get(Cell::new(row, 0));
            }
            _ => {}
        }
        joins
    }

    #[inline(always)]
    fn join_unless_closed(&mut self, corners: &ClosedCorners, row: usize) {
        let words = self.words;
        let (on, above) = (self.row.on.shifts(words), self.above.on.shifts(words));
        let (closed_left, closed_right) = (&corners.up_left.row(row)[..words], &corners.up_right.row(row)[..words]);
        let [up, up_left, up_right] = &mut self.all_links;
        self.row.left.fill_with(words, |w| on.at(w) & on.previous(w));
        up.fill_with(words, |w| on.at(w) & above.at(w));
        up_left.fill_with(words, |w| on.at(w) & above.previous(w) & !closed_left[w]);
        up_right.fill_with(words, |w| on.at(w) & above.next(w) & !closed_right[w]);
    }

    /// Where all neighbours join, a diagonal link is needed only if both cells beside it are off.
    #[inline(always)]
    fn join_all(&mut self) {
        let words = self.words;
        let (on, above) = (self.row.on.shifts(words), self.above.on.shifts(words));
        let [up, _, up_right] = &mut self.links;
        self.row.left.fill_with(words, |w| on.at(w) & on.previous(w));
        let straight = |w| on.at(w) & above.at(w) & !(on.previous(w) & above.previous(w));
        if self.diagonal {
            // A link up goes to the latest run to start at or before its column. Where the cell above is off, that
            // is the run up and to the left, so such a link can pass for one straight up and hand its label down.
            up.fill_with(
                words,
                #[inline(always)]
                |w| straight(w) | on.at(w) & above.previous(w) & !above.at(w) & !on.previous(w),
            );
            up_right.fill_with(words, |w| on.at(w) & above.next(w) & !above.at(w) & !on.next(w));
        } else {
            up.fill_with(words, straight);
        }
    }

    #[inline(always)]
    fn compare(&mut self, row: usize) {
        let Source::Grid(rows, Some(differences)) = &mut self.source else { return };
        let words = self.words;
        let (on, above) = (self.row.on.shifts(words), self.above.on.shifts(words));
        let [up, up_left, up_right] = &mut self.all_links;

        rows.compare(row, Pairs::Right, *differences, self.compared.words_mut());
        let within = self.compared.shifts(words);
        self.row.left.fill_with(words, |w| within.previous(w) & on.at(w) & on.previous(w));

        rows.compare(row, Pairs::Up, *differences, self.compared.words_mut());
        let within = self.compared.shifts(words);
        up.fill_with(words, |w| within.at(w) & on.at(w) & above.at(w));

        if self.diagonal {
            rows.compare(row, Pairs::Falling, *differences, self.compared.words_mut());
            let within = self.compared.shifts(words);
            up_left.fill_with(words, |w| within.previous(w) & on.at(w) & above.previous(w));

            rows.compare(row, Pairs::Rising, *differences, self.compared.words_mut());
            let within = self.compared.shifts(words);
            up_right.fill_with(words, |w| within.at(w) & on.at(w) & above.next(w));
        }
    }

    /// A link is implied by one straight up between the same two runs, or by a parallel one just to its left.
    #[inline(always)]
    fn drop_implied_links(&mut self) {
        let words = self.words;
        let (left, above) = (self.row.left.shifts(words), self.above.left.shifts(words));
        let [up, up_left, up_right] = &self.all_links;
        let (up, up_left, up_right) = (up.shifts(words), up_left.shifts(words), up_right.shifts(words));
        self.links[0].fill_with(words, |w| up.at(w) & !(up.previous(w) & left.at(w) & above.at(w)));
        if self.diagonal {
            self.links[1].fill_with(words, |w| {
                let parallel = up_left.previous(w) & left.at(w) & above.previous(w);
                up_left.at(w) & !(up.at(w) & above.at(w) | up.previous(w) & left.at(w) | parallel)
            });
            self.links[2].fill_with(words, |w| {
                let parallel = up_right.previous(w) & left.at(w) & above.next(w);
                up_right.at(w) & !(up.at(w) & above.next(w) | up.next(w) & left.next(w) | parallel)
            });
        }
    }
}
