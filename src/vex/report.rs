//! Places in the source, and the errors and warnings that point at them.

use std::ops::Range;

use super::limits::MAX_REPORTS;
use crate::diagnostic::Diagnostic;
use crate::text;

/// Why a wrangle did not compile.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", diagnostic.message)]
pub struct CompileError {
    /// The cause and the place.
    pub diagnostic: Diagnostic,
    /// Whether the wrangle may be valid, but is beyond this machine's scope or limits. Otherwise
    /// Houdini would reject it too.
    pub unsupported: bool,
}

impl CompileError {
    pub(super) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.diagnostic = self.diagnostic.with_help(help);
        self
    }

    /// Adds the one of `known` that `name` may be a slip for.
    pub(super) fn suggesting<'a>(self, name: &str, known: impl Iterator<Item = &'a str>) -> Self {
        match text::meant(name, known) {
            Some(meant) => self.with_help(format!("did you mean `{meant}`?")),
            None => self,
        }
    }
}

pub(super) type Result<T, E = CompileError> = std::result::Result<T, E>;

/// Some bytes of the source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(range: Range<usize>) -> Self {
        Self {
            start: range.start as u32,
            end: range.end as u32,
        }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The smallest span that covers both.
    pub fn to(self, other: Self) -> Self {
        Self {
            start: self.start.min(other.start),
            end: self.end.max(other.end),
        }
    }

    /// An error that Houdini would give too.
    pub fn rejected(self, message: impl Into<String>) -> CompileError {
        CompileError {
            diagnostic: Diagnostic::error(message, self.range()),
            unsupported: false,
        }
    }

    /// An error that is this machine's own.
    pub fn unsupported(self, message: impl Into<String>) -> CompileError {
        CompileError {
            unsupported: true,
            ..self.rejected(message)
        }
    }

    /// The error for a form that Houdini may or may not refuse.
    pub fn doubts(self, what: impl std::fmt::Display) -> CompileError {
        self.unsupported(format!(
            "{what} is unsupported in this VEX machine, and Houdini may refuse it too"
        ))
    }

    /// The error for valid VEX that this machine lacks.
    pub fn lacks(self, what: impl std::fmt::Display) -> CompileError {
        self.unsupported(format!("{what} is unsupported in this VEX machine"))
    }
}

/// Warnings, one for each place.
#[derive(Debug, Default)]
pub(super) struct Reports(pub Vec<Diagnostic>);

impl Reports {
    pub fn add(&mut self, span: Span, message: impl std::fmt::Display) {
        if self.0.len() < MAX_REPORTS && self.0.iter().all(|seen| seen.span != span.range()) {
            self.0
                .push(Diagnostic::warning(message.to_string(), span.range()));
        }
    }

    /// Adds something whose result in Houdini is unknown.
    pub fn add_unknown(&mut self, span: Span, what: impl std::fmt::Display) {
        self.add(span, format_args!("unknown behaviour in Houdini: {what}"));
    }
}

/// The warnings of one compilation.
#[derive(Debug, Default)]
pub(super) struct Notes {
    warnings: Reports,
    unknowns: Reports,
    unprecedented: Reports,
}

impl Notes {
    pub fn warn(&mut self, span: Span, message: impl std::fmt::Display) {
        self.warnings.add(span, message);
    }

    pub fn unknown(&mut self, span: Span, what: impl std::fmt::Display) {
        self.unknowns.add_unknown(span, what);
    }

    /// Adds a `form` that Houdini is not known to compile, and what to write `instead`.
    pub fn unprecedented(&mut self, span: Span, form: &str, instead: &str) {
        let message = format_args!("Houdini is not known to compile {form}; {instead}");
        self.unprecedented.add(span, message);
    }

    /// The warnings with the unknowns, the unknowns alone, and the unprecedented forms, each in
    /// source order.
    pub fn finish(mut self) -> [Vec<Diagnostic>; 3] {
        self.warnings.0.extend_from_slice(&self.unknowns.0);
        [self.warnings, self.unknowns, self.unprecedented].map(|Reports(mut notes)| {
            notes.sort_by_key(|note| note.span.start);
            notes
        })
    }
}
