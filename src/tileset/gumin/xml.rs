//! The elements of a Gumin tile set, each with its place in the file.

use std::collections::BTreeMap;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::diagnostic::Diagnostic;
use crate::tileset::error::{Checked, Span, problem, quote, unknown};

/// The elements that mean something, in the order of the file.
#[derive(Default)]
pub struct Document {
    pub root: Element,
    pub tiles: Vec<Element>,
    pub neighbors: Vec<Element>,
    /// Each `subset` with its `tile` elements.
    pub subsets: Vec<(Element, Vec<Element>)>,
}

#[derive(Default)]
pub struct Element {
    pub span: Span,
    attributes: BTreeMap<String, String>,
}

/// The `tile` elements by name.
pub type Declared<'a> = BTreeMap<&'a str, &'a Element>;

pub fn parse(text: &str) -> Checked<Document> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut document = Document::default();
    let mut open: Vec<String> = Vec::new();
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event();
        let span = start..reader.buffer_position() as usize;
        match event.map_err(|error| malformed(error, &span))? {
            Event::Start(tag) => {
                open.push(tag.name().0.to_owned());
                document.add(&open, Element::read(&tag, span)?)?;
            }
            Event::End(_) => drop(open.pop()),
            Event::Eof => {
                return match open.last() {
                    Some(name) => Err(malformed(format!("{} is never closed", quote(name)), &span)),
                    None => Ok(document),
                };
            }
            _ => {}
        }
    }
}

fn malformed(cause: impl ToString, span: &Span) -> Diagnostic {
    Diagnostic::error(
        format!("this is not valid XML: {}", cause.to_string()),
        span.clone(),
    )
}

pub const MARKOV_JUNIOR: &str = "MarkovJunior's XML";
const VOXELS: &str = "the voxel XML of Gumin's 3D program";

/// The error for a file in a related format, which `sign` gives away.
pub fn other_dialect(dialect: &str, sign: &str, span: &Span) -> Diagnostic {
    problem(
        span,
        format!("{sign} shows that this is {dialect}, which wfcvex does not read"),
        "it reads the 2D tile sets of WaveFunctionCollapse; write a 3D set in TOML, with six sockets on each tile",
    )
}

impl Document {
    /// `path` names the element and all that hold it, from the root.
    fn add(&mut self, path: &[String], element: Element) -> Checked {
        const MAX_DEPTH: usize = 16;
        let path: Vec<&str> = path.iter().map(String::as_str).collect();
        match path[..] {
            ["samples"] => {
                let message = "this is a list of jobs, not a tile set";
                return Err(problem(
                    &element.span,
                    message,
                    "name a file from the `tilesets` folder",
                ));
            }
            [_] if element.get("values").is_some() => {
                return Err(other_dialect(MARKOV_JUNIOR, "`values`", &element.span));
            }
            [_, "neighbors", "neighbor"] if element.get("top").is_some() => {
                return Err(other_dialect(MARKOV_JUNIOR, "`top`", &element.span));
            }
            [_] => self.root = element,
            [_, "tiles", "tile"] => self.tiles.push(element),
            [_, "neighbors", "neighbor"] => self.neighbors.push(element),
            [_, "subsets", "subset"] => self.subsets.push((element, Vec::new())),
            [_, "subsets", "subset", "tile"] => {
                let (_, tiles) = self.subsets.last_mut().expect("its subset came first");
                tiles.push(element);
            }
            [_, "neighbors", name @ ("horizontal" | "vertical")] => {
                return Err(other_dialect(VOXELS, &format!("`<{name}>`"), &element.span));
            }
            // A misspelt element would otherwise lose a tile or a rule in silence.
            [_, list @ ("tiles" | "neighbors" | "subsets"), name] => {
                return Err(unknown(
                    &element.span,
                    "element",
                    name,
                    [list.trim_end_matches('s')],
                ));
            }
            _ if path.len() > MAX_DEPTH => {
                let message = format!("elements are nested more than {MAX_DEPTH} deep");
                return Err(Diagnostic::error(message, element.span));
            }
            _ => {}
        }
        Ok(())
    }
}

impl Element {
    fn read(tag: &BytesStart<'_>, span: Span) -> Checked<Self> {
        let mut attributes = BTreeMap::new();
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(|error| malformed(error, &span))?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            let value = value.map_err(|error| malformed(error, &span))?;
            attributes.insert(attribute.key.0.to_owned(), value.trim().to_owned());
        }
        Ok(Self { span, attributes })
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.get(name).map(String::as_str)
    }

    pub fn require(&self, name: &str) -> Checked<&str> {
        let missing =
            || Diagnostic::error(format!("missing attribute `{name}`"), self.span.clone());
        self.get(name).ok_or_else(missing)
    }
}
