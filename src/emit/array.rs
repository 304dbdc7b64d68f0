//! The data behind `templates/node/array.vfl`.

use askama::Template;

use super::literal;

/// No limit on a literal's size is documented, so none holds more numbers than this.
const MAX_LITERAL_VALUES: usize = 512;
/// A longer array of one number is filled by a loop.
const LONGEST_REPEAT: usize = 12;

/// The declaration of a table.
#[derive(Template)]
#[template(path = "node/array.vfl")]
pub(super) struct Array {
    element: &'static str,
    name: String,
    constants: Vec<String>,
    /// The places whose values need an expression, which braces do not take.
    computed: Vec<(usize, String)>,
    /// An earlier array that holds the same.
    original: Option<String>,
}

impl Array {
    pub(super) fn ints(name: &str, values: impl IntoIterator<Item = impl Into<i64>>) -> Self {
        Self::new(
            "int",
            name,
            "0",
            values.into_iter().map(|value| literal::int(value.into())),
        )
    }

    pub(super) fn floats(name: &str, values: &[f32]) -> Self {
        Self::new(
            "float",
            name,
            "",
            values.iter().map(|value| Ok(literal::float(value))),
        )
    }

    pub(super) fn vectors(name: &str, values: &[[f32; 3]]) -> Self {
        Self::new(
            "vector",
            name,
            "",
            values.iter().map(|value| Ok(literal::tuple(value))),
        )
    }

    pub(super) fn texts(name: &str, texts: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self::new(
            "string",
            name,
            "\"\"",
            texts.into_iter().map(|text| literal::text(text.as_ref())),
        )
    }

    fn new(
        element: &'static str,
        name: &str,
        placeholder: &str,
        values: impl Iterator<Item = literal::Literal>,
    ) -> Self {
        let mut computed = Vec::new();
        let constants = values.enumerate().map(|(place, value)| {
            value.unwrap_or_else(|expression| {
                computed.push((place, expression));
                placeholder.to_owned()
            })
        });
        Self {
            element,
            name: name.to_owned(),
            constants: constants.collect(),
            computed,
            original: None,
        }
    }

    /// As a copy of `earlier`, if that holds the same.
    pub(super) fn or_copy_of(mut self, earlier: &Self) -> Self {
        if (&self.constants, &self.computed) == (&earlier.constants, &earlier.computed) {
            self.original = Some(earlier.name.clone());
            self.computed.clear();
        }
        self
    }

    fn repeated(&self) -> Option<&String> {
        let first = self.constants.first().filter(|_| self.element == "int")?;
        (self.constants.len() > LONGEST_REPEAT && self.constants.iter().all(|own| own == first))
            .then_some(first)
    }

    fn parts(&self) -> Vec<&[String]> {
        let most = MAX_LITERAL_VALUES / if self.element == "vector" { 4 } else { 1 };
        match &self.constants[..] {
            [] => vec![&[]],
            constants => constants.chunks(most).collect(),
        }
    }

    fn separator(&self) -> &str {
        if self.element == "int" && self.constants.len() > 8 {
            ","
        } else {
            ", "
        }
    }
}
