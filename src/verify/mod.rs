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

pub(crate) use advice::advice;
pub(crate) use case::SEED_CHANNEL;
pub use case::{Case, Trial};
pub use check::{CaseReport, check_case};
pub(crate) use compiled::wrangle_and_failure;
pub use compiled::{CompiledWrangle, Origin, WrangleError, wrangle};
pub use crosscheck::{Crosscheck, CrosscheckError, crosscheck};
pub use diff::{Change, Diff, MovedDefault, TextChange, diff};
pub use differences::{Differences, Pick, Placement, StepDifference, Verdict};
pub(crate) use reference::with_input;
pub use reference::{Reference, Unsolved};
pub use rules::{RuleCheck, check_rules};
pub use seams::{SeamFault, Seams, check_seams};
pub use sweep::{Sweep, SweepError, SweepReport};
