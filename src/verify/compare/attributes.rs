//! Compares which point attributes there are, and their type info.

use super::source::Source;
use crate::geo::{Class, Geometry};
use crate::model::Output;
use crate::scene::Record;

/// The attributes that move, turn or scale a copy, beside those that every point gets.
pub(super) const INSTANCING: [&str; 7] =
    ["pscale", "trans", "pivot", "transform", "rot", "N", "up"];

/// A line for each attribute that `found` should not have, or has with the wrong type info.
pub(super) fn compare(
    [expected, found]: [&Geometry; 2],
    input: Option<&Geometry>,
    output: Output,
    source: Source,
) -> Vec<String> {
    if found.positions.is_empty() {
        return Vec::new();
    }
    // Replay 1 left an input's attributes on a drawing, and set no type info.
    let is_current = Record::of(found).is_some_and(|record| !record.is_of_replay_one());
    let is_exact = is_current && source.is_machine();
    let added = (found.point_attributes.keys())
        .filter(|&name| !expected.point_attributes.contains_key(name));
    let added = added.filter_map(|name| {
        if INSTANCING.contains(&name.as_str()) && (is_exact || output == Output::Points) {
            Some(format!(
                "the points carry `{name}`, which changes what is copied onto them"
            ))
        } else {
            let is_left_over = is_exact && input?.point_attributes.contains_key(name);
            is_left_over.then(|| format!("the input's `{name}` was not removed"))
        }
    });
    let keeps_type_info = match source {
        Source::Machine { .. } => is_current,
        Source::Export(format) => is_current && format.keeps_detail(),
    };
    let mistyped = (found.point_attributes.keys()).filter_map(|name| {
        let meant = expected.type_info.get(Class::Point, name)?;
        (keeps_type_info && found.type_info.get(Class::Point, name) != Some(meant))
            .then(|| format!("`{name}` lacks the type info `{meant}`"))
    });
    added.chain(mistyped).collect()
}
