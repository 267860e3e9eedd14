//! What has been worked out about the lengths on one grid.

use std::sync::{Arc, OnceLock};

use landbridge::Spacing;

#[derive(Clone, Debug, Default)]
pub(super) struct Measured {
    /// These two hold for the whole file, so all its windows share them.
    pub goes_round: Arc<OnceLock<bool>>,
    pub is_curved: Arc<OnceLock<bool>>,
    pub curved_cells: Arc<OnceLock<Spacing>>,
}

impl Measured {
    pub fn of_a_window(self) -> Self {
        Self { curved_cells: Arc::default(), ..self }
    }
}
