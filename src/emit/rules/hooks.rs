//! The places where a rule's template can add to the wrangle.

use crate::emit::plan::Plan;
use crate::emit::variables::Needs;
use crate::model::Model;

/// One rule of the wrangle.
pub(in crate::emit) struct Rule {
    pub(super) applies: fn(&Model) -> bool,
    /// Adds what it asks of the rest of the wrangle.
    pub(super) needs: fn(&Model, &mut Needs),
    pub(super) text: fn(&Plan<'_>, Site) -> String,
}

/// A place, and the numbers that are the rule's own.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub(super) hook: Hook,
    pub(super) objection: usize,
    pub(super) first_tally: usize,
}

/// In the order in which they run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hook {
    /// Among the tables.
    Tables,
    /// Its variables, tallies and functions.
    Define,
    /// For each `option`: clears `flags[option]` to keep it out of every cell.
    Allow,
    /// Calls `wfc_restrict` to narrow cells before any decision.
    Restrict,
    /// After each propagation: clears `works` if it objects.
    Check,
    /// Sets `cause` and `faults` if its objection makes the problem impossible.
    Explain,
    /// Looks at the root.
    Start,
    /// Makes its changes before the first decision of an attempt.
    Begin,
    /// Takes from `options` those that it would rather `cell` did not get.
    Prefer,
    /// After cells have got options back.
    Restored,
    /// Sets `subject` if its objection was the last before the search gave up.
    Hint,
}
