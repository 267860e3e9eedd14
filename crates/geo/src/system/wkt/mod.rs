//! Well-known text, in which a .prj file describes a coordinate system.

mod read;
mod tree;
mod write;

pub(super) use read::{height_unit, read};
pub(super) use write::write;
