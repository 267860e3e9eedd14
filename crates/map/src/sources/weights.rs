//! What sources weigh, by a field of their features.

use landbridge::try_filled;
use landbridge_formats::vector::{Attribute, Layer};
use landbridge_formats::{Error, Place, Result};

use super::identified::Identified;

/// The sum over the features of each ID. `layer` holds the same features, each with its weight for an ID.
pub(super) fn weights(sources: &Identified, layer: &Layer) -> Result<Vec<f64>> {
    let mut weights = try_filled(0.0, sources.origins)?;
    for (position, (feature, &place)) in (1..).zip(layer.features.iter().zip(&sources.of_features)) {
        let weight = weight_of(&feature.id).map_err(|error| error.at(Place::Feature(position)).in_file(&layer.name));
        weights[place as usize - 1] += weight?;
    }
    Ok(weights)
}

fn weight_of(attribute: &Attribute) -> Result<f64> {
    let weight = match attribute {
        Attribute::Whole(whole) => *whole as f64,
        Attribute::Real(real) => *real,
        Attribute::Text(text) if !text.trim().is_empty() => {
            text.trim().parse().map_err(|_| Error::invalid(format!("its `weight` is {text:?}, which is no number")))?
        }
        _ => return Err(Error::invalid("its `weight` field is empty")),
    };
    if !(0.0..f64::INFINITY).contains(&weight) {
        return Err(Error::invalid(format!("its `weight` must be finite and zero or more, not {weight}")));
    }
    Ok(weight)
}
