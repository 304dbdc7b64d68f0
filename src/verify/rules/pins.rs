//! The pins of the file and of the input.

use super::judge::Judge;

pub(super) fn check(judge: &mut Judge<'_>) {
    let model = judge.model;
    for (cell, pin) in model.pinned_cells() {
        if (judge.option(cell)).is_some_and(|option| !pin.admits(judge.details(option))) {
            let name = &model.rules.tiles[usize::from(pin.tile)].name;
            judge.report(cell, || format!("does not satisfy the pin to `{name}`"));
        }
    }
}
