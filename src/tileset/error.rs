//! Why a tile set does not load, and what to try.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::presets::presets;
use crate::diagnostic::Diagnostic;
use crate::text::{self, clip, printable};

/// Why a tile set does not load. It displays as a whole message that starts with `error: `.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// The file says something wrong.
    #[error("{message}")]
    Invalid {
        /// The cause, with the file, the line and a caret.
        message: String,
    },
    /// The file cannot be read.
    #[error("error: cannot read {}: {cause}", shown(.path))]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The name is neither a preset nor a file.
    #[error(
        "error: there is no preset or file {}\n  = help: {}",
        quote(.name),
        choose_from(.name, "preset", presets().iter().map(|preset| preset.name))
    )]
    UnknownPreset {
        /// The name given.
        name: String,
    },
    /// The Gumin set has no subset of that name.
    #[error(
        "error: {} has no subset {}\n  = help: {}",
        shown(.path),
        quote(.name),
        choose_from(.name, "subset", .subsets.iter().map(String::as_str))
    )]
    UnknownSubset {
        /// The file.
        path: PathBuf,
        /// The name given.
        name: String,
        /// The subsets that it has.
        subsets: Vec<String>,
    },
    /// A subset was asked of a set that has none.
    #[error("error: {} has no subsets", shown(.path))]
    NoSubsets {
        /// The file or preset.
        path: PathBuf,
    },
    /// A value of [`LoadOptions`](super::LoadOptions) does not suit the tile set.
    #[error("error: {cause}")]
    Option {
        /// Why not.
        cause: String,
    },
}

impl LoadError {
    pub(super) fn invalid(path: &Path, text: &str, problem: &Diagnostic) -> Self {
        let message = problem.render(&path.to_string_lossy(), text);
        Self::Invalid { message }
    }
}

/// Bytes of the file.
pub(super) type Span = Range<usize>;

/// A step of loading, which fails at a place in the file.
pub(super) type Checked<T = ()> = Result<T, Diagnostic>;

/// An error about `span` that says what to try.
pub(super) fn problem(
    span: &Span,
    message: impl Into<String>,
    help: impl Into<String>,
) -> Diagnostic {
    Diagnostic::error(message, span.clone()).with_help(help)
}

/// The error for a `name` that is not among the `known` ones of its `sort`, such as "tile".
pub(super) fn unknown<'a>(
    span: &Span,
    sort: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Diagnostic {
    let help = choose_from(name, sort, known);
    problem(span, format!("unknown {sort} {}", quote(name)), help)
}

/// The user's text in backticks, cut short if it would flood the message.
pub(super) fn quote(text: &str) -> String {
    let start = clip(text);
    let rest = if start.len() < text.len() { "..." } else { "" };
    format!("`{}{rest}`", printable(start))
}

fn choose_from<'a>(word: &str, sort: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 24;
    let known: Vec<&str> = known.into_iter().collect();
    let listed = text::list(known.iter().map(|word| quote(word)), MOST_LISTED);
    let subject = match known.len() {
        1 => format!("only {sort} is"),
        _ => format!("{sort}s are"),
    };
    match text::meant(word, known) {
        Some(guess) => format!("did you mean {}? The {subject} {listed}", quote(guess)),
        None => format!("the {subject} {listed}"),
    }
}

/// A path as a message shows it.
pub(super) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}
