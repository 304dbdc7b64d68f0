//! Where pictures go: the terminal, or a file.

use anyhow::{Context, Result};
use console::Term;

use super::destination::Destination;
use super::print;
use crate::picture::PictureFormat;
use crate::picture::terminal::Screen;

/// The characters and lines that a view takes when it goes to a pipe or a file.
const PIPE: (usize, usize) = (260, 260);

/// The room on standard output, less `reserved` lines for what is printed beside the view.
pub(super) fn screen(reserved: usize) -> Screen {
    let window = Term::stdout().size_checked();
    let (height, width) = window.map_or(PIPE, |(rows, columns)| (rows.into(), columns.into()));
    let is_plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    Screen {
        width,
        height: height.saturating_sub(reserved + 1).max(8),
        color: !is_plain && console::colors_enabled(),
    }
}

/// The picture format that the ending of `destination` names.
pub(super) fn picture_format(destination: &Destination<'_>) -> Result<PictureFormat> {
    PictureFormat::from_path(destination.path).with_context(|| {
        format!(
            "cannot write {}: end the name with .png, .svg or .gif",
            print::path(destination.path)
        )
    })
}
