//! Data structures that the analyses share.

mod disjoint_sets;
mod groups;
mod long_sort;
mod radix_queue;
mod radix_sort;
mod successor_set;
mod sum;

pub use disjoint_sets::DisjointSets;
pub(crate) use groups::Groups;
pub(crate) use long_sort::{long_select, long_sort};
pub(crate) use radix_queue::RadixQueue;
pub(crate) use radix_sort::{radix_sort, sorted_from_parts};
pub(crate) use successor_set::SuccessorSet;
pub use sum::FloatSum;
pub(crate) use sum::exact_sum;
