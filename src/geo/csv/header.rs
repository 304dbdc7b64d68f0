//! Works out from a header row which columns make which attribute.

use indexmap::IndexMap;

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
    pub columns: Vec<usize>,
}

/// The attributes that `names` stand for, if `P` is among them.
pub fn fields(names: &[String]) -> Option<Vec<Field>> {
    let vectors = vectors(names);
    let mut fields = Vec::new();
    let mut recased = false;
    for (column, name) in names.iter().enumerate() {
        let vector = component(name).and_then(|(stem, _)| vectors.get_key_value(stem));
        let (name, columns) = match vector.filter(|(_, columns)| columns.contains(&column)) {
            Some((_, columns)) if columns[0] != column => continue,
            Some((&"", columns)) => ("P", columns.clone()),
            Some((&stem, columns)) => (stem, columns.clone()),
            None if name.is_empty() => continue,
            None => (name.as_str(), vec![column]),
        };
        let standard = STANDARD
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name));
        let (known, content) = standard.copied().unwrap_or((name, Content::Unknown));
        recased |= known != name;
        fields.push(Field {
            name: known.to_owned(),
            content,
            columns,
        });
    }
    // `NAME` or `Name` shows that the header's case was changed, and with it that of `TURN`.
    for field in &mut fields {
        if recased && field.content == Content::Unknown {
            field.name.make_ascii_lowercase();
        }
        // No attribute has a space in its name, so `Weight Tree` is a heading for `weight_tree`.
        if field.name.contains(' ') {
            let words: Vec<_> = field.name.split_whitespace().collect();
            field.name = words.join("_").to_lowercase();
        }
    }
    fields
        .iter()
        .any(|field| field.name == "P")
        .then_some(fields)
}

/// The columns of each vector that has one for each component, wherever they stand.
fn vectors(names: &[String]) -> IndexMap<&str, Vec<usize>> {
    let components = names.iter().enumerate();
    let components: IndexMap<_, _> = components
        .filter_map(|(column, name)| Some((component(name)?, column)))
        .collect();
    let vector = |&(stem, first): &(&'_ str, char)| {
        let (letters, fewest) = match (stem, first) {
            ("", 'x') => ("xyz", 3),
            ("", _) => return None,
            (_, 'x') => ("xyzw", 2),
            (_, 'r') => ("rgba", 3),
            (_, '0') => ("0123", 3),
            _ => return None,
        };
        let columns = letters
            .chars()
            .map_while(|letter| components.get(&(stem, letter)));
        Some(columns.copied().collect::<Vec<_>>()).filter(|columns| columns.len() >= fewest)
    };
    components
        .keys()
        .filter_map(|key| Some((key.0, vector(key)?)))
        .collect()
}

/// Splits `Px`, `P.x`, `P_X` or `P[x]` into `P` and `x`.
fn component(name: &str) -> Option<(&str, char)> {
    let mut characters = name.trim_end_matches([']', ')']).chars();
    let letter = characters.next_back()?.to_ascii_lowercase();
    let stem = characters.as_str();
    Some((stem.trim_end_matches(['.', '_', '[', '(', ' ']), letter))
}
