//! What an artist's points carry besides pins and paint.

use crate::geo::{PrimitiveKind, Values};
use crate::model::LATTICE_TOLERANCE;
use crate::verify::cases::draft::Maker;
use crate::verify::cases::subject::Scope;

/// Point attributes with their widths: some must survive, some be replaced and some be removed.
const GROUPS: [&[(&str, usize)]; 4] = [
    &[("height", 1), ("pscale", 1)],
    &[("N", 3), ("up", 3), ("Cd", 3)],
    &[("rot", 4), ("orient", 4)],
    &[("transform", 9), ("trans", 3)],
];

/// Each of those groups, and then a primitive and a detail attribute on points that stray a little.
pub(super) const CARRIED: Maker = Maker {
    feature: "other attributes",
    scope: Scope::Everything,
    odds: 8,
    variants: |_| GROUPS.len() + 1,
    apply: |draft, variant, dice| {
        if let Some(&group) = GROUPS.get(variant) {
            for &(name, width) in group {
                draft.add_floats(name, width, |_| *dice.pick(&[0.25, 0.5, 2.0]));
            }
            draft.points().mark_standard_attributes();
            return;
        }
        let (cell, points) = (draft.frame.cell, draft.points());
        let count = points.positions.len() as u32;
        points.primitives.push(PrimitiveKind::Open, [0, count - 1]);
        let level = Values::Int {
            width: 1,
            data: vec![7],
        };
        points.detail_attributes.insert("level".to_owned(), level);
        for position in &mut points.positions {
            let axis = dice.below(3);
            position[axis] += cell[axis] * LATTICE_TOLERANCE * dice.pick(&[0.0, 0.8]);
        }
    },
};
