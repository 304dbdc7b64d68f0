//! One attribute's value on two elements: whether it is the same, and how it reads.

use std::mem::discriminant;

use super::source::Source;
use crate::geo::Values;
use crate::scene::Tolerance;

/// Whether element `at` of `expected` is element `other` of `found`. A quaternion is its negative.
pub(in crate::verify) fn same(
    name: &str,
    (expected, at): (&Values, usize),
    (found, other): (&Values, usize),
    tolerance: Tolerance,
) -> bool {
    use Values::{Float, FloatArrays, Int, IntArrays, Skipped, Text, TextArrays};
    let near = |meant: &[f64], found: &[f64], sign: f64| {
        meant.len() == found.len()
            && (meant.iter().zip(found)).all(|(&meant, &found)| {
                tolerance.allows(meant, sign * found) || meant.is_nan() && found.is_nan()
            })
    };
    match (expected, found) {
        (
            Int { width, data },
            Int {
                width: theirs,
                data: found,
            },
        ) => element(data, *width, at)
            .iter()
            .eq(element(found, *theirs, other)),
        (
            Float { width, data },
            Float {
                width: theirs,
                data: found,
            },
        ) => {
            let (meant, found) = (element(data, *width, at), element(found, *theirs, other));
            near(meant, found, 1.0) || name == "orient" && near(meant, found, -1.0)
        }
        (Text { .. }, Text { .. }) => expected.text(at) == found.text(other),
        (IntArrays(meant), IntArrays(found)) => meant.get(at) == found.get(other),
        (TextArrays(meant), TextArrays(found)) => meant.get(at) == found.get(other),
        (FloatArrays { data, .. }, FloatArrays { data: found, .. }) => {
            (data.get(at).zip(found.get(other)))
                .is_some_and(|(meant, found)| near(meant, found, 1.0))
        }
        (Skipped, _) => true,
        // A CSV says neither that a whole number is a float nor that a column of digits is text.
        (Int { .. }, Float { .. }) => numbers(expected, at) == numbers(found, other),
        (Float { .. }, Int { .. }) => {
            let (meant, found) = (numbers(expected, at), numbers(found, other));
            near(&meant, &found, 1.0) || name == "orient" && near(&meant, &found, -1.0)
        }
        (Text { .. }, Int { .. } | Float { .. }) => {
            let meant = expected.text(at).and_then(|text| text.parse().ok());
            meant.is_some() && meant == found.number(other, 0)
        }
        _ => false,
    }
}

/// Whether the two have a type that `source` should have kept alike.
pub(super) fn same_type(expected: &Values, found: &Values, source: Source) -> bool {
    !source.is_machine() || discriminant(expected) == discriminant(found)
}

/// An element as a message shows it.
pub(super) fn show(values: &Values, at: usize) -> String {
    const LONGEST: usize = 80;
    let numbers: Vec<_> = numbers(values, at)
        .into_iter()
        .map(|number| match values {
            Values::Float { .. } => (number as f32).to_string(),
            _ => number.to_string(),
        })
        .collect();
    let text = match values {
        Values::Text { .. } => format!("`{}`", values.text(at).unwrap_or_default()),
        Values::IntArrays(arrays) => format!("{:?}", arrays.get(at).unwrap_or(&Vec::new())),
        Values::FloatArrays { data, .. } => format!("{:?}", data.get(at).unwrap_or(&Vec::new())),
        Values::TextArrays(arrays) => format!("{:?}", arrays.get(at).unwrap_or(&Vec::new())),
        Values::Skipped => "of an unknown type".to_owned(),
        _ if numbers.len() == 1 => numbers.concat(),
        _ => format!("({})", numbers.join(", ")),
    };
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

fn element<T>(data: &[T], width: usize, at: usize) -> &[T] {
    data.get(at * width..(at + 1) * width).unwrap_or_default()
}

fn numbers(values: &Values, at: usize) -> Vec<f64> {
    (0..)
        .map_while(|component| values.number(at, component))
        .collect()
}
