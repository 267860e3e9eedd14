//! Where a grid lies on the Earth, and what its numbers mean. Nothing here reads or writes a file.
//!
//! | task | where |
//! | --- | --- |
//! | go between cells and map coordinates; measure the cells | [`Georeference`] |
//! | find the cells within a rectangle | [`Georeference::cells_within`] |
//! | name a coordinate system by EPSG code, well-known text or GeoKeys | [`System`] |
//! | go between map coordinates and longitude and latitude | [`Wgs84`] |
//! | bring points from another system to a map's | [`Reprojection`] |
//! | find the cells of one grid on another | [`Warp`] |
//! | go between stored values and real units | [`Scaling`], [`Units`] |

mod conversion;
mod distortion;
mod error;
pub mod exact_floats;
mod georeference;
mod scaling;
mod system;
mod units;
mod window;

pub use conversion::{Reprojection, Surroundings, Wgs84};
pub use error::{Error, Result};
pub use georeference::{Georeference, Placement, Warp};
pub use scaling::Scaling;
pub use system::{GeoKeys, System, height_unit_named, name_of_height_unit};
pub use units::{Units, significant};
pub use window::{EDGE, Window};
