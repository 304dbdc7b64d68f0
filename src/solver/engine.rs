//! What every method offers.

use crate::model::{Failure, Layout};

/// A model with the tables that one method needs for it.
pub(super) trait Engine: Send + Sync {
    fn solve(&self, seed: u32) -> Result<Layout, Failure>;

    /// Whether some cell can still hold each option once the rules are applied, before any decision.
    fn placeable(&self) -> Vec<bool>;
}
