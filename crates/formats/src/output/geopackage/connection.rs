//! Opening a GeoPackage that another program, or another library in this process, may have open.

use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use landbridge::Task;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags, Params};

use crate::output::registry::expect_no_interruption;
use crate::sqlite::{fault, with_suffix};
use crate::{Error, Result};

const LONGEST_WAIT: Duration = Duration::from_secs(15);
const BETWEEN_REPORTS: Duration = Duration::from_millis(100);

/// What is done if another program has locked the file.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Patience {
    /// The file is only to be read, and is passed over.
    None,
    /// The file is to be changed, so its lock is waited for.
    Waiting,
}

/// The GeoPackage, in a transaction. It is `None` if there is no file, or one that is no database or an empty one.
pub(super) fn open(path: &Path, patience: Patience) -> Result<Option<Connection>> {
    if !path.metadata().is_ok_and(|file| file.len() > 0) {
        return Ok(None);
    }
    if is_being_changed_by_this_process(path) {
        return Err(busy("a connection in this process has changes to it that are not committed; commit them first"));
    }
    let database = connect(path).map_err(fault)?;
    // With an exclusive lock from the start, no reader can make the commit fail.
    let begin = if patience == Patience::Waiting { "BEGIN EXCLUSIVE" } else { "BEGIN" };
    let (task, start) = (Task::unnamed(), Instant::now());
    let is_empty = loop {
        let count = "SELECT count(*) = 0 FROM sqlite_schema";
        let error = match database.execute_batch(begin).and_then(|()| database.query_row(count, [], |row| row.get(0))) {
            Ok(is_empty) => break is_empty,
            Err(error) => error,
        };
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => return Ok(None),
            Some(ErrorCode::DatabaseBusy) if patience == Patience::None => return Ok(None),
            Some(ErrorCode::DatabaseBusy) if start.elapsed() < LONGEST_WAIT => expect_to_go_on(&task)?,
            Some(ErrorCode::DatabaseBusy) => {
                return Err(busy("another program keeps it locked; save the edits or close it there"));
            }
            _ => return Err(fault(error)),
        }
    };
    if is_empty {
        return Ok(None);
    }
    if !has_table(&database, "gpkg_contents")? {
        return Err(Error::invalid("it is a database but not a GeoPackage, and would be lost; write to another file"));
    }
    Ok(Some(database))
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_URI | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let database = Connection::open_with_flags(path, flags)?;
    database.busy_timeout(BETWEEN_REPORTS)?;
    let settings = [
        // None of the file's own SQL runs, and no row of another table goes with a layer.
        (DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false),
        (DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false),
        (DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false),
        (DbConfig::SQLITE_DBCONFIG_ENABLE_FKEY, false),
        // The last connection to close removes the -wal. This one cannot see those of Python's sqlite3 or of GDAL in
        // the same process, whose later commits would then be lost.
        (DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, with_suffix(path, "-wal").exists()),
    ];
    for (setting, value) in settings {
        database.set_db_config(setting, value)?;
    }
    Ok(database)
}

/// A process's own locks do not stop it, so SQLite would write over a transaction of another copy of SQLite in it.
#[cfg(target_os = "linux")]
fn is_being_changed_by_this_process(path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    let files = [path.to_owned(), with_suffix(path, "-shm")];
    let inodes: Vec<_> = files.iter().filter_map(|file| Some(format!(":{}", file.metadata().ok()?.ino()))).collect();
    let process = std::process::id().to_string();
    std::fs::read_to_string("/proc/locks").unwrap_or_default().lines().any(|line| {
        matches!(line.split_whitespace().collect::<Vec<_>>()[..], [_, "POSIX", _, "WRITE", owner, file, ..]
            if owner == process && inodes.iter().any(|inode| file.ends_with(inode)))
    })
}

#[cfg(not(target_os = "linux"))]
fn is_being_changed_by_this_process(_: &Path) -> bool {
    false
}

fn busy(cause: &str) -> Error {
    io::Error::new(io::ErrorKind::ResourceBusy, cause).into()
}

/// Fails if the call is cancelled or the program is interrupted.
pub(super) fn expect_to_go_on(task: &Task) -> Result<()> {
    task.advance(0)?;
    Ok(expect_no_interruption()?)
}

/// The first column of a query's rows.
pub(super) fn texts(database: &Connection, sql: &str, values: impl Params) -> Result<Vec<String>> {
    let mut statement = database.prepare(sql).map_err(fault)?;
    statement.query_map(values, |row| row.get(0)).and_then(Iterator::collect).map_err(fault)
}

pub(super) fn has_table(database: &Connection, table: &str) -> Result<bool> {
    database.table_exists(Some("main"), table).map_err(fault)
}

pub(super) fn has_column(database: &Connection, table: &str, column: &str) -> Result<bool> {
    database.column_exists(Some("main"), table, column).map_err(fault)
}
