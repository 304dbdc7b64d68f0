//! Standard output and standard error. Users' text is escaped, and a closed pipe is no error.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::text::{self, printable};

/// Writes bytes that are already what the reader should get.
pub(super) fn raw(bytes: impl AsRef<[u8]>) -> Result<()> {
    to_stdout(|out| out.write_all(bytes.as_ref()))
}

/// Writes each of `lines`, with any control character in it escaped.
pub(super) fn lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
    to_stdout(|out| {
        (lines.into_iter()).try_for_each(|line| writeln!(out, "{}", printable(line.as_ref())))
    })
}

pub(super) fn json(object: &impl Serialize) -> Result<()> {
    to_stdout(|out| {
        serde_json::to_writer(&mut *out, object)?;
        writeln!(out)
    })
}

pub(super) fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        // The reader has seen enough, and the exit status still tells the outcome.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

pub(super) fn warning(message: impl Display) {
    to_stderr(&format!("warning: {}", printable(&message.to_string())));
}

/// What to try about the error or warning before it.
pub(super) fn help(advice: impl Display) {
    to_stderr(&format!("help: {}", printable(&advice.to_string())));
}

pub(super) fn error(error: &anyhow::Error) {
    let message = format!("{error:#}");
    // A diagnostic is a whole message of several lines.
    if message.starts_with("error: ") {
        to_stderr(&message);
    } else {
        to_stderr(&format!("error: {}", printable(&message)));
    }
}

pub(super) fn to_stderr(message: &str) {
    let escaped: String = message
        .lines()
        .map(|line| format!("{}\n", printable(line)))
        .collect();
    // There is nowhere left to report that this failed.
    let _ = io::stderr().write_all(escaped.as_bytes());
}

/// Takes how many of how many are done, and shows a bar on a terminal until it is dropped.
pub(super) fn progress(is_wanted: bool) -> impl Fn(usize, usize) + Sync {
    let bar = if is_wanted {
        ProgressBar::no_length()
    } else {
        ProgressBar::hidden()
    };
    let style =
        ProgressStyle::with_template("{bar:40} {pos}/{len}").expect("the template is valid");
    let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
    move |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    }
}

/// `1 cell` or `2 cells`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first few of `items`, and how many more there are.
pub(super) fn some_of(items: &[impl AsRef<str>]) -> String {
    text::list(items.iter().map(AsRef::as_ref), 8)
}

pub(super) fn path(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

/// `word` as one argument of a POSIX shell.
pub(super) fn argument(word: &str) -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_-+=.,:/@".contains(letter);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
