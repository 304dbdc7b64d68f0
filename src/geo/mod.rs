//! Houdini geometry, and the files that hold it. Knows no WFC.
//!
//! ```
//! use wfcvex::geo::{self, Geometry, OutputFormat, PrimitiveKind};
//!
//! let mut line = Geometry::default();
//! line.positions = vec![[0.0, 0.0, 0.0], [1.0, 0.0, 0.0]];
//! line.primitives.push(PrimitiveKind::Open, [0, 1]);
//!
//! let mut bytes = Vec::new();
//! geo::write(&line, OutputFormat::Bgeo, &mut bytes)?;
//! assert_eq!(geo::parse(&bytes)?.geometry, line);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blosc;
mod csv;
mod decimal;
mod error;
mod format;
mod geometry;
mod houdini;
mod json;
mod limits;
mod obj;
mod ply;
mod read;
mod summary;
mod type_info;
mod write;

pub use error::{ParseError, ReadError};
pub use format::{FileFormat, GeometryFile, OutputFormat};
pub use geometry::{Attributes, Geometry, Primitive, PrimitiveKind, Primitives, Values};
pub use read::{parse, read};
pub use write::write;

pub(crate) use geometry::Groups;
pub(crate) use summary::Summary;
pub(crate) use type_info::{Class, TypeInfo, TypeInfos};
