//! A compiler and machine for the VEX of an Attribute Wrangle. Knows no WFC.
//!
//! Text becomes tokens, a syntax tree, a typed tree and then register bytecode, which the machine
//! cooks into [`Geometry`](crate::geo::Geometry).
//!
//! ```
//! use wfcvex::vex::{self, CookOptions, Precision};
//!
//! let source = "for (int i = 0; i < 3; i++) addpoint(0, set(i, 0, 0));";
//! let program = vex::compile(source, Precision::Bits32)?;
//! let cooked = program.cook(&CookOptions::default())?;
//! assert_eq!(cooked.geometry.positions[2], [2.0, 0.0, 0.0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builtin;
mod bytecode;
mod channel;
mod check;
mod cooking;
mod coverage;
mod limits;
mod lower;
mod machine;
mod program;
mod report;
mod syntax;
mod typed;
mod types;

pub use channel::ChannelValue;
pub use cooking::{CookError, CookOptions, Cooked};
pub use limits::Limits;
pub use program::{Program, compile};
pub use report::CompileError;
pub use types::Precision;

pub(crate) use channel::{ChannelKind, ChannelUse};
pub(crate) use cooking::Node;
pub(crate) use coverage::{Branch, BranchKind, Coverage};
pub(crate) use program::compile_probed;
pub(crate) use syntax::tokens_equal;
