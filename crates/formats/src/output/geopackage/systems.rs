//! A coordinate system's ID, which each GeoPackage chooses for itself.

use rusqlite::{Connection, OptionalExtension};

use super::connection::has_column;
use crate::Result;
use crate::sqlite::{USER_DEFINED_SYSTEM, fault};

const SYSTEMS: &str = "gpkg_spatial_ref_sys";

/// The file's ID for the system that has `staged_id` in the attached database `staged`.
pub(super) fn find_or_add(database: &Connection, staged_id: i32) -> Result<i32> {
    // A system at a stated epoch is another system.
    let no_epoch = if has_column(database, SYSTEMS, "epoch")? { "AND theirs.epoch IS NULL" } else { "" };
    let sql = format!(
        "SELECT theirs.srs_id FROM main.{SYSTEMS} AS theirs, staged.{SYSTEMS} AS ours
         WHERE ours.srs_id = ?1 {no_epoch} AND CASE
             WHEN ours.organization = 'EPSG'
                 THEN upper(theirs.organization) = 'EPSG' AND theirs.organization_coordsys_id = ?1
             WHEN ours.definition = 'undefined' THEN theirs.srs_id = ?1
             ELSE theirs.definition = ours.definition END
         ORDER BY theirs.srs_id <> ?1, theirs.srs_id"
    );
    match database.query_row(&sql, [staged_id], |row| row.get(0)).optional().map_err(fault)? {
        Some(id) => Ok(id),
        None => add(database, staged_id),
    }
}

fn add(database: &Connection, staged_id: i32) -> Result<i32> {
    let mut is_taken = database.prepare(&format!("SELECT 1 FROM main.{SYSTEMS} WHERE srs_id = ?1")).map_err(fault)?;
    let mut id = staged_id;
    while is_taken.exists([id]).map_err(fault)? {
        id = USER_DEFINED_SYSTEM.max(id + 1);
    }
    // The extension for WKT 2 adds a column that must be filled.
    let has_wkt_2 = has_column(database, SYSTEMS, "definition_12_063")?;
    let (column, value) = if has_wkt_2 { (", definition_12_063", ", 'undefined'") } else { ("", "") };
    let sql = format!(
        "INSERT INTO main.{SYSTEMS} (srs_name, srs_id, organization, organization_coordsys_id, definition{column})
         SELECT srs_name, ?2, organization, iif(organization = 'EPSG', ?1, ?2), definition{value}
         FROM staged.{SYSTEMS} WHERE srs_id = ?1"
    );
    database.execute(&sql, [staged_id, id]).map_err(fault)?;
    Ok(id)
}
