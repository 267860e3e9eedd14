//! Writing layers to a GeoPackage, in the map's own coordinates and with a spatial index.

mod blob;
mod database;
mod index;
mod rows;

use landbridge::Number;
use rusqlite::types::Value;
use rusqlite::{Connection, OpenFlags, params};

use super::shape::{Shape, ShapeKind};
use super::table::{ColumnType, Field};
use crate::output::StagedFile;
use crate::rings::union;
use crate::sqlite::{USER_DEFINED_SYSTEM, fault, identifier};
use crate::{Error, Result};
use blob::Encoder;
use database::Database;
use index::{Entry, Index};
use landbridge_geo::{Georeference, System};
use rows::Rows;

const UNDEFINED_CARTESIAN: i32 = -1;
const DESCRIPTION: &str = "Written by landbridge";
/// The date of each layer. It is fixed so that the bytes are.
const LAST_CHANGE: &str = "1970-01-01T00:00:00.000Z";

/// Writes layers of features, one after another. The same features give the same bytes.
#[derive(Debug)]
pub struct GeoPackageWriter {
    database: Database,
    encoder: Encoder,
    system_id: i32,
    layer: Option<OpenLayer>,
}

#[derive(Debug)]
struct OpenLayer {
    name: String,
    kind: ShapeKind,
    columns: usize,
    rows: Rows,
    count: i64,
    bounds: Option<[f64; 4]>,
    index: Index,
}

impl GeoPackageWriter {
    /// Starts a GeoPackage in a file to which nothing else is written. Commit that after [`finish`](Self::finish),
    /// which moves the layers into the target if that is a GeoPackage already.
    pub fn new(file: &StagedFile, map: &Georeference) -> Result<Self> {
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection = Connection::open_with_flags(file.temporary_path(), flags).map_err(fault)?;
        connection.execute_batch(include_str!("schema.sql")).map_err(fault)?;
        add_system(&connection, &System::from_epsg(4326))?;
        let system_id = match map.system() {
            Some(system) => add_system(&connection, system)?,
            None => UNDEFINED_CARTESIAN,
        };
        let database = Database::new(connection, file.handle_to_sync()?);
        Ok(Self { database, encoder: Encoder::new(map, system_id), system_id, layer: None })
    }

    /// Lets a second thread store the features while the caller makes the next. The bytes stay the same.
    pub fn use_a_second_thread(&mut self) {
        self.database.may_use_a_thread = true;
    }

    /// Ends the layer before, and starts one. Besides `columns` it has `fid` and `geom`.
    pub fn begin_layer(&mut self, name: &str, kind: ShapeKind, columns: &[(&str, ColumnType)]) -> Result<()> {
        self.end_layer()?;
        let geometry = match kind {
            ShapeKind::Point => "POINT",
            ShapeKind::Line => "LINESTRING",
            ShapeKind::Polygons => "MULTIPOLYGON",
        };
        let table = identifier(name);
        let mut sql = format!("CREATE TABLE {table} (fid INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL, geom {geometry}");
        for &(column, kind) in columns {
            sql += &format!(", {} {}", identifier(column), declared_type(kind));
        }
        self.database.idle()?.execute(&(sql + ")"), []).map_err(fault)?;
        let sql = "INSERT INTO gpkg_geometry_columns VALUES (?1, 'geom', ?2, ?3, 0, 0)";
        self.database.idle()?.execute(sql, params![name, geometry, self.system_id]).map_err(fault)?;
        let index = Index::new(&mut self.database, name)?;
        self.layer = Some(OpenLayer {
            name: name.to_owned(),
            kind,
            columns: columns.len(),
            rows: Rows::new(name, columns.len() + 2),
            count: 0,
            bounds: None,
            index,
        });
        Ok(())
    }

    /// Adds a feature to the layer, with one field for each column.
    ///
    /// # Errors
    /// If the shape or the fields do not fit the layer, or an integer does not fit an `i64`.
    pub fn add(&mut self, shape: &Shape, fields: &[Field<'_>]) -> Result<()> {
        let layer = self.layer.as_mut().filter(|layer| layer.kind == shape.kind() && layer.columns == fields.len());
        let layer = layer.ok_or_else(|| Error::invalid("a feature must have the shape and the fields of its layer"))?;
        let encoded = self.encoder.encode(shape)?;
        let mut row = Vec::with_capacity(fields.len() + 2);
        // SQLite numbers the rows from 1 faster than it checks that a given number is new.
        row.extend([Value::Null, Value::Null]);
        for &field in fields {
            row.push(value(field)?);
        }
        layer.count += 1;
        if let Some((blob, bounds)) = encoded {
            row[1] = Value::Blob(blob);
            layer.bounds = Some(union(layer.bounds.unwrap_or(bounds), bounds));
            layer.index.add(&mut self.database, Entry::around(layer.count, bounds))?;
        }
        layer.rows.add(&mut self.database, row)
    }

    /// Ends the last layer and closes the database.
    pub fn finish(mut self) -> Result<()> {
        self.end_layer()?;
        self.database.commit()
    }

    fn end_layer(&mut self) -> Result<()> {
        let Some(mut layer) = self.layer.take() else { return Ok(()) };
        layer.rows.flush(&mut self.database)?;
        let [left, bottom, right, top] = [0, 1, 2, 3].map(|side| layer.bounds.map(|bounds| bounds[side]));
        let sql = "INSERT INTO gpkg_contents VALUES (?1, 'features', ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)";
        let row = params![layer.name, DESCRIPTION, LAST_CHANGE, left, bottom, right, top, self.system_id];
        self.database.idle()?.execute(sql, row).map_err(fault)?;
        layer.index.finish(&mut self.database)
    }
}

/// Lists a system in the file, and gives its ID there.
fn add_system(connection: &Connection, system: &System) -> Result<i32> {
    let definition = system.to_prj();
    let (organization, id) = match (system.epsg(), &definition) {
        (Some(code), _) => ("EPSG", i32::from(code)),
        (None, Some(_)) => ("NONE", USER_DEFINED_SYSTEM),
        (None, None) => return Ok(UNDEFINED_CARTESIAN),
    };
    let definition = definition.as_deref().unwrap_or("undefined");
    let name = definition.split('"').nth(1).unwrap_or("unknown");
    let sql = "INSERT OR IGNORE INTO gpkg_spatial_ref_sys VALUES (?1, ?2, ?3, ?2, ?4, NULL)";
    connection.execute(sql, params![name, id, organization, definition]).map_err(fault)?;
    Ok(id)
}

fn declared_type(kind: ColumnType) -> &'static str {
    match kind {
        ColumnType::Whole | ColumnType::Unsigned => "INTEGER",
        ColumnType::Single => "FLOAT",
        ColumnType::Real => "REAL",
        ColumnType::Text => "TEXT",
    }
}

fn value(field: Field<'_>) -> Result<Value> {
    match field {
        Field::Number(Number::Int(whole)) => i64::try_from(whole).map(Value::Integer).map_err(|_| {
            Error::unsupported(format!("{whole} is too large for a GeoPackage's integers; write a .geojson or a .csv"))
        }),
        Field::Number(number) if number.to_f64().is_finite() => Ok(Value::Real(number.to_f64())),
        Field::Text(text) => Ok(Value::Text(text.to_owned())),
        Field::Number(_) | Field::Empty => Ok(Value::Null),
    }
}
