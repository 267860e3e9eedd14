//! `landbridge label`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use landbridge::{LabelOptions, Labels, Number, Selection};
use landbridge_formats::values;
use landbridge_formats::write::Field;
use landbridge_render::{Analysis, counted};

use crate::answer::{Answer, Json};
use crate::arguments::{Common, check_differences, not_negative};
use crate::input::{Map, valid_cells};
use crate::outputs::{Kind, Outputs};
use crate::terminal::{Stage, Terminal};
use crate::views::scene;

#[derive(Args)]
#[command(
    after_help = "Prints the number of regions. By default, equal values that share a side join.\n\nExamples:\n  \
    landbridge label cover.tif --out regions.tif --table regions.csv\n  \
    landbridge label cover.tif --select 41..43 --connectivity 8 --min-cells 5\n  \
    landbridge label N42E001.hgt --max-diff 10"
)]
pub(crate) struct Label {
    /// A raster (.tif .tiff .hgt .asc .npy .png .csv .tsv)
    input: PathBuf,
    /// The least difference at which neighbours join
    #[arg(long, value_name = "L", default_value = "0", value_parser = not_negative, allow_hyphen_values = true)]
    min_diff: Number,
    /// The greatest difference at which neighbours join
    #[arg(long, value_name = "R", default_value = "0", value_parser = not_negative, allow_hyphen_values = true)]
    max_diff: Number,
    /// Join all neighbours of these values, such as 41,42 or 21..24 or 300..; the rest is background
    #[arg(long, value_name = "VALUES", value_parser = values::parse, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["min_diff", "max_diff"])]
    select: Option<Selection>,
    /// Drop the regions of fewer cells than this
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_cells: usize,
    /// Write each cell's region, 0 for none (.tif .npy .asc .csv)
    #[arg(long, value_name = "LABELS", help_heading = "Writing")]
    out: Option<PathBuf>,
    /// Write each region's size, values and box
    #[arg(long, value_name = "CSV", help_heading = "Writing")]
    table: Option<PathBuf>,
    #[command(flatten)]
    pub common: Common,
}

impl Label {
    pub fn run(&self, terminal: &mut Terminal) -> Result<Answer> {
        let (min_diff, max_diff) = (self.min_diff, self.max_diff);
        check_differences(min_diff, max_diff)?;
        let planned = [(&self.out, Kind::Grid), (&self.table, Kind::TABLE)];
        let mut outputs = Outputs::plan(&planned, &[Some(&self.input)], &self.common)?;
        let map = Map::read(&self.input, &self.common, terminal)?;
        outputs.place(&map.georeference, terminal)?;

        terminal.stage(Stage::Analysing);
        let mut options = LabelOptions::default();
        (options.min_diff, options.max_diff) =
            (map.units.stored_difference(min_diff), map.units.stored_difference(max_diff));
        options.select = self.select.as_ref().map(|select| map.units.stored_selection(select));
        options.connectivity = self.common.connectivity.unwrap_or(options.connectivity);
        (options.min_cells, options.execution) = (self.min_cells, self.common.execution());
        let found = map.blame(landbridge::label(&map.grid(), &options))?;
        if let Some(select) = options.select.as_ref().filter(|_| found.count == 0) {
            ensure!(valid_cells(&map.grid().only(select)) > 0, "{}: --select matches no valid cell", map.name);
        }

        terminal.stage(Stage::Writing);
        if let Some(path) = &self.out {
            outputs.numbers(path, found.labels.view().into())?;
        }
        if let Some(path) = &self.table {
            write_table(&mut outputs, path, &found, &map)?;
        }

        let (rows, cols) = found.labels.dim();
        let mut answer = Answer::new(
            Some((found.count as u64).into()),
            Json::default().with("regions", found.count).with("rows", rows).with("cols", cols),
            format!("{} on {rows} × {cols} cells.", counted(found.count, "region")),
        );
        self.common.views.show(|| scene(&map, None, Analysis::Label(&options, &found)), &mut answer, &mut outputs)?;
        outputs.commit().map(|()| answer)
    }
}

fn write_table(outputs: &mut Outputs, path: &Path, found: &Labels, map: &Map) -> Result<()> {
    let spacing = map.blame(map.georeference.spacing())?;
    let rows = (1..).zip(map.blame(found.measure(&map.grid(), &spacing))?).map(|(region, stats): (usize, _)| {
        let (min, max) = if map.units.is_reversed() { (stats.max, stats.min) } else { (stats.min, stats.max) };
        let [min, max, mean] = [min, max, stats.mean.into()].map(|stored| Field::from(map.units.real(stored)));
        let (first, last) = (stats.top_left, stats.bottom_right);
        [
            region.into(),
            stats.cells.into(),
            stats.area.into(),
            min,
            max,
            mean,
            first.row.into(),
            first.col.into(),
            last.row.into(),
            last.col.into(),
        ]
    });
    outputs.table(
        path,
        ["region", "cells", "area", "min", "max", "mean", "row_min", "col_min", "row_max", "col_max"],
        rows,
    )
}
