//! Why the machine stops early.

use crate::diagnostic::Diagnostic;
use crate::vex::report::Span;
use crate::vex::{CookError, Limits};

pub(super) enum Stop {
    Instructions,
    Memory,
    Lacks(Box<str>),
}

pub(super) type Result<T = (), E = Stop> = std::result::Result<T, E>;

impl Stop {
    pub fn explain(self, span: Span, limits: Limits) -> CookError {
        let unsupported = matches!(self, Self::Lacks(_));
        let diagnostic = match self {
            Self::Instructions => {
                let budget = limits.instructions;
                let message = format!("the cook passed its budget of {budget} instructions");
                Diagnostic::error(message, span.range())
                    .with_help("look for a loop that never ends")
            }
            Self::Memory => {
                let budget = limits.memory_bytes as f64 / f64::from(1 << 20);
                let message = format!("the cook ran out of memory; its budget is {budget} MiB");
                Diagnostic::error(message, span.range())
            }
            Self::Lacks(what) => span.lacks(what).diagnostic,
        };
        CookError {
            diagnostic,
            unsupported,
        }
    }
}
