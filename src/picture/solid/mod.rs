//! Draws meshes, lit by a sun that casts shadows.
//!
//! Every view is orthographic, so a module looks the same in any cell. It is rendered once for each
//! pose, with its depth, and then stamped. Lengths are the world's, with an upright grid laid flat.

mod buffer;
mod camera;
mod portrait;
mod shot;
mod stage;

pub use portrait::{plan, portrait};
pub use stage::Stage;
