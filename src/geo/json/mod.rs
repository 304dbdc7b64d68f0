//! Houdini's JSON, in text and binary: one tree to read, and one interface to write.

mod binary;
mod numbers;
mod tag;
mod text;
mod tree;
mod writer;

pub use binary::parse as parse_binary;
pub use numbers::{Numbers, Scalar};
pub use text::parse as parse_text;
pub use tree::Node;
pub use writer::{BinaryWriter, Number, TextWriter, Writer};
