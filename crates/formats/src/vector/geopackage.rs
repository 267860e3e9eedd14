//! Layers from a GeoPackage, which may be a stranger's or open in another program.

use std::fs::{self, File};
use std::path::Path;

use landbridge::Task;
use rusqlite::config::DbConfig;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, Params, Row};

use super::layer::{Attribute, Feature, Gatherer, Geometry, Layer, LayerInfo};
use super::{names, wkb};
use crate::scratch::Scratch;
use crate::sqlite::{identifier, immutable_uri, with_suffix};
use crate::{Error, Place, Result, sqlite};
use landbridge_geo::System;

/// A view's query may never end, so SQLite may take only this many steps, and some more for each byte of the file.
const STEPS: u64 = 10_000_000;
const STEPS_A_BYTE: u64 = 200;
const STEPS_BETWEEN_CHECKS: u16 = 10_000;

/// A layer, as the file's own tables list it.
struct Table {
    name: String,
    geometry_column: String,
    geometry_type: String,
    system_id: i64,
    bounds: [Option<f64>; 4],
    is_view: bool,
}

struct Column {
    name: String,
    declared_type: String,
    is_key: bool,
}

/// `given` is the path as the user gave it, which may be an archive's.
pub(super) fn read(path: &Path, layer: Option<&str>, field: Option<&str>, given: &Path) -> Result<Layer> {
    let database = Database::open(path)?;
    let tables = database.tables(layer)?;
    // Views only show what the tables hold, so they are no rivals of a lone table.
    let stored: Vec<&Table> = tables.iter().filter(|table| !table.is_view).collect();
    let (([table], _) | (_, &[table])) = (&tables[..], &stored[..]) else {
        let names: Vec<&str> = tables.iter().map(|table| table.name.as_str()).collect();
        return Err(names::several_layers(&names, given));
    };
    Ok(Layer { system: database.system(table)?, features: database.features(table, field)?, ..Layer::default() })
}

pub(super) fn describe(path: &Path, layer: Option<&str>) -> Result<Vec<LayerInfo>> {
    let database = Database::open(path)?;
    let describe = |table: Table| {
        let columns = database.columns(&table)?.into_iter();
        Ok(LayerInfo {
            geometry: geometry_name(&table.geometry_type).to_owned(),
            features: database.count(&table)?,
            system: database.system(&table)?,
            bounds: match table.bounds {
                [Some(left), Some(bottom), Some(right), Some(top)] => Some([left, bottom, right, top]),
                _ => None,
            },
            fields: columns.map(|column| (column.name, type_name(&column.declared_type).to_owned())).collect(),
            name: table.name,
        })
    };
    database.tables(layer)?.into_iter().map(describe).collect()
}

/// SQLite's error as ours.
fn fault(error: rusqlite::Error) -> Error {
    if error.sqlite_error_code() != Some(ErrorCode::OperationInterrupted) {
        return sqlite::fault(error);
    }
    match Task::unnamed().advance(0) {
        Err(cancelled) => cancelled.into(),
        Ok(()) => Error::too_large("the query of its SQL view takes too long; save that as a table with ogr2ogr"),
    }
}

fn geometry_name(declared: &str) -> &'static str {
    match declared.to_ascii_uppercase().trim_start_matches("MULTI") {
        "POINT" => "point",
        "LINESTRING" => "line",
        "POLYGON" => "polygon",
        "GEOMETRY" | "GEOMETRYCOLLECTION" => "mixed",
        _ => "curve",
    }
}

fn type_name(declared: &str) -> &'static str {
    match declared.to_ascii_uppercase().as_str() {
        "BOOLEAN" => "boolean",
        "FLOAT" | "DOUBLE" | "REAL" => "real",
        "DATE" | "DATETIME" => "date",
        other if other.contains("INT") => "integer",
        other if other.starts_with("BLOB") => "binary",
        _ => "text",
    }
}

struct Database {
    connection: Connection,
    /// Declared last, so that it is removed once the connection is closed.
    _copy: Option<Scratch>,
}

