//! The tile sets of Maxim Gumin's WaveFunctionCollapse, which list neighbours in place of sockets.

mod neighbors;
mod pictures;
mod weights;
mod xml;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use neighbors::{TRANSFORMS, adjacency};
pub use pictures::FILE_IN_FOLDER;
use xml::{Declared, Document, Element};

use super::draft::{self, Draft};
use super::error::{Checked, LoadError, problem, quote, unknown};
use super::pose;
use super::reading::Reading;
use crate::diagnostic::Diagnostic;
use crate::model::{Model, OptionId, Pose, Poses, Shape, Side};
use crate::text;

const DEFAULT_SIDE: u32 = 24;

/// Each symmetry class, with the orientation that each of Gumin's eight transforms leads to.
const CLASSES: [(&str, [u8; 8]); 7] = [
    ("X", [0, 0, 0, 0, 0, 0, 0, 0]),
    ("I", [0, 1, 0, 1, 0, 1, 0, 1]),
    ("\\", [0, 1, 0, 1, 1, 0, 1, 0]),
    // The Unity port's name for the same class.
    ("D", [0, 1, 0, 1, 1, 0, 1, 0]),
    ("T", [0, 1, 2, 3, 0, 3, 2, 1]),
    ("L", [0, 1, 2, 3, 1, 0, 3, 2]),
    ("F", [0, 1, 2, 3, 4, 5, 6, 7]),
];

pub fn load(
    path: &Path,
    text: &str,
    subset: Option<&str>,
    reading: &mut Reading,
) -> Result<Model, LoadError> {
    let invalid = |problem| LoadError::invalid(path, text, &problem);
    let document = xml::parse(text).map_err(invalid)?;
    let subset = subset
        .map(|name| find_subset(&document, name, path))
        .transpose()?;
    model(&document, subset, path, reading).map_err(invalid)
}

type Subset = (Element, Vec<Element>);

fn find_subset<'a>(
    document: &'a Document,
    name: &str,
    path: &Path,
) -> Result<&'a Subset, LoadError> {
    let named =
        (document.subsets.iter()).filter_map(|subset| Some((subset.0.get("name")?, subset)));
    let found = named.clone().find(|(own, _)| *own == name);
    found.map(|(_, subset)| subset).ok_or_else(|| {
        let subsets: Vec<String> = named.map(|(own, _)| own.to_owned()).collect();
        let (path, name) = (path.to_owned(), name.to_owned());
        match subsets.is_empty() {
            true => LoadError::NoSubsets { path },
            false => LoadError::UnknownSubset {
                path,
                name,
                subsets,
            },
        }
    })
}

fn model(
    document: &Document,
    subset: Option<&Subset>,
    path: &Path,
    reading: &mut Reading,
) -> Checked<Model> {
    let declared = declared(document)?;
    let kept = kept(&declared, subset)?;
    let span = subset.map_or(&document.root.span, |(element, _)| &element.span);
    if kept.is_empty() {
        return Err(problem(
            span,
            "there are no tiles",
            "each is a `<tile name=\"...\"/>` element",
        ));
    }
    let (mut tiles, mut options, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
    let mut by_pose = BTreeMap::new();
    let elements: Vec<_> = kept.iter().map(|name| declared[name]).collect();
    let weights = weights::read(&elements, &mut reading.warnings)?;
    for (index, (&name, element)) in kept.iter().zip(elements).enumerate() {
        let (tile, mut origin) = draft::tile(name, &element.span, index)?;
        origin.weight = weights[index];
        tiles.push((tile, origin));
        let class = read_class(element, &mut reading.warnings)?;
        let orientation = |pose: Pose| class[usize::from(TRANSFORMS[usize::from(pose.index())])];
        let mut option_of_pose = [0; 8];
        for (number, poses) in pose::distinct(Poses::ANY, orientation) {
            for pose in poses.iter() {
                option_of_pose[usize::from(pose.index())] = options.len() as OptionId;
            }
            options.push(draft::option(index, poses, 1));
            numbers.push(number);
        }
        draft::check_option_count(options.len(), &element.span)?;
        by_pose.insert(name, option_of_pose);
    }
    let adjacency = adjacency(document, &declared, &by_pose, options.len())?;
    if adjacency.pairs(Side::East) == 0 {
        let help = "list the tiles that may touch in `<neighbors>`, each pair as `<neighbor left=\"a\" right=\"b\"/>`";
        return Err(problem(
            span,
            "there are no rules, so no tile can stand beside any",
            help,
        ));
    }
    let mut draft = Draft::new(Shape::square(false), tiles, options, adjacency);
    let is_unique =
        (document.root.get("unique")).is_some_and(|word| word.eq_ignore_ascii_case("true"));
    pictures::attach(&mut draft, is_unique.then_some(&numbers), path, reading)?;
    draft.finish(DEFAULT_SIDE)
}

fn declared(document: &Document) -> Checked<Declared<'_>> {
    let mut declared = Declared::new();
    for element in &document.tiles {
        let name = element.require("name")?;
        if declared.insert(name, element).is_some() {
            let message = format!("there are two tiles called {}", quote(name));
            return Err(problem(&element.span, message, "rename one of them"));
        }
    }
    Ok(declared)
}

fn kept<'a>(declared: &Declared<'a>, subset: Option<&'a Subset>) -> Checked<BTreeSet<&'a str>> {
    let Some((_, members)) = subset else {
        return Ok(declared.keys().copied().collect());
    };
    let names = members
        .iter()
        .map(|member| known(member.require("name")?, member, declared));
    names.collect()
}

fn known<'a>(name: &'a str, element: &Element, declared: &Declared<'_>) -> Checked<&'a str> {
    match declared.contains_key(name) {
        true => Ok(name),
        false => Err(unknown(
            &element.span,
            "tile",
            name,
            declared.keys().copied(),
        )),
    }
}

/// As in Gumin's program, an unknown class is `X`. A known one in lower case is surely a slip.
fn read_class(element: &Element, warnings: &mut Vec<Diagnostic>) -> Checked<[u8; 8]> {
    let letter = element.get("symmetry").unwrap_or("X");
    let found = CLASSES
        .into_iter()
        .find(|(own, _)| own.eq_ignore_ascii_case(letter));
    match found {
        Some((own, class)) if own == letter => Ok(class),
        Some((own, _)) if own != "X" => Err(problem(
            &element.span,
            format!("unknown symmetry {}", quote(letter)),
            format!("did you mean `{own}`?"),
        )),
        Some((_, class)) => Ok(class),
        None => {
            let message = format!(
                "the unknown symmetry {} is read as `X`, which never turns",
                quote(letter)
            );
            let known = text::list(CLASSES.map(|(own, _)| quote(own)), CLASSES.len());
            let warning = Diagnostic::warning(message, element.span.clone());
            warnings.push(warning.with_help(format!("the symmetries are {known}")));
            Ok(CLASSES[0].1)
        }
    }
}
