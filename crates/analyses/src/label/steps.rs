//! The regions, in the order in which a scan meets them.

use landbridge::Spacing;

use super::run::LabelResult;
use landbridge_map::Result;
use landbridge_render::counted;
use landbridge_render::steps::Explain;
use landbridge_render::steps::{Steps, letters};

impl Explain for LabelResult {
    fn explain(&self, steps: &mut Steps) -> Result<()> {
        let Self { options, labels: found, .. } = self;
        let grid = &steps.scene.grid;
        let rule = if options.select.is_some() {
            "are both selected".into()
        } else {
            steps.differences(options.min_diff, options.max_diff)
        };
        steps.line(format!("Cells join when they {} and {rule}.", steps.neighbours(options.connectivity)));
        if options.min_cells > 1 {
            steps.line(format!("Regions of fewer than {} cells are dropped.", options.min_cells));
        }
        if steps.is_small() {
            steps.line("Cells with the same letter are one region.");
        }
        steps.gap();
        steps.lettered_grid(|cell| grid.get(cell), |cell| found.labels[(cell.row, cell.col)]);
        steps.gap();
        for (index, stats) in found.measure(grid, &Spacing::default())?.enumerate() {
            if steps.shows(index, found.count, "regions") {
                let letter = if steps.is_small() { format!(" ({})", letters(index as u32 + 1)) } else { String::new() };
                let ends =
                    if steps.scene.units.is_reversed() { [stats.max, stats.min] } else { [stats.min, stats.max] };
                let [min, max] = ends.map(|end| steps.value(end));
                let values = if min == max { min.to_string() } else { format!("{min} to {max}") };
                let (cells, row) = (counted(stats.cells, "cell"), stats.top_left.row);
                steps.line(format!("Region {}{letter}: {cells} of {values}, first met in row {row}.", index + 1));
            }
        }
        Ok(())
    }
}
