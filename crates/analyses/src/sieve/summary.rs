//! What is said of a sieved map, whether that was held in memory or not.

use landbridge_map::Json;
use landbridge_render::{counted, percent};

pub struct Counts {
    pub changed_cells: usize,
    pub regions: usize,
    pub specks_left: usize,
}

impl Counts {
    pub fn json(&self) -> Json {
        let json = Json::default().with("changed_cells", self.changed_cells);
        json.with("regions", self.regions).with("specks_left", self.specks_left)
    }

    pub fn in_words(&self, valid_cells: usize, is_one_pass: bool) -> String {
        let (changed, regions) = (counted(self.changed_cells, "cell"), counted(self.regions, "region"));
        let share = percent(100.0 * self.changed_cells as f64 / valid_cells.max(1) as f64);
        let summary = format!("The sieve changed {changed}, which is {share} of the map, and leaves {regions}.");
        match self.specks_left {
            0 => summary,
            left if is_one_pass => format!("{summary} One pass leaves {}.", counted(left, "speck")),
            left => format!("{summary} That includes {} with no large region to join.", counted(left, "speck")),
        }
    }
}
