//! Reading rasters: GeoTIFF, SRTM .hgt, NumPy .npy, Esri ASCII, PNG, and a matrix in CSV or TSV.

mod asc;
mod geotiff;
mod hgt;
mod matrix;
mod matrix_frame;
mod npy;
mod png;
mod raw;
mod scaling;
mod sidecars;
mod text_cells;
mod tiff_blocks;
mod tiff_layout;
mod window;

use std::path::Path;

use landbridge::{Cell, Grid, Number, Values};
use ndarray::Array2;

use crate::text::extension;
use crate::{Error, Georeference, Result, cells};
pub(crate) use geotiff::{GDAL_METADATA, GDAL_NODATA};
pub use scaling::Scaling;
use window::Window;

/// The default limit on the cells of a raster.
pub const DEFAULT_MAX_CELLS: usize = 4_000_000_000;

/// What to read of a raster.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The layer, from 1. It is required when there are several.
    pub layer: Option<usize>,
    /// A stored value that replaces the file's own nodata value.
    pub nodata: Option<Number>,
    /// Only the cells that overlap `[xmin, ymin, xmax, ymax]`, in the raster's own coordinates.
    pub bounds: Option<[f64; 4]>,
    /// The most cells to read.
    pub max_cells: usize,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self { layer: None, nodata: None, bounds: None, max_cells: DEFAULT_MAX_CELLS }
    }
}

/// One layer of a raster file, or a window of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Raster {
    /// The cells as they are stored. A Fortran-ordered .npy keeps its order.
    pub values: Values,
    /// The nodata value, rounded to the cell type; `None` if there is none or the type cannot hold it.
    pub nodata: Option<Number>,
    /// False where the file masks a cell.
    pub mask: Option<Array2<bool>>,
    /// What turns stored values into real units.
    pub scaling: Option<Scaling>,
    /// Where the cells that were read lie.
    pub georeference: Georeference,
    /// The row and column in the file of the first cell that was read.
    pub origin: Cell,
    /// What the user should be told, each with the file's name.
    pub warnings: Vec<String>,
}

impl Raster {
    /// The values, without the nodata and masked cells.
    ///
    /// # Panics
    /// If the mask was replaced by one of another shape.
    pub fn grid(&self) -> Grid<'_> {
        let grid = cells::grid_without(self.values.view(), self.nodata);
        match &self.mask {
            Some(mask) => grid.with_valid(mask.view()).expect("the mask has the shape of the values"),
            None => grid,
        }
    }

    /// The values of `window` in a file with this georeference.
    fn new(values: Values, georeference: Georeference, window: Window) -> Self {
        let georeference = georeference.window(window.origin, window.rows, window.cols);
        Self { values, nodata: None, mask: None, scaling: None, georeference, origin: window.origin, warnings: vec![] }
    }
}

type Reader = fn(&Path, &ReadOptions) -> Result<Raster>;

fn reader(path: &Path) -> Option<Reader> {
    Some(match extension(path).as_str() {
        "tif" | "tiff" => geotiff::read,
        "hgt" => hgt::read,
        "asc" => asc::read,
        "npy" => npy::read,
        "png" => png::read,
        "csv" | "tsv" => matrix::read,
        _ => return None,
    })
}

/// Whether the extension, in any letter case, is that of a raster.
pub fn is_raster(path: &Path) -> bool {
    reader(path).is_some()
}

/// Reads a raster in the format that its extension names. Large GeoTIFFs are decoded on rayon's current pool.
///
/// # Errors
/// If the file is damaged or ambiguous, or is past `max_cells`, which is checked before the cells are allocated.
pub fn read(path: &Path, options: &ReadOptions) -> Result<Raster> {
    let unknown =
        || Error::unsupported("a raster's name must end in .tif, .tiff, .hgt, .asc, .npy, .png, .csv or .tsv");
    let read = reader(path).ok_or_else(unknown).and_then(|read| read(path, options));
    let mut raster = read.map_err(|error| error.in_file(path))?;
    let value_type = raster.values.view().value_type();
    raster.nodata = options.nodata.or(raster.nodata).and_then(|nodata| cells::as_cell(nodata, value_type));
    if let (Some(nodata), None) = (options.nodata.filter(|nodata| nodata.to_f64().is_finite()), raster.nodata) {
        raster.warnings.push(format!("no cell can be the nodata value {nodata}, which its type cannot hold"));
    }
    raster.warnings.iter_mut().for_each(|warning| *warning = format!("{}: {warning}", path.display()));
    Ok(raster)
}
