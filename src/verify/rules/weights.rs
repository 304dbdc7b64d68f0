//! A weight of 0, in the file or painted: the tile stands only where it is pinned.

use rustc_hash::FxHashSet;

use super::judge::Judge;

pub(super) fn check(judge: &mut Judge<'_>) {
    let model = judge.model;
    if !model.rules.has_weights() {
        return;
    }
    let pinned: FxHashSet<_> = model.pinned_cells().map(|(cell, _)| cell).collect();
    let mut painted = vec![None; model.rules.tiles.len()];
    for paint in model.input.iter().flat_map(|input| &input.paints) {
        painted[usize::from(paint.tile)] = Some(&paint.factors);
    }
    for (cell, option) in judge.filled() {
        let tile = usize::from(judge.details(option).tile);
        let is_weightless = model.settings.weights[tile] == 0
            || painted[tile].is_some_and(|factors| factors[cell] == 0);
        if is_weightless && !pinned.contains(&cell) {
            judge.report(cell, || "has weight 0 there, and is not pinned".to_owned());
        }
    }
}
