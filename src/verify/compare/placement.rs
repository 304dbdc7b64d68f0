//! Finds the grid in geometry that was moved or scaled as a whole.

use glam::Vec3;

use super::cells::Expected;
use super::source::Source;
use crate::geo::Geometry;
use crate::model::{Output, Plane, Rules};
use crate::scene::{Frame, Marks, pixels_per_edge};
use crate::verify::reference::Reference;
use crate::verify::{Differences, Placement};

/// Compares the cells in the reference's own frame or, if they plainly lie in another, in that.
pub(super) fn compare_where_it_fits(
    reference: &Reference<'_>,
    geometry: &Geometry,
    source: Source,
) -> (Differences, Frame) {
    let (model, own) = (&reference.model, Frame::of(&reference.model));
    let layout = reference.outcome.as_ref().ok();
    if layout.is_none() && source.is_machine() {
        return (Differences::default(), own);
    }
    let read = |frame: &Frame| Marks::read(&model.rules, frame, geometry, source.tolerance());
    let expect = || layout.map(|layout| Expected::new(reference, layout, source));
    let (marks, expected) = rayon::join(|| read(&own), expect);
    let compare = |marks: &Marks, frame: &Frame| {
        (expected.as_ref()).map_or_else(Differences::default, |expected| {
            expected.compare(geometry, marks, frame)
        })
    };
    let differences = compare(&marks, &own);
    if marks.strays.is_empty() && differences.cells.is_empty() {
        return (differences, own);
    }
    let (mut best, mut strays) = ((differences, own), marks.strays.len());
    let by_bounds = expected
        .as_ref()
        .and_then(|expected| onto_bounds(own, expected.bounds()?, geometry));
    let others = [by_bounds, from_corner(own, &model.rules, geometry)];
    for frame in others.into_iter().flatten().filter(|&frame| frame != own) {
        let marks = read(&frame);
        let mut differences = compare(&marks, &frame);
        let is_same = layout.is_some() && differences.cells.is_empty() && marks.strays.is_empty();
        if is_same || marks.strays.len() * 2 < strays {
            differences.moved = Some(placement(own, frame));
            (best, strays) = ((differences, frame), marks.strays.len());
        }
        if is_same {
            break;
        }
    }
    best
}

/// The size of a cell that the gaps between the points suggest, along each world axis that has any.
pub(in crate::verify) fn spacing(rules: &Rules, geometry: &Geometry) -> [Option<f32>; 3] {
    const ENOUGH_POINTS: usize = 50_000;
    let gaps_in_a_cell = match rules.look.output {
        Output::Points | Output::Curves => 1,
        Output::Arms => 2,
        Output::Pixels => pixels_per_edge(rules),
    };
    [0, 1, 2].map(|axis| {
        let points = geometry.positions.iter().take(ENOUGH_POINTS);
        let mut along: Vec<_> = points.map(|position| position[axis]).collect();
        along.sort_unstable_by(f32::total_cmp);
        let noise = (along.last()? - along.first()?) * 1e-4;
        let gaps = along.windows(2).map(|pair| pair[1] - pair[0]);
        let mut gaps: Vec<_> = gaps.filter(|&gap| gap > noise).collect();
        gaps.sort_unstable_by(f32::total_cmp);
        Some(gaps.get(gaps.len() / 2)? * gaps_in_a_cell as f32)
    })
}

/// The frame in which the reference would fill the same box as `geometry`.
fn onto_bounds(own: Frame, expected: [f32; 6], geometry: &Geometry) -> Option<Frame> {
    let found = geometry.bounds().filter(|&found| found != expected)?;
    let corners =
        |[x0, x1, y0, y1, z0, z1]: [f32; 6]| (Vec3::new(x0, y0, z0), Vec3::new(x1, y1, z1));
    let ((low, high), (meant_low, meant_high)) = (corners(found), corners(expected));
    let scale = filled_in(
        ((high - low) / (meant_high - meant_low))
            .to_array()
            .map(Some),
    );
    let origin = low + (Vec3::from(own.origin) - meant_low) * scale;
    Some(scaled(own, origin, scale))
}

/// The frame that starts at the points' corner, as the grids of other tools do.
fn from_corner(own: Frame, rules: &Rules, geometry: &Geometry) -> Option<Frame> {
    let [west, _, bottom, top, north, _] = geometry
        .bounds()
        .filter(|_| rules.look.output == Output::Points)?;
    let spacing = spacing(rules, geometry);
    let scale = filled_in([0, 1, 2].map(|axis| Some(spacing[axis]? / own.cell[axis])));
    let origin = Vec3::new(
        west,
        if own.plane == Plane::Xy { top } else { bottom },
        north,
    );
    Some(scaled(own, origin, scale))
}

/// A flat axis says nothing of its scale, so it takes that of another.
fn filled_in(scale: [Option<f32>; 3]) -> Vec3 {
    let scale = scale.map(|scale| scale.filter(|scale| scale.is_normal()));
    let other = scale.into_iter().flatten().next().unwrap_or(1.0);
    scale.map(|scale| scale.unwrap_or(other)).into()
}

fn scaled(own: Frame, origin: Vec3, scale: Vec3) -> Frame {
    Frame {
        origin: origin.into(),
        cell: (Vec3::from(own.cell) * scale).into(),
        ..own
    }
}

fn placement(own: Frame, found: Frame) -> Placement {
    let scale = Vec3::from(found.cell) / Vec3::from(own.cell);
    let offset = Vec3::from(found.origin) - Vec3::from(own.origin) * scale;
    Placement {
        scale: scale.into(),
        offset: offset.into(),
    }
}
