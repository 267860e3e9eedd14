//! Connected regions, by runs on rows of bits. Every analysis stands on this.

mod find;
mod joins;
mod numbering;
mod pairs;
mod parked;
mod replay;
mod runs;
mod scan;
mod seams;
mod sizes;
mod strip;

pub(crate) use find::Regions;
pub(crate) use joins::Rule;
pub(crate) use pairs::PairScan;
pub(crate) use runs::{RegionRuns, RunLister, RunRow, StripRuns};
pub(crate) use scan::{RowScan, Scan, label_space};
pub(crate) use sizes::{SizeLimit, Sizes};
