//! Wave Function Collapse for Houdini: a tile set becomes a Detail Wrangle in VEX, and that wrangle
//! is proved against a reference solver by running it.
//!
//! ```
//! use wfcvex::verify::{Sweep, Verdict, CompiledWrangle};
//! use wfcvex::{scene, solver, tileset};
//!
//! let text = r#"
//!     size = [12, 8]
//!     [tiles]
//!     straight = "pipe - pipe -"
//!     bend     = "pipe pipe - -"
//!     cross    = "pipe"
//! "#;
//! let model = tileset::parse_toml(text, ".".as_ref())?;
//!
//! // Solve in Rust, and build the points that the wrangle would make.
//! let layout = solver::solve(&model.with_seed(7))?;
//! assert_eq!(scene::build(&model, &layout, None).positions.len(), 12 * 8);
//!
//! // Emit the wrangle, and cook it against the solver over seeds and sliders.
//! let wrangle = CompiledWrangle::emit(&model)?;
//! assert!(wrangle.source().contains("seed_tweak"));
//! let swept = Sweep::default().run(&model, &wrangle, |_, _| ())?;
//! assert_eq!(swept.verdict(), Verdict::Agrees);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Load a preset, a TOML file or Gumin's XML | [`tileset::load`] |
//! | Change its size or seed, or move its sliders | [`model::Model`] |
//! | Give it input points | [`verify::with_input`] |
//! | Solve, or solve many seeds | [`solver::solve`], [`solver::Solver`] |
//! | Get the wrangle's text | [`verify::wrangle`] |
//! | Check a wrangle or a Houdini export | [`verify::Sweep`], [`verify::crosscheck`], [`verify::diff`] |
//! | Run a wrangle | [`vex::compile`] |
//! | Read or write geometry | [`geo::read`], [`geo::write`] |
//! | Draw a layout | [`picture::layout`] |

mod bitmap;
#[doc(hidden)]
pub mod cli;
pub mod diagnostic;
mod emit;
pub mod geo;
mod kit;
pub mod model;
pub mod picture;
pub mod scene;
pub mod solver;
#[cfg(test)]
mod tests;
mod text;
pub mod tileset;
pub mod verify;
pub mod vex;
