//! The one comparison of geometry with the solver's result, for `verify` and `crosscheck` alike.

mod attributes;
mod cells;
mod placement;
mod record;
mod source;
mod values;

pub(super) use cells::describe_strays;
pub(super) use placement::spacing;
pub(super) use source::Source;
pub(super) use values::same;

use super::differences::Differences;
use super::reference::Reference;
use crate::geo::Geometry;
use crate::scene::Frame;

/// Compares `geometry` with `reference`, and says in which frame its cells were found.
pub(super) fn compare(
    reference: &Reference<'_>,
    geometry: &Geometry,
    source: Source,
) -> (Differences, Frame) {
    let (mut differences, frame) = placement::compare_where_it_fits(reference, geometry, source);
    record::compare(reference, geometry, source, &mut differences);
    (differences, frame)
}
