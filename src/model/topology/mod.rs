//! Which cells there are, and how they touch.

mod links;
mod square;

pub use links::{Contact, Topology};
pub use square::{Grid, Side, Size};
