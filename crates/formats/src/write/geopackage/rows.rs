//! Inserting rows many at a time, which spares SQLite most of its work for each.

use rusqlite::types::Value;
use rusqlite::{Connection, params_from_iter};

use super::database::Database;
use crate::Result;
use crate::sqlite::{fault, identifier};

/// About how many values one statement inserts.
const STATEMENT_VALUES: usize = 2048;
/// About how many bytes are gathered before the database gets them.
const BATCH_BYTES: usize = 1 << 20;

/// The rows of a table that are not yet inserted.
#[derive(Debug)]
pub(super) struct Rows {
    table: String,
    width: usize,
    values: Vec<Value>,
    bytes: usize,
}

impl Rows {
    pub fn new(table: &str, width: usize) -> Self {
        Self { table: identifier(table), width, values: Vec::new(), bytes: 0 }
    }

    pub fn add(&mut self, database: &mut Database, row: impl IntoIterator<Item = Value>) -> Result<()> {
        for value in row {
            self.bytes += size_of::<Value>() + if let Value::Blob(blob) = &value { blob.len() } else { 0 };
            landbridge::try_push(&mut self.values, value)?;
        }
        // Statements of one length are prepared only once.
        let fills_statements = self.values.len().is_multiple_of(self.values_in_a_statement());
        if self.bytes >= BATCH_BYTES && fills_statements || self.bytes >= 4 * BATCH_BYTES {
            self.flush(database)?;
        }
        Ok(())
    }

    pub fn flush(&mut self, database: &mut Database) -> Result<()> {
        let rest = Self { table: self.table.clone(), width: self.width, values: Vec::new(), bytes: 0 };
        let batch = std::mem::replace(self, rest);
        database.start(batch.bytes, move |connection| batch.insert(connection))
    }

    fn values_in_a_statement(&self) -> usize {
        STATEMENT_VALUES.next_multiple_of(self.width)
    }

    fn insert(&self, connection: &Connection) -> Result<()> {
        let row = format!("({}?),", "?,".repeat(self.width - 1));
        for values in self.values.chunks(self.values_in_a_statement()) {
            let rows = row.repeat(values.len() / self.width);
            // With OR FAIL, SQLite keeps no journal from which to undo half a statement.
            let sql = format!("INSERT OR FAIL INTO {} VALUES {}", self.table, rows.trim_end_matches(','));
            let mut statement = connection.prepare_cached(&sql).map_err(fault)?;
            statement.execute(params_from_iter(values)).map_err(fault)?;
        }
        Ok(())
    }
}
