//! The description of a raster.

use std::path::Path;

use landbridge::{Cell, Number, Spacing, ValueType};
use landbridge_formats::raster::{self, ReadOptions, type_name};
use landbridge_formats::{ErrorKind, Result};
use landbridge_geo::{Georeference, Units, significant};

use super::census::{Census, Class, MAX_CLASSES};
use super::text::{harmless, json_list, json_text, line, system_json, system_words};
use crate::context::{Context, Stage};
use crate::json::Json;
use crate::map::Map;
use crate::memory::Need;

/// The significant digits of a size or an area in words.
const DIGITS: usize = 7;

pub(super) struct RasterInfo {
    name: String,
    layers: usize,
    /// From 1.
    layer: usize,
    georeference: Georeference,
    value_type: Option<ValueType>,
    nodata: Option<Number>,
    units: Units,
    /// `None` if the cells were not read.
    census: Option<Census>,
}

impl RasterInfo {
    pub fn of_file(path: &Path, options: &ReadOptions, context: Context) -> Result<Self> {
        let mut options = options.clone();
        let layer = *options.layer.get_or_insert(1);
        context.stage(Stage::Reading(path));
        let header = raster::read_header(&[path.to_owned()], &options)?;
        let layers = header.layers;
        match Map::open(&[path.to_owned()], &options, Need::default(), context) {
            Ok(map) => return Ok(Self { layers, layer, ..Self::of_map(&map, context)? }),
            Err(error) if error.kind == ErrorKind::TooLarge => context.warn(format!("the cells are not read: {error}")),
            Err(error) => return Err(error),
        }
        let mut georeference = header.georeference;
        if let Some(bounds) = options.bounds {
            let window = georeference.cells_within(bounds)?;
            georeference = georeference.window(window);
        }
        Ok(Self {
            name: path.display().to_string(),
            layers,
            layer,
            georeference,
            value_type: header.value_type,
            nodata: header.nodata,
            units: Units(header.scaling),
            census: None,
        })
    }

    pub fn of_map(map: &Map, context: Context) -> Result<Self> {
        context.stage(Stage::Analysing);
        let spacing = map.spacing();
        context.warn_if(spacing.as_ref().err());
        let mut census = Census::of(&map.grid(), spacing.ok().as_ref())?;

        if map.units().is_reversed() {
            census.range.iter_mut().for_each(|range| range.reverse());
            census.classes.iter_mut().for_each(|classes| classes.reverse());
        }
        Ok(Self {
            name: map.name().to_owned(),
            layers: 1,
            layer: 1,
            georeference: map.georeference().clone(),
            value_type: Some(map.values().value_type()),
            nodata: map.nodata(),
            units: map.units(),
            census: Some(census),
        })
    }

    /// The width and height of a cell, in the unit of the coordinates.
    fn cell_size(&self) -> [f64; 2] {
        let Some([_, x_by_col, x_by_row, _, y_by_col, y_by_row]) = self.georeference.transform() else {
            return [1.0; 2];
        };
        [x_by_col.hypot(y_by_col), x_by_row.hypot(y_by_row)]
    }

