//! What is said of the regions, whether they were found in memory or in strips.

use landbridge::{Cell, LabelOptions, RegionStats, Task, try_filled, zeroed};
use landbridge_map::{Json, Map, Result, Table, TableBuilder, value_column};
use landbridge_render::{Measures, counted, figure, percent};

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

    /// The summary with the regions' area and the largest of them. `read_row` gives the labels of a row.
    pub fn summary_with_areas(
        self,
        map: &Map,
        options: &LabelOptions,
        mut read_row: impl FnMut(usize, &mut [u32]),
    ) -> Result<String> {
        let Some(spacing) = map.spacing().ok().filter(|_| self.regions > 0) else { return Ok(self.summary()) };
        let (mut areas, mut labels) = (try_filled(0.0, self.regions + 1)?, zeroed(self.dim.1)?);
        let (mut largest, mut in_the_largest) = (0, Cell::default());
        let task = Task::unnamed();
        for row in 0..self.dim.0 {
            read_row(row, &mut labels);
            let (sizes, mut end) = (spacing.row_sizes(row), 0);
            for run in labels.chunk_by(|one, other| one == other) {
                let (region, cols) = (run[0] as usize, end..end + run.len());
                end = cols.end;
                if region != 0 {
                    areas[region] += sizes.area_of(cols.clone());
                    if areas[region] > areas[largest] || areas[region] == areas[largest] && region < largest {
                        (largest, in_the_largest) = (region, Cell::new(row, cols.start));
                    }
                }
            }
            task.advance(0)?;
        }
        let (measures, total) = (Measures::of(map.georeference()), areas.iter().sum::<f64>());
        let class = map.grid().get(in_the_largest).filter(|_| are_of_one_class_each(options));
        let class = class.map_or(String::new(), |value| format!(", of class {}", map.units().real(value)));
        Ok(match self.regions {
            1 => format!("1 region{class}{} covers {}.", if class.is_empty() { "" } else { "," }, measures.area(total)),
            count => format!(
                "{} cover {}. The largest is region {largest}{class}, with {}: {} of that.",
                counted(count, "region"),
                measures.area(total),
                measures.area(areas[largest]),
                percent(100.0 * areas[largest] / total)
            ),
        })
    }

    /// The answer of a job that has written its own files.
    pub fn answer(self, printing: Printing, summary: Option<String>) -> Answer {
        Answer {
            number: Some((self.regions as u64).into()),
            json: printing.json.then(|| self.json()),
            summary,
            afterword: None,
            steps: String::new(),
        }
    }
}

/// Whether all cells of a region have one value. Selected cells join whatever their values.
pub(super) fn are_of_one_class_each(options: &LabelOptions) -> bool {
    options
        .select
        .as_ref()
        .map_or(options.max_diff == 0, |select| matches!(select.ranges(), [(low, high)] if low == high))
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
