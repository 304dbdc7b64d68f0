//! What a cook is given, and what it gives back.

use std::collections::BTreeMap;

use super::channel::ChannelValue;
use super::coverage::Coverage;
use super::limits::Limits;
use crate::diagnostic::Diagnostic;
use crate::geo::{Class, Geometry};

/// How the node that holds a wrangle runs it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Node {
    /// The code runs once for each element of this class of the input.
    pub run_over: Class,
    /// The scene's frame, at 24 a second. Without one, code that reads the time is unsupported.
    pub frame: Option<f64>,
}

/// A Detail Wrangle that does not depend on the time.
impl Default for Node {
    fn default() -> Self {
        Self {
            run_over: Class::Detail,
            frame: None,
        }
    }
}

/// What a cook is given.
#[derive(Clone, Copy, Debug)]
pub struct CookOptions<'a> {
    /// ChannelUse values by name. A missing channel reads as zero or the empty string.
    pub channels: &'a BTreeMap<String, ChannelValue>,
    /// Input 0.
    pub input: Option<&'a Geometry>,
    /// Where a runaway cook is stopped.
    pub limits: Limits,
}

impl Default for CookOptions<'_> {
    fn default() -> Self {
        static NO_CHANNELS: BTreeMap<String, ChannelValue> = BTreeMap::new();
        Self {
            channels: &NO_CHANNELS,
            input: None,
            limits: Limits::default(),
        }
    }
}

/// What a cook made.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cooked {
    /// Input 0 with every write applied.
    pub geometry: Geometry,
    /// Source-level operations executed, by the rule in `docs/vex-machine.md`.
    pub ops: u64,
    /// The output of `printf`.
    pub printed: String,
    /// The text of each `warning` call.
    pub warnings: Vec<String>,
    /// The text of each `error` call, which does not halt the cook.
    pub errors: Vec<String>,
    /// Each place that did something whose result in Houdini is unknown.
    pub(crate) unknowns: Vec<Diagnostic>,
    /// Each place that indexed an array past its end or with a negative index, as VEX allows.
    pub(crate) out_of_range: Vec<Diagnostic>,
    /// The branches that ran. Only a program from [`compile_probed`](super::compile_probed) records any.
    pub(crate) coverage: Coverage,
}

/// Why a cook was stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", diagnostic.message)]
pub struct CookError {
    /// The cause, and the loop or call that was running.
    pub diagnostic: Diagnostic,
    /// Whether it asked for something that this machine lacks. Otherwise it passed a [`Limits`].
    pub unsupported: bool,
}