    fn cell_unit(&self) -> &'static str {
        if self.georeference.is_lon_lat() { "degrees" } else { self.georeference.length_unit() }
    }

    /// On longitude and latitude, the width and height in metres of a cell of the middle row.
    fn cell_metres(&self) -> Option<[f64; 2]> {
        let spacing = self.georeference.spacing().ok().filter(|spacing| matches!(spacing, Spacing::Globe { .. }))?;
        let row = self.georeference.dim().0 / 2;
        let middle = Cell::new(row, 0);
        let neighbours = [Cell::new(row, 1), Cell::new(row.checked_sub(1).unwrap_or(1), 0)];
        Some(neighbours.map(|neighbour| spacing.distance(middle, neighbour)))
    }

    /// The outer edges, in the order that `bounds` takes.
    fn bounds(&self) -> [f64; 4] {
        let (rows, cols) = self.georeference.dim();
        let plain = || {
            let [x, y] = self.georeference.centre(Cell::default());
            [x - 0.5, 1.0, 0.0, y - 0.5, 0.0, 1.0]
        };
        let [left, x_by_col, x_by_row, top, y_by_col, y_by_row] = self.georeference.transform().unwrap_or_else(plain);
        let span = |start: f64, by_col: f64, by_row: f64| {
            let (across, down) = (by_col * cols as f64, by_row * rows as f64);
            (start + across.min(0.0) + down.min(0.0), start + across.max(0.0) + down.max(0.0))
        };
        let (xmin, xmax) = span(left, x_by_col, x_by_row);
        let (ymin, ymax) = span(top, y_by_col, y_by_row);
        [xmin, ymin, xmax, ymax]
    }

    fn invalid_cells(&self) -> Option<usize> {
        let (rows, cols) = self.georeference.dim();
        self.census.as_ref().map(|census| rows * cols - census.valid_cells)
    }

    fn range(&self) -> Option<[Number; 2]> {
        Some(self.census.as_ref()?.range?.map(|stored| self.units.real(stored)))
    }

    fn classes(&self) -> Option<&[Class]> {
        self.census.as_ref()?.classes.as_deref()
    }

    pub fn json(&self) -> Json {
        let (rows, cols) = self.georeference.dim();
        let floats = |floats: &[f64]| json_list(floats.iter().map(|&float| serde_json::Value::from(float)));
        let class = |class: &Class| {
            let json = Json::default().number("value", self.units.real(class.stored));
            json.with("cells", class.cells).number("area", Number::F64(class.area))
        };
        Json::default()
            .with("file", json_text(&self.name))
            .with("kind", json_text("raster"))
            .with("rows", rows)
            .with("cols", cols)
            .with("layers", self.layers)
            .with("layer", self.layer)
            .with("cell_size", floats(&self.cell_size()))
            .with("cell_unit", json_text(self.cell_unit()))
            .or_null("cell_metres", self.cell_metres().map(|size| floats(&size)))
            .with("length_unit", json_text(self.georeference.length_unit()))
            .with("bounds", floats(&self.bounds()))
            .or_null("crs", system_json(self.georeference.system()))
            .or_null("type", self.value_type.map(|value_type| json_text(&type_name(value_type))))
            .number("nodata", self.nodata)
            .or_null("invalid_cells", self.invalid_cells())
            .number("scale", Number::F64(self.units.0.map_or(1.0, |scaling| scaling.scale)))
            .number("offset", Number::F64(self.units.0.map_or(0.0, |scaling| scaling.offset)))
            .number("min", self.range().map(|range| range[0]))
            .number("max", self.range().map(|range| range[1]))
            .or_null("classes", self.classes().map(|classes| json_list(classes.iter().map(class))))
    }

    pub fn words(&self) -> String {
        let (rows, cols) = self.georeference.dim();
        let mut words = format!("{}\n", harmless(&self.name));
        words += &line("size", format!("{rows} rows × {cols} columns"));
        if self.layers > 1 {
            words += &line("layers", format!("{}, of which this is layer {}", self.layers, self.layer));
        }
        words += &line("cell", self.cell_words());
        let [xmin, ymin, xmax, ymax] = self.bounds().map(|edge| significant(edge, 10));
        words += &line("bounds", format!("{xmin},{ymin},{xmax},{ymax}"));
        words += &line("system", system_words(self.georeference.system()));
        words += &line("type", self.value_type.map_or("text".into(), type_name));
        words += &line("nodata", self.nodata.map_or("none".into(), |nodata| nodata.to_string()));
        if let Some(scaling) = self.units.0 {
            words += &line("scale", format!("{}, with the offset {}", scaling.scale, scaling.offset));
        }
        let Some(invalid_cells) = self.invalid_cells() else { return words };
        words += &line("invalid", format!("{invalid_cells} of {} cells", rows * cols));
        let Some([low, high]) = self.range() else { return words };
        words += &line("range", format!("{low} to {high}"));
        match self.classes() {
            Some(classes) => words + &line("classes", classes.len()) + &self.class_table(classes),
            None => words + &line("classes", format!("more than {MAX_CLASSES}")),
        }
    }

    fn cell_words(&self) -> String {
        if self.georeference.transform().is_none() {
            return "1 × 1, with no georeferencing".into();
        }
        let [width, height] = self.cell_size().map(|side| significant(side, DIGITS));
        let mut words = format!("{width} × {height} {}", self.cell_unit());
        if let Some([width, height]) = self.cell_metres().map(|size| size.map(|side| significant(side, 3))) {
            words += &format!(", about {width} × {height} m in the middle row");
        }
        if self.georeference.is_rotated() {
            words += ", rotated";
        }
        words
    }

    fn class_table(&self, classes: &[Class]) -> String {
        let area_heading = match self.georeference.length_unit() {
            "cells" => "area".into(),
            unit => format!("area ({unit}²)"),
        };
        let mut table = format!("  {:>12} {:>12} {area_heading:>18}\n", "value", "cells");
        for class in classes {
            let value = self.units.real(class.stored).to_string();
            let area = if class.area.is_finite() { significant(class.area, DIGITS).to_string() } else { "?".into() };
            table += &format!("  {value:>12} {:>12} {area:>18}\n", class.cells);
        }
        table
    }
}
