//! Points that do not have the grid's spacing, and the likeliest reason.

use glam::Vec3;

use super::frame::Frame;
use super::input_error::InputError;
use crate::model::{InputCell, LATTICE_TOLERANCE, Plane, divisor};

/// Refuses points that are a multiple of a cell apart along some axis, as no rule would apply there.
pub(super) fn check(frame: &Frame, cells: &[InputCell]) -> Result<(), InputError> {
    let mut steps = [0; 3];
    for cell in (0..cells.len()).filter(|&cell| cells[cell].inside) {
        let at = frame.size.coordinates(cell);
        steps = std::array::from_fn(|axis| divisor(steps[axis], at[axis]));
    }
    let steps = frame
        .plane
        .world(steps.map(|step| step as f32))
        .map(f32::abs);
    match (0..3).find(|&axis| steps[axis] > 1.0) {
        Some(axis) => Err(InputError::Sparse {
            axis: ['X', 'Y', 'Z'][axis],
            spacing: steps[axis] * frame.cell[axis],
            cells: steps[axis] as u32,
        }),
        None => Ok(()),
    }
}

/// Why some of `positions` are off the grid, judged by the step from the first to its nearest.
pub(super) fn off_grid_cause(frame: &Frame, positions: &[[f32; 3]]) -> String {
    let gaps = || {
        positions
            .iter()
            .map(|&place| (Vec3::from(place) - Vec3::from(positions[0])).abs())
    };
    let extent = gaps().fold(Vec3::ZERO, Vec3::max) / Vec3::from(frame.cell);
    let is_flat = |axis: usize| extent[axis] <= LATTICE_TOLERANCE;
    let (normal, own, other) = match frame.plane {
        Plane::Xz => (1, "xz", "xy"),
        Plane::Xy => (2, "xy", "xz"),
    };
    if !frame.layered && !is_flat(normal) {
        return match is_flat(3 - normal) {
            true => format!(
                "the points lie in the {other} plane, so the file needs `plane = \"{other}\"`"
            ),
            false => format!(
                "the points do not lie flat in the {own} plane; solve them flat, and move the result"
            ),
        };
    }
    let nearest = (gaps().filter(|gap| gap.length_squared() > 0.0))
        .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
        .unwrap_or_default();
    let (apart, edge) = (nearest.length(), frame.cell[nearest.max_position()]);
    if nearest.max_element() < 0.9999 * apart {
        "the points are turned or uneven; solve along the axes, and move the result".to_owned()
    } else if (apart / edge - 1.0).abs() > 0.0001 {
        format!(
            "point 0 is {apart} from the nearest, so if that is their spacing, set `cell` to it"
        )
    } else {
        "the points near point 0 are on it, so move or delete this one".to_owned()
    }
}
