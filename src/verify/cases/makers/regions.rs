//! Which cells the input has points in.

use crate::verify::cases::dice::Dice;
use crate::verify::cases::draft::{Draft, Maker};
use crate::verify::cases::subject::Scope;

/// Takes out whole columns: none, a few, many, a block, or a line that leaves two islands.
pub(super) const HOLES: Maker = Maker {
    feature: "a region",
    scope: Scope::PlainInputs,
    odds: 3,
    variants: |_| 6,
    apply: |draft, variant, dice| {
        let size = draft.frame.size;
        let [column, row] = [size.x, size.z].map(|length| dice.between(0, length - 1));
        let is_hole = |cell| {
            let [x, _, z] = size.coordinates(cell);
            match variant {
                0 => false,
                1 => dice.one_in(14),
                2 => dice.one_in(4),
                3 => x.abs_diff(column) <= size.x / 6 && z.abs_diff(row) <= size.z / 6,
                4 => x == column,
                _ => z == row || x == size.x / 2,
            }
        };
        let holes: Vec<_> = (0..(size.x * size.z) as usize).map(is_hole).collect();
        keep(draft, dice, |cell| !holes[cell % holes.len()]);
    },
};

/// Columns that start and end at different heights, or have gaps.
pub(super) const TERRACES: Maker = Maker {
    feature: "terraces",
    scope: Scope::Everything,
    odds: 4,
    variants: |subject| if subject.frame.layered { 3 } else { 0 },
    apply: |draft, variant, dice| {
        let size = draft.frame.size;
        let [column, row] = [size.x, size.z].map(|length| dice.between(0, length - 1));
        let is_gap = |cell| {
            let [x, y, z] = size.coordinates(cell);
            let is_below_ground = y < u32::from(x > column) + u32::from(z > row);
            match variant {
                0 => is_below_ground,
                1 => is_below_ground || y + 1 == size.y && x <= column,
                _ => dice.one_in(10),
            }
        };
        let gaps: Vec<_> = (0..size.cells()).map(is_gap).collect();
        keep(draft, dice, |cell| !gaps[cell]);
    },
};

/// Places the points of the cells that pass `test`, in any order and often away from the origin.
fn keep(draft: &mut Draft<'_>, dice: &mut Dice, test: impl Fn(usize) -> bool) {
    let mut cells: Vec<_> = (0..draft.frame.size.cells())
        .filter(|&cell| test(cell))
        .collect();
    if cells.is_empty() {
        cells.push(0);
    }
    if dice.one_in(2) {
        cells.sort_by_cached_key(|_| dice.seed());
    }
    draft.frame.origin = draft
        .frame
        .cell
        .map(|edge| edge * dice.pick(&[0.0, 3.25, -40.5, 11.0]));
    draft.place(cells);
}
