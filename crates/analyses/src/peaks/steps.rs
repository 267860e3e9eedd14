//! Each peak, and the saddle at which its group meets a higher one.

use super::run::PeaksResult;
use landbridge_map::Result;
use landbridge_render::rounded;
use landbridge_render::steps::Explain;
use landbridge_render::steps::{Steps, letters};

impl Explain for PeaksResult {
    fn explain(&self, steps: &mut Steps) -> Result<()> {
        let (scene, peaks) = (steps.scene, &self.peaks);
        let (noun, way, farthest) = match self.are_pits {
            true => ("pit", "from the lowest up", "highest"),
            false => ("peak", "from the highest down", "lowest"),
        };
        let moves = steps.neighbours(self.options.connectivity);
        steps.line(format!("Cells are added {way}, and join those that {moves}."));
        steps
            .line(format!("A cell that joins none is a {noun}. Where groups meet, the later ones end at that saddle."));
        steps.gap();
        let number_at = |cell| peaks.iter().position(|peak| peak.cell == cell).map_or(0, |place| place as u32 + 1);
        steps.lettered_grid(|cell| scene.grid.get(cell), number_at);
        steps.gap();

        let is_small = steps.is_small();
        let name = |place: usize| match is_small {
            true => format!("{noun} {} ({})", place + 1, letters(place as u32 + 1)),
            false => format!("{noun} {}", place + 1),
        };
        for (place, peak) in peaks.iter().enumerate() {
            if !steps.shows(place, peaks.len(), &format!("{noun}s")) {
                continue;
            }
            let end = match peak.saddle {
                Some(saddle) => {
                    format!("meets {} at {}, at {}", name(saddle.parent), steps.value(saddle.height), saddle.cell)
                }
                None => format!("never ends, so it counts from its {farthest} cell"),
            };
            let (height, prominence) =
                (steps.value(peak.height), rounded(scene.units.real_difference(peak.prominence)));
            let doubt = if peak.certain { "" } else { ", but that is uncertain, as its group touches the rim" };
            steps.line(format!("At {}, {} has a height of {height}, and {end}.", peak.cell, name(place)));
            steps.line(format!("  Its prominence is {prominence}{doubt}."));
        }
        Ok(())
    }
}
