//! Makes up the cases of `verify` and `diff`: sliders and inputs, the same ones on every run.
//!
//! Each [`makers`] file knows one way to vary a case. The [`Explorer`] first gives every variant of
//! every maker, and then mixes them at random for as long as that runs new branches of the wrangle.

mod dice;
mod draft;
mod explorer;
mod makers;
mod oracle;
mod subject;

pub(super) use explorer::Explorer;
pub(super) use subject::{Scope, Subject};
