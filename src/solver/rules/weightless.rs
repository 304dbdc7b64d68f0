//! A weight of 0, in the file or painted: the tile stands only where it is pinned.

use rustc_hash::FxHashSet;

use crate::model::Model;
use crate::solver::restrictions::Restrictions;

pub(super) fn restrict(model: &Model, restrictions: &mut Restrictions) {
    let (rules, weights) = (&model.rules, &model.settings.weights);
    let pinned: FxHashSet<_> = model.pinned_cells().map(|(cell, _)| cell).collect();
    let is_free = |cell| !pinned.contains(&cell);
    let weighty = rules.options_where(|option| weights[usize::from(option.tile)] > 0);
    let rule = "weights of 0".to_owned();
    if pinned.is_empty() {
        restrictions.add(rule, weighty, None);
    } else {
        restrictions.add_where(model, rule, weighty, is_free);
    }
    for paint in model.input.iter().flat_map(|input| &input.paints) {
        let name = &rules.tiles[usize::from(paint.tile)].name;
        let others = rules.options_where(|option| option.tile != paint.tile);
        restrictions.add_where(
            model,
            format!("a painted weight of 0 on `{name}`"),
            others,
            |cell| paint.factors[cell] == 0 && is_free(cell),
        );
    }
}
