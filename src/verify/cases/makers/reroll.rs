//! An earlier result, fed back in.

use super::pins::{modules_of, pin};
use crate::model::Setting;
use crate::scene::Record;
use crate::verify::cases::dice::Dice;
use crate::verify::cases::draft::{Draft, Maker};
use crate::verify::cases::subject::{Scope, Subject};

pub(super) const EARLIER_RESULT: Maker = Maker {
    feature: "an earlier result",
    scope: Scope::Everything,
    odds: 6,
    variants: |subject| if is_affordable(subject) { 7 } else { 0 },
    apply: feed_back,
};

/// An earlier result is as large as the file's grid, unless a slider or an input shrinks it.
pub(super) fn is_affordable(subject: &Subject<'_>) -> bool {
    subject.can_resize() || subject.frame.size.cells() <= 1024
}

/// The result as it is, or its record with points of which some are cleared or deleted.
pub(super) fn feed_back(draft: &mut Draft<'_>, variant: usize, dice: &mut Dice) {
    let Some(result) = draft
        .subject
        .oracle
        .result(&draft.tweaks, draft.input.as_ref())
    else {
        return;
    };
    let Some(frame) = Record::of(&result).and_then(|record| record.frame(draft.frame.plane)) else {
        return;
    };
    draft.frame = frame;
    if draft.subject.seed_tweaks.is_none() {
        draft.set(Setting::Seed, dice.between(0, 999).into());
    }
    if variant == 0 {
        draft.input = Some(result);
        return;
    }
    // A drawing has no point for each cell, so its cells get some.
    let mut cells: Vec<_> = match result.point_attributes.get("cell") {
        Some(cells) => (0..)
            .map_while(|point| Some(cells.number(point, 0)? as usize))
            .collect(),
        None => (0..frame.size.cells()).collect(),
    };
    cells.retain(|_| match variant {
        5 => !dice.one_in(3),
        6 => false,
        _ => true,
    });
    draft.place(cells.iter().copied());
    let mut modules = modules_of(&result, draft);
    for (module, &cell) in modules.iter_mut().zip(&cells) {
        let [x, _, z] = frame.size.coordinates(cell);
        module.take_if(|_| match variant {
            1 => true,
            2 => x > frame.size.x / 2,
            3 => z < frame.size.z / 2,
            _ => dice.one_in(2),
        });
    }
    if !cells.is_empty() {
        let details = dice.below(3);
        pin(draft, dice, &modules, details);
    }
    if let Some(input) = &mut draft.input {
        input.detail_attributes = result.detail_attributes;
    }
}
