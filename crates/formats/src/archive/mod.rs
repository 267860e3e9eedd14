//! Zip archives, which hold a raster or a vector file among sidecars, previews and legends.

mod member;
mod roles;
mod unpacking;

pub(crate) use member::{Member, some_names};
pub(crate) use roles::{Role, foremost, role_of};
pub(crate) use unpacking::{Archive, name_archive};
