//! Bringing a layer into a map's coordinates.

use landbridge::{Task, try_push};
use landbridge_geo::Reprojection;

use super::layer::{Feature, Layer};
use super::moving::Mover;
use crate::{Error, Result};
use landbridge_geo::Georeference;

/// About how many features tell how accurate a conversion is.
const SAMPLES: usize = 100;

impl Layer {
    /// The layer in a map's coordinates, with all its features in their order. If it is in another system they are
    /// clipped to the map's surroundings, so a far one has no geometry left, and long sides keep their course.
    ///
    /// On a map in longitude and latitude, each part is moved by a turn of the globe if that brings it onto the map. A
    /// line or polygon that lies across the meridian at which the map is cut is there twice, once at each end.
    ///
    /// # Errors
    /// If the two systems differ and one cannot be converted, or the map has no georeferencing.
    pub fn in_system_of(&self, map: &Georeference) -> Result<Self> {
        let mut warnings = self.warnings.clone();
        let reprojection = self.reprojection(map, &mut warnings).map_err(|error| error.in_file(&self.name))?;
        let mover = Mover::new(reprojection, map);
        let task = Task::begin("converting features", self.features.len() as u64);
        let mut features = Vec::new();
        for Feature { geometry, id, name } in &self.features {
            task.advance(1)?;
            let geometry = match &mover {
                Some(mover) => mover.geometry(geometry)?,
                None => geometry.try_clone()?,
            };
            try_push(&mut features, Feature { geometry, id: id.clone(), name: name.clone() })?;
        }
        Ok(Self { name: self.name.clone(), system: map.system().cloned(), features, warnings })
    }

    fn reprojection(&self, map: &Georeference, warnings: &mut Vec<String>) -> Result<Option<Reprojection>> {
        let Some(system) = &self.system else { return Ok(None) };
        if map.system().is_none() && map.transform().is_some() {
            warnings.push(format!("the raster has no coordinate system, and is taken to be in that of {}", self.name));
            return Ok(None);
        }
        let sampled = self.features.iter().step_by(self.features.len() / SAMPLES + 1);
        let samples: Vec<_> = sampled.filter_map(|feature| feature.geometry.vertices().next()).collect();
        let reprojection = Reprojection::new(system, &samples, map)
            .map_err(|error| Error::unsupported(format!("its features cannot be placed, since {error}")))?;
        if let (Some(degrees), Some([x, y])) = (system.degrees_per_unit(), samples.first())
            && samples.iter().all(|[_, y]| (y * degrees).abs() > 90.001)
        {
            return Err(Error::invalid(format!(
                "it claims to be in longitude and latitude, but has a vertex at ({x}, {y}); \
                 save it with its true coordinate system"
            )));
        }
        warnings.extend(reprojection.iter().flat_map(Reprojection::warnings).map(str::to_owned));
        Ok(reprojection)
    }
}
