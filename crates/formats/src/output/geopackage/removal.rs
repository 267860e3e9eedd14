//! Taking a layer out of a GeoPackage, with all that describes it. Its styles in QGIS stay, for the next of its name.
//!
//! SQLite takes names that differ in the case of ASCII letters for one, so every comparison here does.

use rusqlite::Connection;

use super::connection::{has_column, has_table, texts};
use crate::sqlite::{fault, identifier};
use crate::{Error, Result};

/// Fails unless the name is free, or that of a layer of features on which nothing else depends.
pub(super) fn check(database: &Connection, layer: &str) -> Result<()> {
    let sql = "SELECT s.type FROM main.sqlite_schema AS s WHERE s.name = ?1 COLLATE NOCASE AND s.type <> 'trigger'
               AND NOT (s.type = 'table' AND EXISTS (
                   SELECT 1 FROM main.gpkg_contents WHERE table_name = ?1 COLLATE NOCASE AND data_type = 'features'))";
    let relations = "SELECT mapping_table_name FROM main.gpkgext_relations
                     WHERE ?1 COLLATE NOCASE IN (base_table_name, related_table_name)";
    let obstacle = if let Some(kind) = texts(database, sql, [layer])?.first() {
        format!("its {kind} {layer:?} is not a table of features, and would be lost")
    } else if has_table(database, "gpkgext_relations")?
        && let Some(mapping) = texts(database, relations, [layer])?.first()
    {
        format!("its table {mapping:?} links to the features of {layer:?}, which would become others")
    } else {
        return Ok(());
    };
    Err(Error::invalid(format!("{obstacle}; give the layer another name, as in out.gpkg:NAME")))
}

/// This also clears what is left of a layer whose table alone was dropped.
pub(super) fn remove(database: &Connection, layer: &str) -> Result<()> {
    check(database, layer)?;
    let sql = "SELECT 'rtree_' || table_name || '_' || column_name FROM main.gpkg_geometry_columns
               WHERE table_name = ?1 COLLATE NOCASE";
    // A table's triggers and indexes go with it.
    for table in [layer.to_owned()].into_iter().chain(texts(database, sql, [layer])?) {
        database.execute(&format!("DROP TABLE IF EXISTS main.{}", identifier(&table)), []).map_err(fault)?;
    }
    remove_metadata(database, layer)?;
    // The standard's tables, its extensions' and GDAL's all name a layer in the same way.
    let sql = "SELECT name FROM main.sqlite_schema WHERE type = 'table' AND (name GLOB 'gpkg_*' OR name IN
               ('nga_contents_id', 'nga_geometry_index', 'nga_table_index'))";
    for table in texts(database, sql, [])? {
        if has_column(database, &table, "table_name")? {
            let sql = format!("DELETE FROM main.{} WHERE table_name = ?1 COLLATE NOCASE", identifier(&table));
            database.execute(&sql, [layer]).map_err(fault)?;
        }
    }
    Ok(())
}

/// Removes the documents that describe this layer and nothing else.
fn remove_metadata(database: &Connection, layer: &str) -> Result<()> {
    if has_table(database, "gpkg_metadata")? && has_table(database, "gpkg_metadata_reference")? {
        let sql = "WITH reference AS (
                       SELECT md_file_id, md_parent_id, table_name IS ?1 COLLATE NOCASE AS is_own
                       FROM main.gpkg_metadata_reference)
                   DELETE FROM main.gpkg_metadata WHERE id IN (SELECT md_file_id FROM reference WHERE is_own)
                   AND NOT EXISTS (SELECT 1 FROM reference WHERE NOT is_own AND id IN (md_file_id, md_parent_id))";
        database.execute(sql, [layer]).map_err(fault)?;
    }
    Ok(())
}
