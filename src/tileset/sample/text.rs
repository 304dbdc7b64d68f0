//! A sample that is typed into the file: each character is a cell.

use std::iter;

use super::example::{Example, Legend, Symbol};
use crate::diagnostic::Diagnostic;
use crate::tileset::error::{Checked, problem, quote};
use crate::tileset::value::At;

pub fn read(text: &At<String>, legend: &Legend, source: &str) -> Checked<Example> {
    if let Some((key, entry)) = legend.iter().find(|(key, _)| key.chars().count() != 1) {
        let message = format!("{} is not one character", quote(key));
        return Err(problem(
            &entry.span,
            message,
            "write `legend = { \"#\" = \"wall\" }`",
        ));
    }
    let has_spaces = legend.contains_key(" ");
    let rows = if has_spaces {
        text.lines().collect()
    } else {
        tidy_rows(text)
    };
    let widths = || rows.iter().map(|row| row.chars().count());
    let width = if has_spaces {
        widths().max()
    } else {
        widths().next()
    };
    let Some(width @ 1..) = width else {
        return Err(Diagnostic::error("the sample is empty", text.span.clone()));
    };
    if !has_spaces && let Some((row, odd)) = widths().enumerate().find(|&(_, own)| own != width) {
        let message = format!(
            "row {} of the sample is {odd} wide, and the first is {width}",
            row + 1
        );
        let help = "make them the same, or give `\" \"` a name in `legend`";
        return Err(problem(&text.locate(rows[row], source), message, help));
    }
    // Editors strip spaces from the ends of lines.
    let cells = rows
        .iter()
        .flat_map(|row| row.chars().chain(iter::repeat(' ')).take(width));
    let describe = |character: char, _| Symbol {
        key: character.into(),
        color: None,
    };
    let example = Example::new(width, cells, describe)
        .map_err(|cause| Diagnostic::error(cause, text.span.start..text.span.start))?;
    let mut keys = example.symbols.iter().map(|symbol| &symbol.key);
    if !legend.is_empty()
        && let Some(key) = keys.find(|key| !legend.contains_key(*key))
    {
        let found = rows
            .iter()
            .find_map(|row| Some(&row[row.find(key)?..][..key.len()]));
        let span = text.locate(found.expect("the character came from a row"), source);
        return Err(problem(
            &span,
            format!("{} is not in the legend", quote(key)),
            "add it there, or correct it here",
        ));
    }
    Ok(example)
}

/// The rows without blank lines, trailing space or the indent that they share.
fn tidy_rows(text: &str) -> Vec<&str> {
    let rows = || {
        text.lines()
            .map(str::trim_end)
            .filter(|row| !row.is_empty())
    };
    let indents = rows().map(|row| row.len() - row.trim_ascii_start().len());
    let indent = indents.min().unwrap_or_default();
    rows().map(|row| &row[indent..]).collect()
}
