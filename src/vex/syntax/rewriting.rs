//! What Houdini does to a wrangle's text before the compiler sees it.
//!
//! It expands `$NAME`, runs backtick expressions and reads backslash escapes. The results depend on
//! the scene, so none is imitated: each is refused, or reported where it may be harmless.

use super::token::{Kind, Token};
use crate::vex::report::{CompileError, Notes, Result, Span};

pub(super) fn check_comment(comment: &Token<'_>, notes: &mut Notes) {
    if let Some(offset) = comment.text.find(['$', '`', '\\']) {
        let at = comment.span.start as usize + offset;
        let what = match comment.text.as_bytes()[offset] {
            b'$' => "a dollar sign",
            b'`' => "a backtick",
            _ => "a backslash",
        };
        notes.unknown(
            Span::new(at..at + 1),
            format_args!("{what} is rewritten before compiling, even in a comment"),
        );
    }
}

pub(super) fn check_string(string: &Token<'_>, notes: &mut Notes) -> Result<()> {
    let mut characters = string.text.char_indices();
    while let Some((offset, character)) = characters.next() {
        let at = string.span.start as usize + offset;
        let rest = &string.text[offset..];
        let span = Span::new(at..at + 1);
        match character {
            '$' if variable(rest).len() == 1 => {
                notes.unknown(span, "a dollar sign may be expanded first; use chr(36)");
            }
            '$' | '`' => return Err(refusal(rest, at)),
            '\\' => {
                let is_common = matches!(characters.next(), Some((_, 'n' | 't')));
                if !is_common || string.kind == Kind::RawText {
                    notes.unknown(span, "this escape may be rewritten first; use chr()");
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// The error for the dollar sign or backtick that starts `rest`, at byte `at` of the source.
pub(super) fn refusal(rest: &str, at: usize) -> CompileError {
    if rest.starts_with('`') {
        return Span::new(at..at + 1)
            .lacks("a backtick expression, which Houdini runs before compiling,")
            .with_help("chr(96) gives a literal backtick");
    }
    let name = variable(rest);
    Span::new(at..at + name.len())
        .lacks(format_args!(
            "`{name}`, which Houdini expands before compiling,"
        ))
        .with_help("chr(36) gives a literal dollar sign")
}

/// The dollar sign that starts `text`, and the name after it.
fn variable(text: &str) -> &str {
    let in_name = |character: char| character.is_ascii_alphanumeric() || "_{}".contains(character);
    &text[..text.len() - text[1..].trim_start_matches(in_name).len()]
}
