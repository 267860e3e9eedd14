//! Trying the known mistakes on cases.

use super::variant::{Entry, Output, Outputs, Slip};
use super::{band, settle, spread};
use crate::case::Input;
use crate::generate::small_at_scales;
use crate::problem::OncePerProblem;
use crate::{Case, Problem};

/// An entry of one problem's catalogue.
#[derive(Clone, Copy)]
pub(crate) struct Mistake {
    /// The key of its hint.
    pub key: &'static str,
    index: usize,
    /// The form of a slip.
    form: Option<usize>,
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
    /// The misreadings.
    pub fn all(problem: Problem) -> Vec<Self> {
        let mut mistakes = Self::with_slips(problem);
        mistakes.retain(|mistake| mistake.form.is_none());
        mistakes
    }

    /// The misreadings, and every form of every slip.
    pub fn with_slips(problem: Problem) -> Vec<Self> {
        fn list<T>(catalogue: &[Entry<T>], slips: &[Slip<T>]) -> Vec<Mistake> {
            let misreadings = catalogue.iter().enumerate().map(|(index, &(key, _))| Mistake { key, index, form: None });
            let mut mistakes: Vec<_> = misreadings.collect();
            for (index, &(key, forms, _)) in slips.iter().enumerate() {
                mistakes.extend((0..forms).map(|form| Mistake { key, index, form: Some(form) }));
            }
            mistakes
        }
        match problem {
            Problem::Settle => list(settle::CATALOGUE, settle::SLIPS),
            Problem::Spread => list(spread::CATALOGUE, spread::SLIPS),
            Problem::Band => list(band::CATALOGUE, band::SLIPS),
        }
    }

    pub fn outputs(self, Solved { case, answer }: &Solved) -> Outputs {
        match case.input() {
            Input::Settle(input) => self.run(settle::CATALOGUE, settle::SLIPS, input, *answer),
            Input::Spread(input) => self.run(spread::CATALOGUE, spread::SLIPS, input, *answer),
            Input::Band(input) => self.run(band::CATALOGUE, band::SLIPS, input, *answer),
        }
    }

    fn run<T>(self, catalogue: &[Entry<T>], slips: &[Slip<T>], input: &T, answer: u64) -> Outputs {
        match self.form {
            None => catalogue[self.index].1(input, answer),
            Some(form) => slips[self.index].2(input, answer, form),
        }
    }

    /// Whether a program with this mistake may be `seen` to do that. Any may, where the case is too large to tell.
    pub fn admits(self, solved: &Solved, seen: Output) -> bool {
        let outputs = self.outputs(solved);
        outputs.is_empty() || outputs.iter().any(|output| output.admits(seen))
    }

    /// Whether every program with this mistake fails the case.
    pub fn shows_on(self, solved: &Solved) -> bool {
        !self.admits(solved, Output::Number(solved.answer))
    }
}

/// Small cases on which to look for mistakes, the simplest first. They are the same in every run.
pub(crate) fn specimens(problem: Problem) -> &'static [Solved] {
    static SPECIMENS: OncePerProblem<Solved> = OncePerProblem::new();
    SPECIMENS.get_or_make(problem, || {
        let scales = [(2, 400), (3, 600), (4, 200), (5, 50), (7, 20)];
        let mut cases: Vec<_> = small_at_scales(problem, 0, &scales).collect();
        cases.sort_by_cached_key(Case::weight);
        cases.dedup();
        cases.into_iter().map(Solved::from).collect()
    })
}

/// For each mistake that a small case can show, the simplest specimen that does.
pub(crate) fn witnesses(problem: Problem) -> Vec<Case> {
    let specimens = specimens(problem);
    let first = |mistake: Mistake| specimens.iter().position(|specimen| mistake.shows_on(specimen));
    let chosen: std::collections::BTreeSet<_> = Mistake::all(problem).into_iter().filter_map(first).collect();
    chosen.into_iter().map(|index| specimens[index].case.clone()).collect()
}
