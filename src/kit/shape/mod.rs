//! What a module shows at the sides of its cell, and which sides look alike.

mod classes;
mod footprint;
mod profile;
mod section;

pub use classes::Classes;
pub use footprint::Footprint;
pub use profile::Profile;
pub use section::Section;
