//! Data structures that the analyses share.

pub(crate) mod bits;
