//! The regions as patches of classes, with the figures of FRAGSTATS.

use std::cmp::Ordering;

use landbridge::{FloatSum, Grid, LabelOptions, Labels, Number, Patches, Spacing, try_collect, try_push};
use landbridge_map::{Map, Result, Table, value_column, zeros};

use super::options::expect_classes;
use super::run::{LabelResult, PatchFigures};

/// What the patches of one value add up to.
struct Class {
    value: Number,
    patches: usize,
    area: f64,
    largest: f64,
    edge: f64,
    core_area: f64,
    squared_areas: f64,
    mean_nearest: f64,
}

impl LabelResult {
    /// Under a selection there are two classes: the selected cells, and the other valid ones.
    pub fn patch_figures(&self) -> Result<&PatchFigures> {
        self.patch_figures.get_or_find(|| {
            let map = &self.map;
            let Some(select) = &self.options.select else { return self.figures_of(&map.grid(), &self.labels) };
            let mut classes = zeros::<u8>(map.georeference().dim())?;
            for grid in [map.grid(), map.grid().only(select)] {
                grid.for_each_row(|row, values| -> Result<()> {
                    classes
                        .row_mut(row)
                        .iter_mut()
                        .zip(values)
                        .for_each(|(class, value)| *class += u8::from(!value.is_nan()));
                    Ok(())
                })?;
            }
            self.figures_of(&Grid::new(classes.view()).with_nodata(0).with_seam(map.grid().wraps()), &self.labels)
        })
    }

    fn figures_of(&self, classes: &Grid, labels: &Labels) -> Result<PatchFigures> {
        let spacing = self.spacing_for_lengths()?;
        let patches = self.map.with_file_name(Patches::new(classes, labels, &spacing, self.options.execution))?;
        Ok(PatchFigures { core_areas: patches.core_areas(self.edge_depth)?, nearest: patches.nearest()? })
    }

    fn spacing_for_lengths(&self) -> Result<Spacing> {
        self.map.with_file_name(self.map.georeference().spacing_for_lengths())
    }

    /// A row for each value that has a patch.
    pub fn class_table(&self) -> Result<Table<'_>> {
        expect_classes("class_table", self.options.max_diff)?;
        let map = &self.map;
        let mut classes = match &self.options.select {
            None => self.classes(&self.labels, self.patch_figures()?)?,
            Some(select) => {
                let of_equal_values = LabelOptions { select: None, ..self.options.clone() };
                let labels = map.with_file_name(landbridge::label(&map.grid().only(select), &of_equal_values))?;
                self.classes(&labels, &self.figures_of(&map.grid(), &labels)?)?
            }
        };
        if map.units().is_reversed() {
            classes.reverse();
        }
        let landscape = valid_area(map)?;
        Ok(Table::of(classes.into_iter())
            .column("class", value_column(map), |class| map.units().real(class.value))
            .real("area", |class| class.area)
            .real("share", move |class| 100.0 * class.area / landscape)
            .whole("patches", |class| class.patches)
            .real("largest", |class| class.largest)
            .real("edge", |class| class.edge)
            .real("core_area", |class| class.core_area)
            .real("mesh", move |class| class.squared_areas / landscape)
            .real("mean_nearest", |class| Some(class.mean_nearest).filter(|length| !length.is_nan()))
            .finish())
    }

    /// In the order of their stored values.
    fn classes(&self, labels: &Labels, figures: &PatchFigures) -> Result<Vec<Class>> {
        let (map, spacing) = (&self.map, self.spacing_for_lengths()?);
        let edges = Patches::new(&map.grid(), labels, &spacing, self.options.execution)?.edges()?;
        let regions = map.with_file_name(labels.measure(&map.grid(), &spacing))?;
        let mut patches = try_collect(regions.enumerate().map(|(place, region)| (region.min, place, region.area)))?;
        patches.sort_unstable_by(|one, other| one.partial_cmp(other).unwrap_or(Ordering::Equal));
        let mut classes = Vec::new();
        for same in patches.chunk_by(|one, other| one.0 == other.0) {
            let sum = |term: &dyn Fn(usize, f64) -> f64| {
                let mut sum = FloatSum::ZERO;
                same.iter().for_each(|&(_, place, area)| sum.add(term(place, area)));
                sum.total()
            };
            let class = Class {
                value: same[0].0,
                patches: same.len(),
                area: sum(&|_, area| area),
                largest: same.iter().map(|&(.., area)| area).fold(0.0, f64::max),
                edge: sum(&|place, _| edges[place]),
                core_area: sum(&|place, _| figures.core_areas[place]),
                squared_areas: sum(&|_, area| area * area),
                mean_nearest: sum(&|place, _| figures.nearest[place]) / same.len() as f64,
            };
            try_push(&mut classes, class)?;
        }
        Ok(classes)
    }
}

fn valid_area(map: &Map) -> Result<f64> {
    let (spacing, mut area) = (map.spacing()?, FloatSum::ZERO);
    if let Some(cell_area) = spacing.common_area() {
        return Ok(cell_area * map.grid().count_valid()? as f64);
    }
    map.grid().for_each_row(|row, values| -> Result<()> {
        let sizes = spacing.row_sizes(row);
        (0..values.len()).filter(|&col| !values[col].is_nan()).for_each(|col| area.add(sizes.area(col)));
        Ok(())
    })?;
    Ok(area.total())
}
