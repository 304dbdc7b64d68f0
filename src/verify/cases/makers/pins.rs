//! Names on the points, which pin their cells.

use crate::geo::Geometry;
use crate::model::{FREE_NAME, Pose};
use crate::scene::Record;
use crate::verify::cases::dice::Dice;
use crate::verify::cases::draft::{Draft, Maker};
use crate::verify::cases::subject::Scope;

/// A tile's name and its pose.
pub(super) type Module = (String, Pose);

/// Pins that some layout obeys, pins of any tiles, or pins of one tile; each with or without poses.
pub(super) const PINS: Maker = Maker {
    feature: "pins",
    scope: Scope::PlainInputs,
    odds: 4,
    variants: |_| 12,
    apply: |draft, variant, dice| {
        let (count, tiles) = (draft.points().positions.len(), &draft.subject.tiles);
        let any_module = |dice: &mut Dice| {
            let (turn, mirrored) = (dice.below(4) as u8, dice.one_in(8));
            (dice.pick(tiles).clone(), Pose { turn, mirrored })
        };
        let (mut modules, odds) = match variant / 3 {
            0 | 1 => {
                let solved = draft
                    .subject
                    .oracle
                    .result(&draft.tweaks, draft.input.as_ref());
                let modules = solved.map_or(vec![None; count], |result| modules_of(&result, draft));
                (modules, *dice.pick(&[1, 2, 4, 12]))
            }
            2 => (
                (0..count).map(|_| Some(any_module(dice))).collect(),
                count.div_ceil(3),
            ),
            _ => (
                vec![Some(any_module(dice)); count],
                count.div_ceil(*dice.pick(&[1, 2, 4, 30])),
            ),
        };
        for module in &mut modules {
            module.take_if(|_| !dice.one_in(odds));
        }
        if variant / 3 > 0 {
            modules[dice.below(count)] = Some(any_module(dice));
        }
        pin(draft, dice, &modules, variant % 3);
    },
};

/// Two neighbours that hold one tile, half a turn apart. Dead ends that face each other seal a network.
pub(super) const FACING: Maker = Maker {
    feature: "pins",
    scope: Scope::PlainInputs,
    odds: 8,
    variants: |subject| 2 * subject.tiles.len().min(12),
    apply: |draft, variant, dice| {
        let (frame, name) = (draft.frame, &draft.subject.tiles[variant / 2]);
        let positions = &draft.points().positions;
        let middle = [frame.size.x / 2, 0, frame.size.z / 2].map(|along| along as f32);
        let module = |&position: &[f32; 3]| {
            let at = frame.coordinates(position).map(f32::round);
            let turn = [middle, [middle[0], 0.0, middle[2] - 1.0]]
                .iter()
                .position(|&place| place == at)?;
            let turn = (2 * turn + variant % 2) as u8;
            Some((
                name.clone(),
                Pose {
                    turn,
                    mirrored: false,
                },
            ))
        };
        let modules: Vec<_> = positions.iter().map(module).collect();
        pin(draft, dice, &modules, 1);
    },
};

/// What `result` has in the cell of each point of the draft.
pub(super) fn modules_of(result: &Geometry, draft: &Draft<'_>) -> Vec<Option<Module>> {
    let module = |&position: &[f32; 3]| {
        let record = Record::of(result)?;
        let frame = record.frame(draft.frame.plane)?;
        let cell = frame.size.cell(
            frame
                .coordinates(position)
                .map(|along| along.round() as u32),
        );
        let option = usize::try_from(*record.ints("wfc_layout")?.get(cell)?).ok()?;
        let (name, pose) = record.labels().get(option)?.rsplit_once(':')?;
        let turn = pose.trim_end_matches('m').parse().ok()?;
        Some((
            name.to_owned(),
            Pose {
                turn,
                mirrored: pose.ends_with('m'),
            },
        ))
    };
    (draft.input.iter())
        .flat_map(|input| &input.positions)
        .map(module)
        .collect()
}

/// Names each point for its module. `details` is 1 to add the turn, and 2 for the mirroring too.
pub(super) fn pin(
    draft: &mut Draft<'_>,
    dice: &mut Dice,
    modules: &[Option<Module>],
    details: usize,
) {
    draft.add_names(|point| match &modules[point] {
        Some((name, _)) => name.clone(),
        None => (*dice.pick(&["", "", FREE_NAME])).to_owned(),
    });
    let mut poses = modules
        .iter()
        .map(|module| module.as_ref().map(|&(_, pose)| pose).unwrap_or_default());
    if details > 1 {
        let signs = poses.clone().map(|pose| {
            if pose.mirrored {
                -1.0
            } else {
                *dice.pick(&[1.0, 1.0, 0.5, 0.0])
            }
        });
        let mut scales = signs.flat_map(|sign| [sign, 1.0, 1.0]);
        draft.add_floats("scale", 3, |_| scales.next().unwrap_or_default());
    }
    if details > 0 {
        // Whole circles change nothing, and a turn out of range leaves the turn free.
        let circles = [0.0, 0.0, 0.0, 0.0, 0.0, 4.0, 0.5, -4.0, 65_532.0, 65_536.0];
        draft.add_floats("turn", 1, |_| {
            f32::from(poses.next().unwrap_or_default().turn) + dice.pick(&circles)
        });
        if !dice.one_in(3) {
            draft.make_whole("turn");
        }
    }
}
