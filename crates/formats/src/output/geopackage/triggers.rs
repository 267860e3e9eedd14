//! The standard's triggers, by which a GIS that edits a layer keeps its spatial index right.

use rusqlite::Connection;

use crate::Result;
use crate::sqlite::{fault, identifier};

/// This version of the standard replaced two of the triggers.
const VERSION_1_4: i32 = 10400;

/// Adds those of the file's own version.
pub(crate) fn add_index_triggers(database: &Connection, layer: &str, tree_name: &str) -> Result<()> {
    let table = identifier(layer);
    let tree = identifier(tree_name);
    let has_shape = "(NEW.geom NOT NULL AND NOT ST_IsEmpty(NEW.geom))";
    let has_none = "(NEW.geom IS NULL OR ST_IsEmpty(NEW.geom))";
    let bounds = "ST_MinX(NEW.geom), ST_MaxX(NEW.geom), ST_MinY(NEW.geom), ST_MaxY(NEW.geom)";
    let add = format!("INSERT OR REPLACE INTO {tree} VALUES (NEW.fid, {bounds});");
    let remove = format!("DELETE FROM {tree} WHERE id = OLD.fid;");
    let remove_both = format!("DELETE FROM {tree} WHERE id IN (OLD.fid, NEW.fid);");
    let reshaped = format!("OLD.fid = NEW.fid AND {has_shape}");
    let version: i32 = database.query_row("PRAGMA main.user_version", [], |row| row.get(0)).map_err(fault)?;
    let renumbering = if version < VERSION_1_4 { "update3" } else { "update5" };
    let mut triggers = vec![
        ("insert", "INSERT", has_shape.to_owned(), add.clone()),
        ("update2", "UPDATE OF geom", format!("OLD.fid = NEW.fid AND {has_none}"), remove.clone()),
        (renumbering, "UPDATE", format!("OLD.fid != NEW.fid AND {has_shape}"), format!("{remove} {add}")),
        ("update4", "UPDATE", format!("OLD.fid != NEW.fid AND {has_none}"), remove_both),
        ("delete", "DELETE", "OLD.geom NOT NULL".to_owned(), remove),
    ];
    if version < VERSION_1_4 {
        triggers.push(("update1", "UPDATE OF geom", reshaped, add));
    } else {
        let had_shape = "(OLD.geom NOT NULL AND NOT ST_IsEmpty(OLD.geom))";
        let change = format!("UPDATE {tree} SET (minx, maxx, miny, maxy) = ({bounds}) WHERE id = NEW.fid;");
        triggers.push(("update6", "UPDATE OF geom", format!("{reshaped} AND {had_shape}"), change));
        let insert = format!("INSERT INTO {tree} VALUES (NEW.fid, {bounds});");
        triggers.push(("update7", "UPDATE OF geom", format!("{reshaped} AND NOT {had_shape}"), insert));
    }
    for (suffix, event, condition, action) in triggers {
        let name = identifier(&format!("{tree_name}_{suffix}"));
        let sql = format!("CREATE TRIGGER {name} AFTER {event} ON {table} WHEN {condition} BEGIN {action} END");
        database.execute(&sql, []).map_err(fault)?;
    }
    Ok(())
}
