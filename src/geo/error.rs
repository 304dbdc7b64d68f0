//! Why a geometry file could not be read.

use std::path::PathBuf;
use std::{fmt, io};

use crate::text::printable;

pub(super) type Result<T> = std::result::Result<T, ParseError>;

/// A geometry file could not be read. The message is complete, with the file's name and the cause.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// Its bytes are not to be had.
    #[error("cannot read {}: {error}", printable(&path.to_string_lossy()))]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        error: io::Error,
    },
    /// Its bytes are not geometry.
    #[error("{}: {error}", printable(&path.to_string_lossy()))]
    Parse {
        /// The file.
        path: PathBuf,
        /// Where and why.
        error: ParseError,
    },
}

/// Where and why some bytes are not geometry.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ParseError {
    /// The byte at fault, from 0.
    pub offset: usize,
    /// Its line, from 1, in a text format.
    pub line: Option<usize>,
    /// Whether `offset` counts in what a compressed or UTF-16 file decodes to.
    pub(crate) decoded: bool,
    /// What is wrong.
    pub cause: String,
}

impl ParseError {
    pub(super) fn at(offset: usize, cause: impl Into<String>) -> Self {
        Self {
            offset,
            line: None,
            decoded: false,
            cause: cause.into(),
        }
    }

    pub(super) fn cut_short(offset: usize, inside: &str) -> Self {
        Self::at(
            offset,
            format!("the file ends inside {inside}, so it was truncated"),
        )
    }

    pub(super) fn too_compressed(offset: usize, limit: u64) -> Self {
        let cause = format!(
            "the data decompresses past the limit of {} MiB for a file of this size",
            limit >> 20
        );
        Self::at(offset, cause)
    }

    /// Adds the line of `text` that the offset falls in.
    pub(super) fn with_line(mut self, text: &[u8]) -> Self {
        let before = text.iter().take(self.offset);
        self.line = Some(1 + before.filter(|&&byte| byte == b'\n').count());
        self
    }

    /// Adds what was being read.
    pub(super) fn about(mut self, subject: &str) -> Self {
        self.cause = format!("{subject}: {}", self.cause);
        self
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}, ")?;
        }
        write!(f, "byte offset {}", self.offset)?;
        if self.decoded {
            f.write_str(" after decoding")?;
        }
        write!(f, ": {}", printable(&self.cause))
    }
}

/// Quotes a piece of the file, which may be of any length.
pub(super) fn quote(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("`{}...`", &text[..end]),
        None => format!("`{text}`"),
    }
}
