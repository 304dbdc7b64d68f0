//! The points of input 0 as a region, pins and painted weights.

use super::frame::Frame;
use super::input_error::InputError;
use super::{paint, record, reroll, spacing};
use crate::geo::Geometry;
use crate::model::{
    CELL_RANGE, FREE_NAME, Grid, Input, InputCell, LATTICE_TOLERANCE, MAX_SIDE, Model, Pinned,
    Plane, Poses, Rules, Size,
};
use crate::text;

/// Reads `geometry` as the wrangle reads input 0. Geometry with no points and no record is no input.
///
/// `model` is the tweaked model, whose `cell` is the step of the lattice.
pub fn read_input(model: &Model, geometry: &Geometry) -> Result<Option<Input>, InputError> {
    let recorded = record::int_array(&geometry.detail_attributes, "wfc_layout").unwrap_or_default();
    if geometry.positions.is_empty() && recorded.is_empty() {
        return Ok(None);
    }
    if !model.rules.controls.input {
        return Err(InputError::Unread);
    }
    if model.rules.is_scatter() {
        return Err(InputError::Scatter);
    }
    if let Some(point) = geometry
        .positions
        .iter()
        .position(|at| !at.iter().all(|axis| axis.is_finite()))
    {
        return Err(InputError::NotFinite {
            point,
            attribute: "P".to_owned(),
        });
    }
    let frame = if recorded.is_empty() {
        frame_around(model, geometry)?
    } else {
        recorded_frame(model, geometry, recorded.len())?
    };
    let mut cells = vec![InputCell::default(); frame.size.cells()];
    for (cell, &option) in cells.iter_mut().zip(recorded) {
        cell.inside = option >= 0;
    }
    for (point, &position) in geometry.positions.iter().enumerate() {
        let cell = locate(&frame, position).ok_or_else(|| InputError::OffGrid {
            point,
            position,
            origin: frame.origin,
            cell: frame.cell,
            cause: match recorded {
                [] => spacing::off_grid_cause(&frame, &geometry.positions),
                _ => "that is the grid of the earlier result, and ends where it did; delete the `wfc_` detail attributes to use the points alone".to_owned(),
            },
        })?;
        if let Some(first) = cells[cell].point {
            return Err(InputError::Doubled {
                first,
                second: point,
            });
        }
        cells[cell] = InputCell {
            inside: true,
            point: Some(point as u32),
            pin: pin(&model.rules, geometry, point)?,
        };
    }
    if recorded.is_empty() {
        spacing::check(&frame, &cells)?;
    } else {
        let grid = Grid {
            size: frame.size,
            ..model.grid()
        };
        reroll::keep_empty_cells(&model.rules, grid, geometry, recorded, &mut cells);
    }
    let paints = paint::read(&model.rules, geometry, &cells)?;
    Ok(Some(Input {
        size: frame.size,
        origin: frame.origin,
        cell: frame.cell,
        cells,
        paints,
    }))
}

fn frame_around(model: &Model, geometry: &Geometry) -> Result<Frame, InputError> {
    let corner = |choose: fn(f32, f32) -> f32| {
        let positions = geometry.positions.iter().copied();
        positions
            .reduce(|a, b| [0, 1, 2].map(|axis| choose(a[axis], b[axis])))
            .unwrap_or_default()
    };
    let (mut origin, mut far) = (corner(f32::min), corner(f32::max));
    if model.rules.look.plane == Plane::Xy {
        std::mem::swap(&mut origin[1], &mut far[1]);
    }
    let mut frame = Frame {
        origin,
        ..Frame::of(model)
    };
    let [x, y, z] = frame
        .coordinates(far)
        .map(|last| (last.min(MAX_SIDE as f32) + 1.5) as u32);
    frame.size = Size::new(x, if frame.layered { y } else { 1 }, z);
    check_size(model, frame)
}

fn recorded_frame(model: &Model, geometry: &Geometry, cells: usize) -> Result<Frame, InputError> {
    let detail = &geometry.detail_attributes;
    let read = || {
        let length = |&length: &i64| u32::try_from(length).ok().filter(|&length| length > 0);
        let size = match (
            record::int_array(detail, "wfc_size")?,
            model.rules.shape.layered,
        ) {
            ([x, z], false) => Size::new(length(x)?, 1, length(z)?),
            ([x, y, z], true) => Size::new(length(x)?, length(y)?, length(z)?),
            _ => return None,
        };
        let cell = record::vector(detail, "wfc_cell")
            .filter(|cell| cell.iter().all(|&edge| edge >= CELL_RANGE[0] / 2.0))?;
        let origin = record::vector(detail, "wfc_origin").unwrap_or_default();
        Some(Frame {
            origin,
            cell,
            size,
            ..Frame::of(model)
        })
    };
    let frame = check_size(model, read().ok_or(InputError::Record)?)?;
    if frame.size.cells() == cells {
        Ok(frame)
    } else {
        Err(InputError::Record)
    }
}

fn check_size(model: &Model, frame: Frame) -> Result<Frame, InputError> {
    let limit = model.rules.wrangle_cell_limit();
    let fits =
        frame.size.axes().iter().all(|&length| length <= MAX_SIDE) && frame.size.cells() <= limit;
    if fits {
        Ok(frame)
    } else {
        Err(InputError::TooLarge { limit })
    }
}

fn locate(frame: &Frame, position: [f32; 3]) -> Option<usize> {
    let mut at = [0; 3];
    for (axis, exact) in frame.coordinates(position).into_iter().enumerate() {
        let nearest = (exact + 0.5).floor();
        let on_lattice = (exact - nearest).abs() <= LATTICE_TOLERANCE;
        let inside = (0.0..frame.size.axes()[axis] as f32).contains(&nearest);
        at[axis] = (on_lattice && inside).then_some(nearest as u32)?;
    }
    Some(frame.size.cell(at))
}

fn pin(rules: &Rules, geometry: &Geometry, point: usize) -> Result<Option<Pinned>, InputError> {
    let attribute = |name| geometry.point_attributes.get(name);
    let name = attribute("name")
        .and_then(|names| names.text(point))
        .unwrap_or_default();
    if name.is_empty() || name == FREE_NAME {
        return Ok(None);
    }
    let Some(tile) = rules.find_tile(name) else {
        let names = rules.tiles.iter().map(|tile| &tile.name);
        let nearest = text::nearest(name, names).cloned().unwrap_or_default();
        return Err(InputError::UnknownName {
            point,
            name: name.to_owned(),
            nearest,
        });
    };
    if rules.sample().is_some() {
        return Ok(Some(Pinned {
            tile,
            poses: Poses::ANY,
        }));
    }
    let number = |name| attribute(name).map(|values| values.number(point, 0).unwrap_or(0.0));
    let turn = number("turn").filter(|turn| (0.0..65536.0).contains(turn));
    let poses = Poses::matching(
        turn.map(|turn| (turn % 4.0) as u8),
        number("scale").map(|x| x < 0.0),
    );
    let pinned = Pinned { tile, poses };
    let first = rules.options.partition_point(|option| option.tile < tile);
    if rules.options[first..]
        .iter()
        .take(8)
        .any(|option| pinned.admits(option))
    {
        Ok(Some(pinned))
    } else {
        Err(InputError::Pose {
            point,
            name: name.to_owned(),
        })
    }
}
