//! Proves geometry against the solver, whether our VEX machine made it or Houdini did.
//!
//! ```
//! use wfcvex::tileset::{self, LoadOptions};
//! use wfcvex::verify::{Case, CompiledWrangle, Verdict, check_case};
//! use wfcvex::vex::Precision;
//!
//! let model = tileset::load("dungeon", &LoadOptions::default())?.model;
//! let wrangle = CompiledWrangle::emit(&model)?;
//! let case = Case {
//!     tweaks: [("seed_tweak".to_owned(), 7.0)].into(),
//!     precision: Precision::Bits32,
//! };
//! assert_eq!(check_case(&model, &wrangle, &case, None)?.verdict(), Verdict::Agrees);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod case;
mod cases;
mod check;
mod compare;
mod compiled;
mod crosscheck;
mod diff;
mod differences;
mod reference;
mod rules;
mod seams;
mod sweep;

pub use case::{Case, Trial};
pub use check::{CaseReport, check_case};
pub use compiled::{CompiledWrangle, WrangleError, wrangle};
pub use crosscheck::{Crosscheck, CrosscheckError, crosscheck};
pub use diff::{Diff, diff};
pub use differences::{Differences, Verdict};
pub use reference::with_input;
pub use sweep::{Sweep, SweepError, SweepReport};

#[cfg(test)]
pub(crate) use reference::Reference;

pub use crate::emit::EmitError;

pub(crate) use advice::advice;
pub(crate) use case::SEED_CHANNEL;
pub(crate) use compiled::{Origin, wrangle_and_failure};
pub(crate) use diff::{Change, TextChange};
pub(crate) use differences::{Pick, Placement, StepDifference};
pub(crate) use rules::{RuleCheck, check_rules};
pub(crate) use seams::{Seams, check_seams};
