//! Works out from a header row which columns make which attribute.

use std::ops::Range;

/// What Houdini's own attributes must hold, whatever their cells look like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Text,
    /// Floats, with at least this many components.
    Floats(usize),
    Unknown,
}

const STANDARD: &[(&str, Content)] = &[
    ("P", Content::Floats(3)),
    ("N", Content::Floats(3)),
    ("Cd", Content::Floats(3)),
    ("Alpha", Content::Floats(1)),
    ("orient", Content::Floats(4)),
    ("scale", Content::Floats(1)),
    ("pscale", Content::Floats(1)),
    ("name", Content::Text),
];

/// An attribute and the columns that hold it.
pub struct Field {
    pub name: String,
    pub content: Content,
    pub columns: Range<usize>,
}

/// The attributes that `names` stand for, if `P` is among them.
pub fn fields(names: &[String]) -> Option<Vec<Field>> {
    let mut fields = Vec::new();
    let mut recased = false;
    let mut at = 0;
    while let Some(name) = names.get(at) {
        let (name, width) = vector(&names[at..]).unwrap_or((name, 1));
        let standard = STANDARD
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name));
        let (known, content) = standard.copied().unwrap_or((name, Content::Unknown));
        recased |= known != name;
        if !name.is_empty() {
            fields.push(Field {
                name: known.to_owned(),
                content,
                columns: at..at + width,
            });
        }
        at += width;
    }
    // `NAME` or `Name` shows that the header's case was changed, and with it that of `TURN`.
    for field in &mut fields {
        if recased && field.content == Content::Unknown {
            field.name.make_ascii_lowercase();
        }
    }
    fields
        .iter()
        .any(|field| field.name == "P")
        .then_some(fields)
}

/// The name and width of the vector whose components `names` start with.
fn vector(names: &[String]) -> Option<(&str, usize)> {
    let (stem, _) = component(&names[0])?;
    let width = |letters: &str| {
        let expected = names.iter().zip(letters.chars());
        expected
            .take_while(|&(name, letter)| component(name) == Some((stem, letter)))
            .count()
    };
    match (stem, width("xyzw"), width("rgba").max(width("0123"))) {
        ("", 3.., _) => Some(("P", 3)),
        ("", ..) => None,
        (_, width @ 2.., _) | (_, _, width @ 3..) => Some((stem, width)),
        _ => None,
    }
}

/// Splits `Px`, `P.x`, `P_X` or `P[x]` into `P` and `x`.
fn component(name: &str) -> Option<(&str, char)> {
    let mut characters = name.trim_end_matches([']', ')']).chars();
    let letter = characters.next_back()?.to_ascii_lowercase();
    let stem = characters.as_str();
    Some((stem.trim_end_matches(['.', '_', '[', '(', ' ']), letter))
}
