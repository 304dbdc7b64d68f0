//! Each kind of bad input.

use glam::{Quat, Vec3};

use super::reroll;
use crate::geo::{Geometry, Values};
use crate::model::{LATTICE_TOLERANCE, MAX_SIDE, identifier};
use crate::verify::cases::dice::Dice;
use crate::verify::cases::draft::{Draft, Maker};
use crate::verify::cases::subject::Scope;

/// The flaws that are tried along each axis come first.
pub(super) const OF_POINTS: Maker = Maker {
    feature: "bad points",
    scope: Scope::Everything,
    odds: 12,
    variants: |_| 3 * ALONG_AXES + 11,
    apply: |draft, variant, dice| match variant.checked_sub(3 * ALONG_AXES) {
        None => spoil_axis(draft, variant / 3, variant % 3, dice),
        Some(flaw) => spoil_points(draft, flaw, dice),
    },
};

const ALONG_AXES: usize = 6;

fn spoil_axis(draft: &mut Draft<'_>, flaw: usize, axis: usize, dice: &mut Dice) {
    let (step, positions) = (draft.frame.cell[axis], &mut draft.points().positions);
    let point = dice.below(positions.len());
    let along = &mut positions[point][axis];
    match flaw {
        0 => *along += step * LATTICE_TOLERANCE * dice.pick(&[1.3, -1.3]),
        1 => *along += step * dice.pick(&[0.3, -0.3, 0.5]),
        2 => *along = *dice.pick(&[f32::NAN, f32::INFINITY]),
        3 => *along += step * dice.pick(&[MAX_SIDE as f32 * 2.0, 1e20]),
        4 => positions
            .iter_mut()
            .for_each(|position| position[axis] *= 2.0),
        _ => turn(
            positions,
            Quat::from_axis_angle(Vec3::AXES[axis], std::f32::consts::FRAC_PI_2),
        ),
    }
}

fn spoil_points(draft: &mut Draft<'_>, flaw: usize, dice: &mut Dice) {
    let (frame, tile) = (draft.frame, dice.pick(&draft.subject.tiles));
    let positions = &mut draft.points().positions;
    let [point, other] = [(); 2].map(|()| dice.below(positions.len()));
    let mut scale = |factor: f32| {
        for position in positions.iter_mut() {
            *position = (Vec3::from(*position) * factor).into();
        }
    };
    match flaw {
        0 => scale(2.0),
        1 => scale(3.0),
        2 => scale(10.0 / 9.0),
        3 => scale(0.5),
        4 => {
            let [centre, above] = [0.0, 1.0].map(|y| Vec3::from(frame.position([0.0, y, 0.0])));
            turn(
                positions,
                Quat::from_axis_angle((above - centre).normalize(), 0.5),
            );
        }
        5 => positions[point] = positions[other],
        // No side is too long, but the cells are too many.
        6 => positions[point] = frame.position([5000.0, 0.0, 5000.0]),
        7 => draft.add_names(|number| {
            if number == point {
                format!("{tile}?")
            } else {
                String::new()
            }
        }),
        8 => {
            let attribute = format!("weight_{}", identifier(tile));
            draft.add_floats(&attribute, 1, |_| {
                *dice.pick(&[1.0, 1.0, f32::NAN, f32::INFINITY])
            });
        }
        9 => {
            let words = Values::Text {
                table: vec!["50%".to_owned()],
                indices: vec![0; positions.len()],
            };
            (draft.points().point_attributes).insert(format!("weight_{}", identifier(tile)), words);
        }
        _ => draft.input = Some(Geometry::default()),
    }
}

fn turn(positions: &mut [[f32; 3]], rotation: Quat) {
    for position in positions {
        *position = (rotation * Vec3::from(*position)).into();
    }
}

/// An earlier result whose record is damaged, or that has a point beyond its grid.
pub(super) const OF_RECORD: Maker =
    Maker {
        feature: "a damaged earlier result",
        scope: Scope::Everything,
        odds: 24,
        variants: |subject| {
            if reroll::is_affordable(subject) {
                16
            } else {
                0
            }
        },
        apply: |draft, variant, dice| {
            reroll::feed_back(draft, 4, dice);
            let (frame, points) = (draft.frame, draft.points());
            let detail = &mut points.detail_attributes;
            let mut edit = |name: &str, edit: &mut dyn FnMut(&mut Vec<i64>)| {
                if let Some(Values::IntArrays(arrays)) = detail.get_mut(name) {
                    arrays.iter_mut().for_each(edit);
                }
            };
            match variant {
                0..6 => {
                    let (mut at, axis) = ([0.0; 3], variant / 2);
                    at[axis] = [-1.0, frame.size.axes()[axis] as f32][variant % 2];
                    points.positions[0] = frame.position(at);
                }
                6 => edit("wfc_layout", &mut |layout| layout.push(0)),
                7 => edit("wfc_layout", &mut |layout| {
                    layout
                        .iter_mut()
                        .step_by(3)
                        .for_each(|option| *option = 9999)
                }),
                8 => edit("wfc_size", &mut |size| size.push(1)),
                9 => edit("wfc_size", &mut |size| {
                    size.iter_mut().for_each(|length| *length *= -1)
                }),
                10 => edit("wfc_size", &mut |size| size.fill(MAX_SIDE.into())),
                11 => {
                    if let Some(Values::Float { data, .. }) = detail.get_mut("wfc_cell") {
                        let axis = dice.below(data.len());
                        data[axis] = 0.0;
                    }
                }
                _ => drop(detail.shift_remove(
                    ["wfc_size", "wfc_cell", "wfc_origin", "wfc_tiles"][variant - 12],
                )),
            }
        },
    };
