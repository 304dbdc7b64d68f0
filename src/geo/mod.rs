//! Houdini geometry, and the files that hold it. Knows no WFC.

mod geometry;

pub use geometry::{Attributes, Geometry, Primitive, PrimitiveKind, Primitives, Values};
