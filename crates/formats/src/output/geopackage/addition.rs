//! Copying a layer from the attached database `staged`, with its index as it was packed there.

use landbridge::Task;
use rusqlite::{Connection, params};

use super::connection::{expect_to_go_on, has_table, texts};
use super::systems;
use super::triggers::add_index_triggers;
use crate::Result;
use crate::sqlite::{fault, identifier};

/// How many rows are copied between two looks for a cancellation.
const BATCH_ROWS: i64 = 4096;

/// A GeoPackage of rasters, or one with no index, may lack these.
pub(super) fn add_missing_tables(database: &Connection) -> Result<()> {
    for table in ["gpkg_geometry_columns", "gpkg_extensions"] {
        if !has_table(database, table)? {
            create(database, table)?;
        }
    }
    Ok(())
}

pub(super) fn add(database: &Connection, layer: &str) -> Result<()> {
    let sql = "SELECT srs_id FROM staged.gpkg_contents WHERE table_name = ?1";
    let staged_id = database.query_row(sql, [layer], |row| row.get(0)).map_err(fault)?;
    let system_id = systems::find_or_add(database, staged_id)?;
    create(database, layer)?;
    let columns = if system_id == staged_id { "*".into() } else { columns_in_system(database, layer, system_id)? };
    copy_rows(database, layer, &columns)?;

    let tree = format!("rtree_{layer}_geom");
    create(database, &tree)?;
    for part in ["node", "parent", "rowid"].map(|part| format!("{tree}_{part}")) {
        // A new tree has an empty root.
        database.execute(&format!("DELETE FROM main.{}", identifier(&part)), []).map_err(fault)?;
        copy_rows(database, &part, "*")?;
    }
    add_index_triggers(database, layer, &tree)?;
    register(database, layer, system_id)
}

fn create(database: &Connection, table: &str) -> Result<()> {
    let definitions =
        texts(database, "SELECT sql FROM staged.sqlite_schema WHERE type = 'table' AND name = ?1", [table])?;
    definitions.iter().try_for_each(|sql| database.execute(sql, []).map(drop).map_err(fault))
}

/// The layer's columns as SQL, with another system's ID in bytes 5 to 8 of each shape.
fn columns_in_system(database: &Connection, layer: &str, system_id: i32) -> Result<String> {
    let little_endian = system_id.swap_bytes();
    let shape = format!("CAST(substr(geom, 1, 4) || x'{little_endian:08x}' || substr(geom, 9) AS BLOB)");
    let names = texts(database, "SELECT name FROM pragma_table_info(?1, 'staged')", [layer])?;
    let columns = names.iter().map(|name| if name == "geom" { shape.clone() } else { identifier(name) });
    Ok(columns.collect::<Vec<_>>().join(", "))
}

fn copy_rows(database: &Connection, table: &str, columns: &str) -> Result<()> {
    let table = identifier(table);
    let sql = format!("SELECT coalesce(max(_rowid_), 0) FROM staged.{table}");
    let last: i64 = database.query_row(&sql, [], |row| row.get(0)).map_err(fault)?;
    // With OR FAIL, SQLite keeps no second journal from which to undo half a statement.
    let sql = format!(
        "INSERT OR FAIL INTO main.{table} SELECT {columns} FROM staged.{table} WHERE _rowid_ BETWEEN ?1 AND ?2"
    );
    let mut statement = database.prepare(&sql).map_err(fault)?;
    let task = Task::unnamed();
    for first in (1..=last).step_by(BATCH_ROWS as usize) {
        expect_to_go_on(&task)?;
        statement.execute([first, first + BATCH_ROWS - 1]).map_err(fault)?;
    }
    Ok(())
}

fn register(database: &Connection, layer: &str, system_id: i32) -> Result<()> {
    // An identifier is optional but unique, and another layer may have this one as its title.
    let contents = "INSERT INTO main.gpkg_contents
                    (table_name, data_type, identifier, description, last_change, min_x, min_y, max_x, max_y, srs_id)
                    SELECT table_name, data_type,
                        CASE WHEN NOT EXISTS (SELECT 1 FROM main.gpkg_contents WHERE identifier = ?1) THEN ?1 END,
                        description, last_change, min_x, min_y, max_x, max_y, ?2
                    FROM staged.gpkg_contents WHERE table_name = ?1";
    let geometry = "INSERT INTO main.gpkg_geometry_columns (table_name, column_name, geometry_type_name, srs_id, z, m)
                    SELECT table_name, column_name, geometry_type_name, ?2, z, m
                    FROM staged.gpkg_geometry_columns WHERE table_name = ?1";
    for sql in [contents, geometry] {
        database.execute(sql, params![layer, system_id]).map_err(fault)?;
    }
    let index = "INSERT INTO main.gpkg_extensions (table_name, column_name, extension_name, definition, scope)
                 SELECT * FROM staged.gpkg_extensions WHERE table_name = ?1";
    database.execute(index, [layer]).map(drop).map_err(fault)
}
