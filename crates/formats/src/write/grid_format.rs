//! Which formats hold a grid, and writing a whole one.

use std::io::{Seek, Write};
use std::path::Path;

use landbridge::RunLabels;

use super::{npy, text_grid};
use crate::model::GridOutput;
use crate::text::extension;
use crate::{Error, Result, geotiff};
use landbridge_geo::Georeference;
use landbridge_messages::Wording;

/// The formats in which a grid can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridFormat {
    /// Tiled and deflated, and BigTIFF when it must be.
    GeoTiff,
    /// NumPy's format. It has no nodata value, so floats get NaN and integers keep their marker.
    Npy,
    /// Esri ASCII. Its coordinate system goes in a file of its own: see [`Georeference::prj`].
    Asc,
    /// Rows of values with no header, and `NA` for nodata.
    Csv,
}

impl GridFormat {
    /// The format that a file's extension names.
    pub fn named_by(path: &Path) -> Option<Self> {
        match extension(path).as_str() {
            "tif" | "tiff" => Some(Self::GeoTiff),
            "npy" => Some(Self::Npy),
            "asc" => Some(Self::Asc),
            "csv" => Some(Self::Csv),
            _ => None,
        }
    }

    /// The format that a file's extension names, if it can hold a grid with this georeference.
    pub fn for_path(path: &Path, georeference: &Georeference) -> Result<Self> {
        let Some(format) = Self::named_by(path) else {
            return Err(Error::unsupported(Wording::Maps.text("output.grid-ending")).in_file(path));
        };
        format.check(georeference).map_err(|error| error.in_file(path))?;
        Ok(format)
    }

    fn check(self, georeference: &Georeference) -> Result<()> {
        if self == Self::Asc && georeference.is_rotated() {
            return Err(Error::unsupported("an .asc file cannot hold a rotated grid; write a .tif"));
        }
        Ok(())
    }

    /// Writes a grid. The tiles of a large GeoTIFF are compressed on rayon's current pool.
    pub fn write(self, mut out: impl Write + Seek, grid: &GridOutput<'_>) -> Result<()> {
        self.check(grid.georeference)?;
        expect_shape(grid.georeference, grid.values.dim())?;
        let grid = grid.with_typed_nodata();
        match self {
            Self::GeoTiff => geotiff::write(&mut out, &grid),
            Self::Npy => npy::write(&mut out, &grid),
            Self::Asc => text_grid::write_asc(&mut out, &grid),
            Self::Csv => text_grid::write_csv(&mut out, &grid),
        }?;
        Ok(out.flush()?)
    }
}

/// Writes a GeoTIFF of region numbers, whose nodata value is 0, without a grid of them. Each tile is painted as it is
/// packed, on rayon's current pool.
///
/// # Errors
/// If the georeference has another shape than the labels, or the file cannot be written.
pub fn write_label_runs(mut out: impl Write + Seek, georeference: &Georeference, labels: &RunLabels) -> Result<()> {
    expect_shape(georeference, labels.dim())?;
    geotiff::write_runs(&mut out, georeference, labels)?;
    Ok(out.flush()?)
}

fn expect_shape(georeference: &Georeference, expected: (usize, usize)) -> Result<()> {
    let found = georeference.dim();
    if found != expected {
        return Err(landbridge::Error::ShapeMismatch { what: "the georeference", found, expected }.into());
    }
    Ok(())
}
