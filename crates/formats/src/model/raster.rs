//! A raster in memory, and the rule for which of its cells are valid.

use landbridge::{Cell, Grid, Number, Values};
use landbridge_geo::Scaling;
use ndarray::Array2;

use super::palette::Palette;
use crate::cells;
use crate::nodata::grid_without;
use landbridge_geo::Georeference;

/// One layer of a raster file, or a window of it.
#[derive(Clone, Debug)]
pub struct Raster {
    /// The cells as they are stored. A Fortran-ordered .npy keeps its order.
    pub values: Values,
    /// The nodata value, rounded to the cell type; `None` if there is none or the type cannot hold it.
    pub nodata: Option<Number>,
    /// False where the file masks a cell.
    pub mask: Option<Array2<bool>>,
    /// What turns stored values into real units.
    pub scaling: Option<Scaling>,
    /// The unit of the real values in metres, if the layer states a unit of length.
    pub height_unit: Option<f64>,
    /// The colours of the values.
    pub palette: Option<Palette>,
    /// Where the cells that were read lie.
    pub georeference: Georeference,
    /// The row and column in the file of the first cell that was read.
    pub origin: Cell,
    /// What the user should be told, each with the file's name if it came of reading one.
    pub warnings: Vec<String>,
}

impl Raster {
    /// A raster with no nodata value, mask or scaling. The georeference must have the shape of the values.
    pub fn new(values: Values, georeference: Georeference) -> Self {
        let origin = georeference.origin();
        Self {
            values,
            nodata: None,
            mask: None,
            scaling: None,
            height_unit: None,
            palette: None,
            georeference,
            origin,
            warnings: Vec::new(),
        }
    }

    /// Replaces the nodata value, rounded to the cell type. If the type cannot hold it there is none, and a warning.
    pub fn set_nodata(&mut self, nodata: Option<Number>) {
        let value_type = self.values.view().value_type();
        self.nodata = nodata.and_then(|nodata| cells::as_cell(nodata, value_type));
        if let Some(asked) = nodata
            && asked.to_f64().is_finite()
            && self.nodata.is_none()
        {
            self.warnings.push(format!("no cell can be the nodata value {asked}, which its type cannot hold"));
        }
    }

    /// The values, without the nodata and masked cells. As in GDAL, a float is nodata if it is within about five
    /// parts in ten million of that value.
    ///
    /// # Panics
    /// If the mask was replaced by one of another shape.
    pub fn grid(&self) -> Grid<'_> {
        let grid = grid_without(self.values.view(), self.nodata).with_seam(self.georeference.wraps());
        match &self.mask {
            Some(mask) => grid.with_valid(mask.view()).expect("the mask has the shape of the values"),
            None => grid,
        }
    }
}
