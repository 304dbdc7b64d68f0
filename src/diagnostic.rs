//! Messages that point at a place in a source file.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::text::printable;

/// Whether a [`Diagnostic`] stops the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Severity {
    /// The work cannot go on.
    Error,
    /// The work goes on, but its result may not be what the author meant.
    Warning,
}

/// A message about some bytes of a source text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// Whether it stops the work.
    pub(crate) severity: Severity,
    /// What is wrong.
    pub message: String,
    /// The bytes that it is about.
    pub span: Range<usize>,
    /// What to try.
    pub help: Option<String>,
}

impl Diagnostic {
    /// An error about `span`.
    pub(crate) fn error(message: impl Into<String>, span: Range<usize>) -> Self {
        Self {
            severity: Severity::Error,
            message: message.into(),
            span,
            help: None,
        }
    }

    /// A warning about `span`.
    pub(crate) fn warning(message: impl Into<String>, span: Range<usize>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(message, span)
        }
    }

    /// Adds what to try.
    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// The message with the file, line and column, the source line and a caret, as plain text.
    pub fn render(&self, path: &str, source: &str) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let start = source.floor_char_boundary(self.span.start);
        let end = source.ceil_char_boundary(self.span.end.max(start));
        let snippet = Snippet::source(source)
            .path(printable(path))
            .annotation(AnnotationKind::Primary.span(start..end));
        let mut group = level
            .primary_title(printable(&self.message))
            .element(snippet);
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(printable(help)));
        }
        Renderer::plain().render(&[group])
    }
}
