//! Painted weights.

use crate::model::identifier;
use crate::verify::cases::draft::Maker;
use crate::verify::cases::subject::Scope;

/// The factors of each variant. They take in 0, both clamps, and values that round either way.
const PALETTES: [&[f32]; 6] = [
    &[1.0, 1.0, 1.0, 0.0],
    &[0.25, 1.0, 3.0, 1.2, 0.7],
    &[1.0, 1.0, 40.0, 700.0, 1024.0, 5000.0],
    &[1.0, 0.001, 0.0004, 0.002, -2.0],
    &[1.0, 2.0, 3.0],
    &[1.0],
];

/// Factors at random, and then a wall of zeros across the grid for some tiles or all but one.
pub(super) const FACTORS: Maker = Maker {
    feature: "painted weights",
    scope: Scope::PlainInputs,
    odds: 4,
    variants: |_| PALETTES.len() + 2,
    apply: |draft, variant, dice| {
        let tiles = &draft.subject.tiles;
        let (chosen, wall) = (
            dice.below(tiles.len()),
            dice.between(0, draft.frame.size.x - 1) as f32,
        );
        for (tile, name) in tiles.iter().enumerate() {
            let attribute = format!("weight_{}", identifier(name));
            let is_painted = match variant > PALETTES.len() {
                true => tile != chosen,
                false => tile == chosen || dice.one_in(3.max(tiles.len() / 4)),
            };
            match PALETTES.get(variant) {
                _ if !is_painted => continue,
                Some(palette) => draft.add_floats(&attribute, 1, |_| *dice.pick(palette)),
                None => draft.add_floats(&attribute, 1, |[x, _, _]| f32::from(x != wall)),
            }
            if variant == 4 {
                draft.make_whole(&attribute);
            }
        }
    },
};

/// An attribute that looks like a painted weight and names no tile, or one that only starts alike.
pub(super) const MISNAMED: Maker = Maker {
    feature: "a misspelt weight",
    scope: Scope::Everything,
    odds: 24,
    variants: |_| 4,
    apply: |draft, variant, dice| {
        let tile = identifier(dice.pick(&draft.subject.tiles).as_str());
        let name = match variant {
            0 => format!("weight_{tile}x"),
            1 => format!("weight_{}", tile.to_uppercase()),
            2 => "weight_".to_owned(),
            _ => "weights".to_owned(),
        };
        draft.add_floats(&name, 1, |_| 2.0);
    },
};
