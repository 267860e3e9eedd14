//! Moving the layers of a staged GeoPackage into one that exists, in one SQLite transaction.
//!
//! The file is changed through SQLite and never replaced, so a program that holds it open loses nothing.

mod addition;
mod connection;
mod removal;
mod systems;
mod triggers;

use std::path::{Path, PathBuf};

use rusqlite::Connection;

use super::paths::resolve;
use super::registry::turn_at_databases;
use crate::sqlite::{fault, immutable_uri, with_suffix};
use crate::{Error, Result};
use connection::{Patience, texts};
pub(crate) use triggers::add_index_triggers;

/// The standard, SQLite and the spatial indexes keep these for their own tables.
const RESERVED_PREFIXES: [&str; 4] = ["gpkg_", "gpkgext_", "sqlite_", "rtree_"];

/// Checks, before the work, that a layer of this name can be written to a GeoPackage, which need not exist.
///
/// # Errors
/// If no layer can have the name, the file is another kind of database, or the name is taken by what is not a layer.
pub fn check_layer(path: &Path, name: &str) -> Result<()> {
    let check = || {
        if name.trim().is_empty() || name.contains('\0') {
            return Err(Error::invalid("a layer's name must follow the colon, as in out.gpkg:patches"));
        }
        if let Some(prefix) = RESERVED_PREFIXES.iter().find(|prefix| name.to_ascii_lowercase().starts_with(*prefix)) {
            return Err(Error::invalid(format!("a layer's name cannot start with {prefix}")));
        }
        let _turn = turn_at_databases();
        match connection::open(&resolve(path)?, Patience::None)? {
            Some(database) => removal::check(&database, name),
            None => Ok(()),
        }
    };
    check().map_err(|error| error.in_file(path))
}

/// The journals beside a database. SQLite would apply an older database's to a new one of the same name.
pub(super) fn journals(database: &Path) -> Vec<PathBuf> {
    let journals = ["-wal", "-shm", "-journal"].map(|suffix| with_suffix(database, suffix));
    journals.into_iter().filter(|path| path.is_file()).collect()
}

/// A transaction that lacks only its commit. Dropping it leaves the file as it was.
pub(super) struct Update {
    database: Connection,
    /// Declared last, so that it acts once the connection is closed.
    _recovery: Recovery,
}

impl Update {
    /// Replaces or adds each layer of `staged`. It is `None` if `target` holds no database to keep.
    pub fn prepare(staged: &Path, target: &Path) -> Result<Option<Self>> {
        let Some(database) = connection::open(target, Patience::Waiting)? else { return Ok(None) };
        let update = Self { database, _recovery: Recovery(target.to_owned()) };
        let database = &update.database;
        database.execute("ATTACH ?1 AS staged", [immutable_uri(staged)]).map_err(fault)?;
        addition::add_missing_tables(database)?;
        for layer in texts(database, "SELECT table_name FROM staged.gpkg_contents ORDER BY rowid", [])? {
            removal::remove(database, &layer)?;
            addition::add(database, &layer)?;
        }
        // A full disk shows here, while every output can still be left as it was.
        database.cache_flush().map_err(fault)?;
        Ok(Some(update))
    }

    pub fn commit(self) -> Result<()> {
        self.database.execute_batch("COMMIT").map_err(fault)?;
        // Whoever copies the file without its -wal then has the layers too, unless a reader is in the way.
        _ = self.database.execute_batch("PRAGMA main.wal_checkpoint(PASSIVE)");
        Ok(())
    }
}

/// After a failed write, SQLite leaves the rollback to the next connection, which one that may only read cannot do.
struct Recovery(PathBuf);

impl Drop for Recovery {
    fn drop(&mut self) {
        if with_suffix(&self.0, "-journal").exists() {
            _ = connection::open(&self.0, Patience::None);
        }
    }
}