impl Database {
    /// Opens it so that nothing is written to the file or beside it, and of its own SQL only views run.
    fn open(path: &Path) -> Result<Self> {
        // SQLite would not say why a file cannot be opened.
        let mut bytes = File::open(path)?.metadata()?.len();
        let path = fs::canonicalize(path)?;
        let mut journals = vec!["-wal", "-journal"];
        journals.retain(|suffix| fs::metadata(with_suffix(&path, suffix)).is_ok_and(|journal| journal.len() > 0));
        let mut copy = None;
        let connection = if journals.is_empty() {
            Connection::open_with_flags(
                immutable_uri(&path),
                OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI,
            )
        } else {
            // The latest edits are in a journal, which SQLite cannot apply without writing.
            let private = copy.insert(Scratch::new()?).path().join("copy.gpkg");
            for suffix in journals.into_iter().chain([""]) {
                let mut original = File::open(with_suffix(&path, suffix))?;
                bytes += std::io::copy(&mut original, &mut File::create_new(with_suffix(&private, suffix))?)?;
            }
            Connection::open_with_flags(private, OpenFlags::SQLITE_OPEN_READ_WRITE)
        };
        let mut connection = connection.map_err(fault)?;
        let settings = [
            (DbConfig::SQLITE_DBCONFIG_DEFENSIVE, true),
            (DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false),
            (DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false),
            // Or else the name of a missing column would be read as text.
            (DbConfig::SQLITE_DBCONFIG_DQS_DML, false),
        ];
        for (setting, value) in settings {
            connection.set_db_config(setting, value).map_err(fault)?;
        }
        connection.execute_batch("PRAGMA cell_size_check = ON; PRAGMA query_only = ON").map_err(fault)?;
        let mut steps_left = bytes.saturating_mul(STEPS_A_BYTE).saturating_add(STEPS);
        let must_stop = move || {
            steps_left = steps_left.saturating_sub(STEPS_BETWEEN_CHECKS.into());
            steps_left == 0 || Task::unnamed().advance(0).is_err()
        };
        connection.progress_handler(STEPS_BETWEEN_CHECKS.into(), Some(must_stop)).map_err(fault)?;
        Ok(Self { connection, _copy: copy })
    }

    fn rows<T>(&self, sql: &str, values: impl Params, read: fn(&Row<'_>) -> rusqlite::Result<T>) -> Result<Vec<T>> {
        let mut statement = self.connection.prepare(sql).map_err(fault)?;
        statement.query_map(values, read).and_then(Iterator::collect).map_err(fault)
    }

    /// The layer with this name, or else all of them. There is at least one.
    fn tables(&self, wanted: Option<&str>) -> Result<Vec<Table>> {
        let sql = "SELECT g.table_name, column_name, geometry_type_name, g.srs_id, min_x, min_y, max_x, max_y,
                   s.type = 'view'
                   FROM gpkg_geometry_columns AS g JOIN gpkg_contents AS c ON g.table_name = c.table_name
                   JOIN sqlite_schema AS s ON s.name = g.table_name COLLATE NOCASE AND s.type IN ('table', 'view')
                   ORDER BY g.rowid";
        let mut tables = Vec::new();
        if self.connection.table_exists(None, "gpkg_geometry_columns").map_err(fault)? {
            tables = self.rows(sql, [], |row| {
                Ok(Table {
                    name: row.get(0)?,
                    geometry_column: row.get(1)?,
                    geometry_type: row.get(2)?,
                    system_id: row.get(3)?,
                    bounds: [4, 5, 6, 7].map(|column| row.get(column).ok()),
                    is_view: row.get(8)?,
                })
            })?;
        }
        if tables.is_empty() {
            return Err(Error::invalid("it holds no table of features; rasters in a GeoPackage are not read"));
        }
        let Some(wanted) = wanted else {
            // A view that needs another program's functions is no reason to refuse the rest.
            let works = |table: &Table| !table.is_view || self.columns(table).is_ok();
            if tables.iter().any(works) {
                tables.retain(works);
            }
            return Ok(tables);
        };
        let names: Vec<&str> = tables.iter().map(|table| table.name.as_str()).collect();
        let index = names::find("layer", wanted, &names)?;
        Ok(vec![tables.swap_remove(index)])
    }

    /// All but the geometry and, since they run the file's own SQL, the generated ones.
    fn columns(&self, table: &Table) -> Result<Vec<Column>> {
        let sql = "SELECT name, type, pk FROM pragma_table_info(?1) WHERE name <> ?2 COLLATE NOCASE";
        self.rows(sql, [&table.name, &table.geometry_column], |row| {
            Ok(Column { name: row.get(0)?, declared_type: row.get(1)?, is_key: row.get(2)? })
        })
    }

    fn count(&self, table: &Table) -> Result<usize> {
        let sql = format!("SELECT count(*) FROM {}", identifier(&table.name));
        let count: i64 = self.connection.query_row(&sql, [], |row| row.get(0)).map_err(fault)?;
        Ok(usize::try_from(count).unwrap_or(usize::MAX))
    }

    fn system(&self, table: &Table) -> Result<Option<System>> {
        // The standard reserves these for undefined systems.
        if matches!(table.system_id, -1 | 0) {
            return Ok(None);
        }
        let read = |row: &Row<'_>| {
            let text = |column: &str| row.get::<_, String>(column).unwrap_or_default();
            let code = row.get::<_, u16>("organization_coordsys_id").ok();
            let epsg = code.filter(|_| text("organization").eq_ignore_ascii_case("EPSG"));
            Ok((epsg, text("srs_name"), [text("definition"), text("definition_12_063")]))
        };
        let sql = "SELECT * FROM gpkg_spatial_ref_sys WHERE srs_id = ?1";
        let found = self.connection.query_row(sql, [table.system_id], read).optional().map_err(fault)?;
        let (epsg, name, definitions) = found.unwrap_or_default();
        // GDAL's own entry for a layer with no system.
        if name.eq_ignore_ascii_case("Undefined SRS") {
            return Ok(None);
        }
        let coded = epsg.map(System::from_epsg);
        let known = coded.clone().filter(|system| system.definition().is_some());
        let system = known.or_else(|| definitions.iter().find_map(|text| System::from_wkt(text))).or(coded);
        let is_undefined = |text: &String| ["", "undefined"].contains(&text.trim().to_ascii_lowercase().as_str());
        if system.is_none() && !definitions.iter().all(is_undefined) {
            return Err(Error::invalid("its coordinate system is not well-known text; set it with ogr2ogr -a_srs"));
        }
        Ok(system)
    }

