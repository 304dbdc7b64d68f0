//! Proves geometry against the solver, whether our VEX machine made it or Houdini did.
//!
//! ```
//! use wfcvex::tileset::{self, LoadOptions};
//! use wfcvex::verify::{Case, Verdict, Wrangle, check_case};
//! use wfcvex::vex::Precision;
//!
//! let model = tileset::load("dungeon", &LoadOptions::default())?.model;
//! let wrangle = Wrangle::emit(&model)?;
//! let case = Case {
//!     tweaks: [("seed_tweak".to_owned(), 7.0)].into(),
//!     precision: Precision::Bits32,
//! };
//! assert_eq!(check_case(&model, &wrangle, &case, None)?.verdict(), Verdict::Agrees);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod case;
mod compare;
mod comparison;
mod crosscheck;
mod diff;
mod plan;
mod rules;
mod sweep;
mod wrangle;

pub use case::{Case, CaseReport, check_case};
pub(crate) use compare::with_input;
pub use compare::{Reference, Unsolved};
pub use comparison::{Comparison, Pick, Placement, StepDifference, Verdict};
pub use crosscheck::{Crosscheck, CrosscheckError, crosscheck};
pub use diff::{Change, Diff, MovedDefault, TextChange, diff};
pub use rules::{RuleCheck, check_rules};
pub use sweep::{Sweep, SweepError, SweepReport};
pub(crate) use wrangle::wrangle_and_failure;
pub use wrangle::{Wrangle, WrangleError, wrangle};

/// The slider that every emitted wrangle adds to its seed.
pub(crate) const SEED_CHANNEL: &str = "seed_tweak";
