//! What is said of the regions, whether they were found in memory or in strips.

use landbridge::RegionStats;
use landbridge_map::{Json, Map, Table, TableBuilder, value_column};
use landbridge_render::{counted, figure};

use crate::shared::{Answer, Printing};

/// How many regions there are, on how many rows and columns.
#[derive(Clone, Copy)]
pub struct Count {
    pub regions: usize,
    pub dim: (usize, usize),
}

impl Count {
    pub fn json(self) -> Json {
        Json::default().with("regions", self.regions).with("rows", self.dim.0).with("cols", self.dim.1)
    }

    pub fn summary(self) -> String {
        let [rows, cols] = [self.dim.0, self.dim.1].map(|side| figure(side as u64));
        format!("{} on {rows} × {cols} cells.", counted(self.regions, "region"))
    }

    /// The answer of a job that has written its own files. `remark` follows the summary.
    pub fn answer(self, printing: Printing, remark: &str) -> Answer {
        Answer {
            number: Some((self.regions as u64).into()),
            json: printing.json.then(|| self.json()),
            summary: printing.summary.then(|| self.summary() + remark),
            afterword: None,
            steps: String::new(),
        }
    }
}

/// Each region's size, values and box.
pub(super) fn region_columns<'a>(
    map: &'a Map,
    regions: impl Iterator<Item = RegionStats> + 'a,
) -> TableBuilder<'a, (usize, RegionStats)> {
    let units = map.units();
    let in_real_order = move |mut stats: RegionStats| {
        if units.is_reversed() {
            std::mem::swap(&mut stats.min, &mut stats.max);
        }
        stats
    };
    Table::of(regions.map(in_real_order).enumerate())
        .whole("region", |(index, _)| index + 1)
        .whole("cells", |(_, region)| region.cells)
        .real("area", |(_, region)| region.area)
        .column("min", value_column(map), move |(_, region)| units.real(region.min))
        .column("max", value_column(map), move |(_, region)| units.real(region.max))
        .real("mean", move |(_, region)| units.real(region.mean.into()))
        .whole("row_min", |(_, region)| region.top_left.row)
        .whole("col_min", |(_, region)| region.top_left.col)
        .whole("row_max", |(_, region)| region.bottom_right.row)
        .whole("col_max", |(_, region)| region.bottom_right.col)
        .real("perimeter", |(_, region)| region.perimeter)
        .centre("", map.georeference(), |(_, region)| region.first)
}
