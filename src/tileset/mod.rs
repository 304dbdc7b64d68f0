//! TOML tile sets, Gumin's XML and samples, each turned into a [`Model`](crate::model::Model).
//!
//! ```
//! use wfcvex::tileset;
//!
//! let text = r#"
//!     [tiles]
//!     straight = "pipe - pipe -"
//!     bend     = "pipe pipe - -"
//! "#;
//! let model = tileset::parse_toml(text, ".".as_ref())?;
//! assert_eq!(model.option_labels().len(), 2 + 4);
//! # Ok::<(), tileset::LoadError>(())
//! ```

mod attributes;
mod build;
mod color;
mod draft;
mod error;
mod file;
mod gumin;
mod load;
mod meets;
mod modules;
mod parse;
mod partners;
mod pose;
mod presets;
mod reading;
mod sample;
mod schema;
mod socket;
mod socket_rules;
mod tiles;
mod value;
mod wiring;

pub use error::LoadError;
pub use load::{LoadOptions, Loaded, load, parse_toml};
pub use presets::{Preset, presets};

pub(crate) use presets::STARTER;
pub(crate) use schema::schema;
