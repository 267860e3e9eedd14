//! A toolkit for the three views of a result: [`steps`] as text, a [`picture`] and a [`page`]. Each has a trait, which
//! an analysis implements in its own folder.
#![allow(missing_docs, reason = "only the workspace uses this crate, and most of its names say all")]

mod blocks;
pub mod classes;
pub mod colours;
mod figures;
pub mod hot_spots;
mod measures;
pub mod page;
pub mod picture;
pub mod ranking;
pub mod reduction;
pub mod scale;
mod scene;
pub mod steps;
pub mod terrain;

pub use figures::{cell_in, counted, figure, percent, rounded, some_in, unit_in};
use landbridge_formats::Result;
pub use measures::Measures;
pub use scene::Scene;
