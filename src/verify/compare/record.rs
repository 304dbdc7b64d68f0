//! Compares the detail attributes: the collapse order, the layout and the settings.

use super::source::Source;
use super::values::{same, same_type, show};
use crate::geo::{Attributes, Geometry, Values};
use crate::model::{Layout, Model, OptionId};
use crate::scene::{Record, record_attributes};
use crate::solver;
use crate::verify::reference::{Reference, Unsolved};
use crate::verify::{Differences, Pick, StepDifference};

/// How the names of the file's own values start.
const FILE_PREFIX: &str = "wfc_file_";
/// A wrangle stops at a bad input before it knows these.
const FROM_INPUT: [&str; 4] = ["wfc_input", "wfc_size", "wfc_cell", "wfc_origin"];

pub(super) fn compare(
    reference: &Reference<'_>,
    geometry: &Geometry,
    source: Source,
    differences: &mut Differences,
) {
    let record = Record::of(geometry);
    if record.is_none() && source != (Source::Machine { recorded: true }) {
        return;
    }
    let is_of_replay_one = record.is_some_and(Record::is_of_replay_one);
    let bad_input = matches!(reference.outcome, Err(Unsolved::BadInput(_)));
    for (name, expected) in &expected_attributes(reference, source) {
        let is_unknown = bad_input && FROM_INPUT.contains(&name.as_str());
        // `crosscheck` has its own words for a file value that has moved.
        let is_judged_elsewhere = !source.is_machine() && name.starts_with(FILE_PREFIX);
        if is_unknown
            || is_judged_elsewhere
            || is_of_replay_one && !is_kept_by_replay_one(&reference.model, name)
        {
            continue;
        }
        let Some(found) = geometry.detail_attributes.get(name) else {
            match source {
                _ if *expected == Values::Skipped => {}
                Source::Export(_) => differences.not_compared.push(name.clone()),
                Source::Machine { .. } => {
                    (differences.others).push(format!("the detail attribute `{name}` is missing"))
                }
            }
            continue;
        };
        if same_type(expected, found, source)
            && same(name, (expected, 0), (found, 0), source.tolerance())
        {
            continue;
        }
        match (name.as_str(), int_arrays(expected, found)) {
            ("wfc_order", Some(orders)) => {
                differences.first_step = Some(first_step(&reference.model, orders))
            }
            ("wfc_layout", Some([expected, found])) if expected.len() == found.len() => {
                add_cells(&reference.model, expected, found, differences);
            }
            ("wfc_layout", Some([expected, found])) => differences.others.push(format!(
                "`wfc_layout` has {} cells, not {}",
                found.len(),
                expected.len()
            )),
            _ => differences.others.push(describe(name, expected, found)),
        }
    }
}

/// Whether a record of replay 1 should hold what today's does under this `name`.
fn is_kept_by_replay_one(model: &Model, name: &str) -> bool {
    match name {
        "wfc_replay" => false,
        // Its default was another, which matters only where a search can fail.
        "wfc_budget" => model.states_budget() || !solver::cannot_contradict(model),
        _ => !name.starts_with(FILE_PREFIX),
    }
}

fn expected_attributes(reference: &Reference<'_>, source: Source) -> Attributes {
    let surviving = reference.input.filter(|_| source.is_machine());
    let mut attributes = surviving
        .map(|input| input.detail_attributes.clone())
        .unwrap_or_default();
    let (order, failure) = match &reference.outcome {
        Ok(layout) => {
            attributes.extend(record_attributes(&reference.model, layout));
            return attributes;
        }
        Err(Unsolved::Failure(failure)) => (failure.order.clone(), failure.kind.to_string()),
        Err(Unsolved::BadInput(_)) => (Vec::new(), "bad input".to_owned()),
    };
    let layout = Layout {
        order,
        ..Layout::default()
    };
    attributes.extend(record_attributes(&reference.model, &layout));
    attributes["wfc_ok"] = Values::Int {
        width: 1,
        data: vec![0],
    };
    attributes["wfc_failure"] = Values::Text {
        table: vec![failure],
        indices: vec![0],
    };
    attributes
}

fn int_arrays<'a>(expected: &'a Values, found: &'a Values) -> Option<[&'a [i64]; 2]> {
    match (expected, found) {
        (Values::IntArrays(expected), Values::IntArrays(found)) => {
            Some([expected.first()?, found.first()?])
        }
        _ => None,
    }
}

fn first_difference<T: PartialEq>(expected: &[T], found: &[T]) -> usize {
    expected
        .iter()
        .zip(found)
        .take_while(|(a, b)| a == b)
        .count()
}

fn first_step(model: &Model, [expected, found]: [&[i64]; 2]) -> StepDifference {
    let step = first_difference(expected, found) / 2;
    let pick = |order: &[i64]| {
        let (cell, option) = (
            *order.get(2 * step)?,
            order.get(2 * step + 1).copied().unwrap_or(-1),
        );
        let place = match usize::try_from(cell) {
            Ok(cell) if cell < model.settings.size.cells() => model.cell_label(cell),
            _ => format!("number {cell}"),
        };
        let label = format!("{} for cell {place}", option_name(model, option));
        Some(Pick {
            cell,
            option,
            label,
        })
    };
    StepDifference {
        step,
        expected: pick(expected),
        found: pick(found),
    }
}

fn option_name(model: &Model, option: i64) -> String {
    match option {
        -1 => "no tile".to_owned(),
        _ if !(0..model.rules.options.len() as i64).contains(&option) => {
            format!("tile number {option}")
        }
        // The patterns of a sample share their names.
        _ if model.rules.sample().is_some() => {
            format!(
                "pattern {option} (`{}`)",
                model.rules.tile_of(option as OptionId).name
            )
        }
        _ => format!("`{}`", model.rules.option_label(option as OptionId)),
    }
}

/// Adds the cells whose record is wrong though their geometry is right.
fn add_cells(model: &Model, expected: &[i64], found: &[i64], differences: &mut Differences) {
    let mut known = vec![false; expected.len()];
    for &cell in &differences.cells {
        known[cell] = true;
    }
    for cell in (0..expected.len()).filter(|&cell| expected[cell] != found[cell] && !known[cell]) {
        differences.add_cell(cell, || {
            let [expected, found] =
                [expected, found].map(|layout| option_name(model, layout[cell]));
            format!(
                "{}: `wfc_layout` has {found}, not {expected}",
                model.cell_label(cell)
            )
        });
    }
    differences.cells.sort();
}

fn describe(name: &str, expected: &Values, found: &Values) -> String {
    let entry = match (expected, found) {
        (Values::TextArrays(a), Values::TextArrays(b)) => differing_entry(a, b),
        (Values::IntArrays(a), Values::IntArrays(b)) => differing_entry(a, b),
        _ => None,
    };
    let (expected, found) = (show(expected, 0), show(found, 0));
    match entry {
        Some(entry) => format!("`{name}` has {entry}"),
        None if expected == found => format!("`{name}` has the wrong type"),
        None => format!("`{name}` is {found}, not {expected}"),
    }
}

fn differing_entry<T: PartialEq + ToString>(
    expected: &[Vec<T>],
    found: &[Vec<T>],
) -> Option<String> {
    let (expected, found) = (expected.first()?, found.first()?);
    let index = first_difference(expected, found);
    let (expected, found) = (
        expected.get(index)?.to_string(),
        found.get(index)?.to_string(),
    );
    Some(format!("{found} at index {index}, not {expected}"))
}
