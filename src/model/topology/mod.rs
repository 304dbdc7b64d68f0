//! Which cells there are, and how they touch.

mod links;
mod square;

pub use links::{Contact, Link, Topology};
pub use square::{Grid, Side, Size};
