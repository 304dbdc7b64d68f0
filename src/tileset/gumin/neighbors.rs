//! The rows of `<neighbors>`, as allowed pairs.

use std::collections::BTreeMap;

use super::xml::{self, Declared, Document, Element};
use crate::diagnostic::Diagnostic;
use crate::model::{Adjacency, OptionId, OptionMask, Pose, Poses, Side};
use crate::tileset::draft::MAX_NAME_BYTES;
use crate::tileset::error::{Checked, problem, quote, unknown};
use crate::tileset::pose;

/// The pose of each transform, and the transform of each pose: he turns first, and then mirrors.
pub const TRANSFORMS: [u8; 8] = [0, 1, 2, 3, 4, 7, 6, 5];

/// A row is a domino, which is allowed in all eight poses.
pub fn adjacency(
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
