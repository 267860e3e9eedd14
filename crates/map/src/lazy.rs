//! A part of a result that is worked out when it is first asked for.

use std::sync::OnceLock;

use landbridge_formats::Result;

#[derive(Debug)]
pub struct Lazy<T>(OnceLock<T>);

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T> Lazy<T> {
    /// Work that fails, as it does when it is cancelled, is tried again the next time.
    pub fn get_or_find(&self, find: impl FnOnce() -> Result<T>) -> Result<&T> {
        if let Some(known) = self.0.get() {
            return Ok(known);
        }
        let found = find()?;
        Ok(self.0.get_or_init(|| found))
    }

    pub fn is_known(&self) -> bool {
        self.0.get().is_some()
    }
}