    fn features(&self, table: &Table, field: Option<&str>) -> Result<Vec<Feature>> {
        let columns = self.columns(table)?;
        let names: Vec<&str> = columns.iter().map(|column| column.name.as_str()).collect();
        let id = match field {
            Some(field) => identifier(names[names::find("field", field, &names)?]),
            None => "NULL".to_owned(),
        };
        let mut selected = vec![identifier(&table.geometry_column), id];
        selected.extend(names::name_fields(&names).into_iter().map(|column| identifier(names[column])));
        let mut sql = format!("SELECT {} FROM {}", selected.join(", "), identifier(&table.name));
        if let Some(key) = columns.iter().find(|column| column.is_key) {
            sql += &format!(" ORDER BY {}", identifier(&key.name));
        }

        let mut gatherer = Gatherer::expecting(self.count(table)?)?;
        let mut statement = self.connection.prepare(&sql).map_err(fault)?;
        let mut rows = statement.query([]).map_err(fault)?;
        while let Some(row) = rows.next().map_err(fault)? {
            let place = Place::Feature(gatherer.features.len() + 1);
            let added = feature(row, selected.len()).and_then(|feature| gatherer.push(feature));
            added.map_err(|error| error.at(place))?;
        }
        Ok(gatherer.features)
    }
}

/// From a row of the geometry, the ID and then the fields that may hold a name.
fn feature(row: &Row<'_>, columns: usize) -> Result<Feature> {
    let geometry = match row.get_ref(0).map_err(fault)? {
        ValueRef::Null => Geometry::default(),
        value => wkb::parse(value.as_blob().unwrap_or_default())?,
    };
    let id = attribute(row.get_ref(1).map_err(fault)?);
    let name = (2..columns).find_map(|column| attribute(row.get_ref(column).ok()?).into_name());
    Ok(Feature { geometry, id, name })
}

fn attribute(value: ValueRef<'_>) -> Attribute {
    match value {
        ValueRef::Null => Attribute::Null,
        ValueRef::Integer(whole) => Attribute::Whole(whole),
        ValueRef::Real(number) => Attribute::real(number),
        ValueRef::Text(text) => Attribute::Text(String::from_utf8_lossy(text).into_owned()),
        ValueRef::Blob(bytes) => Attribute::Text(bytes.iter().map(|byte| format!("{byte:02x}")).collect()),
    }
}
