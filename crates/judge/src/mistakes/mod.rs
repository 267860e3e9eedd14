//! The catalogue of known mistakes, each as a variant of a right solution.

mod band;
mod settle;
mod spread;

use crate::case::Input;
use crate::generate::small;
use crate::random::Random;
use crate::{Case, Problem};

/// The number printed, or `None` for a crash or an endless loop.
pub(crate) type Output = Option<u64>;

/// What programs with a mistake may do on a case: several things where that depends on details such as the order of
/// the neighbours, and none where the case is too large to work it out.
pub(crate) type Outputs = Vec<Output>;

/// The sentence for the learner, and the variant. The variant is also given the right answer.
type Entry<T> = (&'static str, fn(&T, u64) -> Outputs);

/// The variants are plain and slow, so they are run on maps of up to this side only.
const MAX_SIMULATED_SIZE: usize = 12;

/// An entry of one problem's catalogue.
#[derive(Clone, Copy)]
pub(crate) struct Mistake {
    pub sentence: &'static str,
    index: usize,
}

/// A case with its answer, since many mistakes are tried on each.
#[derive(Clone)]
pub(crate) struct Solved {
    pub case: Case,
    pub answer: u64,
}

impl From<Case> for Solved {
    fn from(case: Case) -> Self {
        Self { answer: case.answer(), case }
    }
}

impl Mistake {
    pub fn all(problem: Problem) -> Vec<Self> {
        fn list<T>(catalogue: &[Entry<T>]) -> Vec<Mistake> {
            catalogue.iter().enumerate().map(|(index, &(sentence, _))| Mistake { sentence, index }).collect()
        }
        match problem {
            Problem::Settle => list(settle::CATALOGUE),
            Problem::Spread => list(spread::CATALOGUE),
            Problem::Band => list(band::CATALOGUE),
        }
    }

    pub fn outputs(self, Solved { case, answer }: &Solved) -> Outputs {
        match case.input() {
            Input::Settle(input) => settle::CATALOGUE[self.index].1(input, *answer),
            Input::Spread(input) => spread::CATALOGUE[self.index].1(input, *answer),
            Input::Band(input) => band::CATALOGUE[self.index].1(input, *answer),
        }
    }

    /// Whether every program with this mistake fails the case.
    pub fn shows_on(self, solved: &Solved) -> bool {
        let outputs = self.outputs(solved);
        !outputs.is_empty() && !outputs.contains(&Some(solved.answer))
    }
}

/// Small cases on which to look for mistakes, the simplest first. They are the same in every run.
pub(crate) fn specimens(problem: Problem) -> Vec<Solved> {
    let mut random = Random::new(0);
    let scales = [(2, 400), (3, 600), (4, 200), (5, 50), (7, 20)];
    let scales = scales.into_iter().flat_map(|(scale, count)| std::iter::repeat_n(scale, count));
    let mut cases: Vec<_> = scales.map(|scale| small(problem, &mut random, scale)).collect();
    cases.sort_by_cached_key(Case::weight);
    cases.dedup();
    cases.into_iter().map(Solved::from).collect()
}

/// For each mistake that a small case can show, the simplest specimen that does.
pub(crate) fn witnesses(problem: Problem) -> Vec<Case> {
    let specimens = specimens(problem);
    let first = |mistake: Mistake| specimens.iter().position(|specimen| mistake.shows_on(specimen));
    let chosen: std::collections::BTreeSet<_> = Mistake::all(problem).into_iter().filter_map(first).collect();
    chosen.into_iter().map(|index| specimens[index].case.clone()).collect()
}

fn prints(numbers: impl IntoIterator<Item = u64>) -> Outputs {
    numbers.into_iter().map(Some).collect()
}

/// A crash that is sure, impossible, or else up to the details of the program.
fn crashes(is_sure: bool, is_safe: bool, answer: u64) -> Outputs {
    [(!is_safe).then_some(None), (!is_sure).then_some(Some(answer))].into_iter().flatten().collect()
}

/// The cells one move away that are on the map, as indices into its rows laid end to end.
fn neighbours(size: usize, cell: usize, moves: &[(isize, isize)]) -> impl Iterator<Item = usize> {
    moves.iter().filter_map(move |&(down, right)| {
        let (row, col) = ((cell / size).wrapping_add_signed(down), (cell % size).wrapping_add_signed(right));
        (row < size && col < size).then(|| row * size + col)
    })
}

#[cfg(test)]
mod tests;
