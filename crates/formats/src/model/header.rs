//! What a raster says of itself before its cells are read.

use landbridge::{Number, ValueType};
use landbridge_geo::Scaling;

use landbridge_geo::Georeference;

/// One layer of a raster, without its cells.
#[derive(Clone, Debug)]
pub struct Header {
    /// How many layers the file has.
    pub layers: usize,
    /// Where all its cells lie, whatever the bounds.
    pub georeference: Georeference,
    /// The type of the cells; `None` where they are text, and must be read to tell.
    pub value_type: Option<ValueType>,
    /// The nodata value.
    pub nodata: Option<Number>,
    /// What turns stored values into real units.
    pub scaling: Option<Scaling>,
    /// The unit of the real values in metres, if the layer states a unit of length.
    pub height_unit: Option<f64>,
}

impl Header {
    /// One layer with no nodata value or scaling.
    pub(crate) fn new(georeference: Georeference, value_type: Option<ValueType>) -> Self {
        Self { layers: 1, georeference, value_type, nodata: None, scaling: None, height_unit: None }
    }
}
