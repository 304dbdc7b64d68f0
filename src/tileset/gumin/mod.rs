//! The tile sets of Maxim Gumin's WaveFunctionCollapse, which list neighbours in place of sockets.

mod pictures;
mod weights;
mod xml;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

pub use pictures::FILE_IN_FOLDER;
use xml::{Document, Element};

use super::draft::{self, Draft, MAX_NAME_BYTES};
use super::error::{Checked, LoadError, problem, quote, unknown};
use super::pose;
use super::reading::Reading;
use crate::diagnostic::Diagnostic;
use crate::model::{Adjacency, Model, OptionId, OptionMask, Pose, Poses, Shape, Side};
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

/// The pose of each transform, and the transform of each pose: he turns first, and then mirrors.
const TRANSFORMS: [u8; 8] = [0, 1, 2, 3, 4, 7, 6, 5];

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

type Declared<'a> = BTreeMap<&'a str, &'a Element>;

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

/// A row is a domino, which is allowed in all eight poses.
fn adjacency(
    document: &Document,
    declared: &Declared<'_>,
    by_pose: &BTreeMap<&str, [OptionId; 8]>,
    options: usize,
) -> Checked<Adjacency> {
    let nothing = vec![OptionMask::with_capacity(options); options];
    let mut adjacency = Adjacency::new(
        4,
        Side::ALL[..4].iter().map(|&side| (side, nothing.clone())),
    );
    for row in &document.neighbors {
        let (left, left_pose) = read_half(row, "left", declared)?;
        let (right, right_pose) = read_half(row, "right", declared)?;
        let Some((left, right)) = by_pose.get(left).zip(by_pose.get(right)) else {
            continue;
        };
        for whole in Poses::ANY.iter() {
            let place = |own| usize::from(pose::compose(own, whole).index());
            let side = pose::move_side(whole, Side::East);
            adjacency.allow(left[place(left_pose)], side, right[place(right_pose)]);
        }
    }
    Ok(adjacency)
}

/// Reads `name` or `name k`. Like Gumin's program, it passes over any numbers after `k`.
fn read_half<'a>(
    row: &'a Element,
    half: &str,
    declared: &Declared<'_>,
) -> Checked<(&'a str, Pose)> {
    let text = row.require(half)?;
    let ends = text.match_indices(' ').map(|(end, _)| end);
    let ends: Vec<_> = ends
        .take_while(|&end| end <= MAX_NAME_BYTES)
        .chain([text.len()])
        .collect();
    // A name may hold spaces, so the longest that is declared counts.
    let mut starts = ends.iter().rev().map(|&end| text.split_at(end));
    let Some((name, rest)) = starts.find(|(name, _)| declared.contains_key(name)) else {
        return Err(unknown_half(text, row, declared));
    };
    let mut words = rest.split_whitespace();
    let first = words.next().unwrap_or("0");
    let index = (first.parse().ok()).and_then(|number: usize| TRANSFORMS.get(number));
    match index.filter(|_| words.all(|word| word.parse::<i32>().is_ok())) {
        Some(&index) => Ok((name, Pose::from_index(index))),
        None => Err(problem(
            &row.span,
            format!("{} is not a transform", quote(rest.trim())),
            "the number after a tile's name is from 0 to 7",
        )),
    }
}

fn unknown_half(text: &str, row: &Element, declared: &Declared<'_>) -> Diagnostic {
    match text.split_once(' ') {
        Some((axes, name))
            if axes.chars().all(|axis| "xyz".contains(axis))
                && declared.contains_key(name.trim()) =>
        {
            xml::other_dialect(
                xml::MARKOV_JUNIOR,
                &format!("the turn {} before a name", quote(axes)),
                &row.span,
            )
        }
        _ => {
            let without_numbers =
                text.trim_end_matches(|last: char| last.is_ascii_digit() || last == ' ');
            let name = text[without_numbers.len()..]
                .find(' ')
                .map_or(text, |end| &text[..without_numbers.len() + end]);
            unknown(&row.span, "tile", name, declared.keys().copied())
        }
    }
}
