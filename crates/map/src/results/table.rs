//! Tables, which are made a row at a time so that a large one need not be held.

use landbridge::{Cell, Task, ValueType};
use landbridge_formats::Result;
use landbridge_formats::write::{ColumnType, Field};
use landbridge_geo::Georeference;

use crate::map::Map;

/// The type of column that holds a map's real values exactly.
pub fn value_column(map: &Map) -> ColumnType {
    match map.value_type() {
        _ if map.units().0.is_some() => ColumnType::Real,
        ValueType::F64 => ColumnType::Real,
        ValueType::F32 => ColumnType::Single,
        ValueType::U64 => ColumnType::Unsigned,
        _ => ColumnType::Whole,
    }
}

/// The type of column that holds the difference of two of a map's real values.
pub fn difference_column(map: &Map) -> ColumnType {
    match value_column(map) {
        ColumnType::Single => ColumnType::Real,
        same => same,
    }
}

/// A column's heading and type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    /// The heading.
    pub name: String,
    /// What it holds.
    pub kind: ColumnType,
}

/// Fills a buffer with the next row, or returns false.
type NextRow<'a> = Box<dyn FnMut(&mut Vec<Field<'a>>) -> bool + 'a>;

/// Named columns, and their rows.
pub struct Table<'a> {
    columns: Vec<Column>,
    next_row: NextRow<'a>,
    /// How many rows there are, at least.
    rows: usize,
}

impl<'a> Table<'a> {
    /// Starts a table with one row for each item.
    pub fn of<Row: 'a>(rows: impl Iterator<Item = Row> + 'a) -> TableBuilder<'a, Row> {
        TableBuilder { rows: Box::new(rows), columns: Vec::new(), getters: Vec::new() }
    }

    /// The columns, in order.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The headings, in order.
    pub fn names(&self) -> Vec<String> {
        self.columns.iter().map(|column| column.name.clone()).collect()
    }

    /// Visits each row, which has one field for each column.
    pub fn for_each_row(mut self, mut visit: impl FnMut(&[Field<'a>]) -> Result<()>) -> Result<()> {
        let mut fields = Vec::new();
        let task = Task::begin("making the table", self.rows as u64);
        while (self.next_row)(&mut fields) {
            task.advance(1)?;
            visit(&fields)?;
        }
        Ok(())
    }
}

type Getter<'a, Row> = Box<dyn Fn(&Row) -> Field<'a> + 'a>;

/// Keeps each heading beside the code that fills its column.
pub struct TableBuilder<'a, Row> {
    rows: Box<dyn Iterator<Item = Row> + 'a>,
    columns: Vec<Column>,
    getters: Vec<Getter<'a, Row>>,
}

impl<'a, Row: 'a> TableBuilder<'a, Row> {
    pub fn column<T: Into<Field<'a>>>(mut self, name: &str, kind: ColumnType, get: impl Fn(&Row) -> T + 'a) -> Self {
        self.columns.push(Column { name: name.into(), kind });
        self.getters.push(Box::new(move |row| get(row).into()));
        self
    }

    pub fn whole<T: Into<Field<'a>>>(self, name: &str, get: impl Fn(&Row) -> T + 'a) -> Self {
        self.column(name, ColumnType::Whole, get)
    }

    pub fn real<T: Into<Field<'a>>>(self, name: &str, get: impl Fn(&Row) -> T + 'a) -> Self {
        self.column(name, ColumnType::Real, get)
    }

    pub fn text(self, name: &str, get: impl Fn(&Row) -> Option<&'a str> + 'a) -> Self {
        self.column(name, ColumnType::Text, get)
    }

    /// The columns `row` and `col` of a cell, after `prefix`.
    pub fn position(self, prefix: &str, cell: impl Fn(&Row) -> Cell + Copy + 'a) -> Self {
        self.whole(&format!("{prefix}row"), move |row| cell(row).row)
            .whole(&format!("{prefix}col"), move |row| cell(row).col)
    }

    /// The columns `x` and `y` of a cell's centre, after `prefix`.
    pub fn centre(self, prefix: &str, map: &'a Georeference, cell: impl Fn(&Row) -> Cell + Copy + 'a) -> Self {
        self.real(&format!("{prefix}x"), move |row| map.centre(cell(row))[0])
            .real(&format!("{prefix}y"), move |row| map.centre(cell(row))[1])
    }

    pub fn finish(self) -> Table<'a> {
        let Self { mut rows, columns, getters } = self;
        let (count, _) = rows.size_hint();
        let next_row = move |fields: &mut Vec<Field<'a>>| {
            let Some(row) = rows.next() else { return false };
            fields.clear();
            fields.extend(getters.iter().map(|get| get(&row)));
            true
        };
        Table { columns, next_row: Box::new(next_row), rows: count }
    }
}
