//! Settles on a option for each cell where the geometry could be that of several.

use rustc_hash::FxHashMap;

use crate::model::{Model, NO_OPTION, OptionId};
use crate::scene::{Candidates, shapes};
use crate::verify::{RuleCheck, check_rules};

/// The options that the geometry shows, and the rules that they break. `hint` is a likely layout.
///
/// A guess can show that the rules are obeyed, but never that they are broken.
pub(super) fn judge(
    model: &Model,
    candidates: &Candidates,
    hint: Option<&Vec<OptionId>>,
) -> (Vec<OptionId>, RuleCheck) {
    let (shapes, mut open) = (shapes(&model.rules), FxHashMap::default());
    let certain = |cell| match candidates.of(cell) {
        held if !model.in_region(cell)
            && held
                .iter()
                .all(|&option| shapes[usize::from(option)].is_empty()) =>
        {
            NO_OPTION
        }
        [] => NO_OPTION,
        // The patterns of a sample are judged by their names alone.
        held @ [first, ..]
            if held.len() == 1 || model.rules.sample().is_some() && is_one_tile(model, held) =>
        {
            *first
        }
        held => {
            open.insert(cell, held.to_vec());
            NO_OPTION
        }
    };
    let mut held: Vec<_> = (0..model.settings.size.cells()).map(certain).collect();
    if model.rules.sample().is_none() && !model.rules.is_scatter() {
        narrow(model, &mut held, &mut open);
    }
    let mut guess = held.clone();
    for (&cell, options) in &open {
        guess[cell] = hint
            .map(|hint| hint[cell])
            .filter(|option| options.contains(option))
            .unwrap_or(options[0]);
    }
    let of_guess = check_rules(model, &guess);
    if of_guess.broken == 0 || open.is_empty() {
        (guess, of_guess)
    } else {
        (guess, check_rules(model, &held))
    }
}

fn is_one_tile(model: &Model, held: &[OptionId]) -> bool {
    let tile = |option: &OptionId| model.rules.options[usize::from(*option)].tile;
    held.iter().all(|option| tile(option) == tile(&held[0]))
}

/// Strikes the options that fit no neighbour, and moves each cell that has one left into `held`.
fn narrow(model: &Model, held: &mut [OptionId], open: &mut FxHashMap<usize, Vec<OptionId>>) {
    let (rules, grid) = (&*model.rules, model.grid());
    let mut pending: Vec<_> = open.keys().copied().collect();
    pending.sort_unstable();
    while let Some(cell) = pending.pop() {
        let Some(options) = open.get(&cell) else {
            continue;
        };
        let fits = |&option: &OptionId| {
            rules.sides().iter().all(|&side| {
                let meets = |&other: &OptionId| {
                    other == NO_OPTION || rules.adjacency.fits(option, side, other)
                };
                match grid
                    .neighbour(cell, side)
                    .filter(|&other| model.in_region(other))
                {
                    Some(other) => open
                        .get(&other)
                        .map_or_else(|| meets(&held[other]), |theirs| theirs.iter().any(meets)),
                    None => rules
                        .collapse()
                        .border(side.index())
                        .iter()
                        .all(|border| border.options.contains(option.into())),
                }
            })
        };
        let left: Vec<_> = options.iter().copied().filter(fits).collect();
        match left[..] {
            _ if left.len() == options.len() => continue,
            // Where nothing fits, any option lets the rule check say so.
            [] => held[cell] = options[0],
            [only] => held[cell] = only,
            _ => {}
        }
        if left.len() > 1 {
            open.insert(cell, left);
        } else {
            open.remove(&cell);
        }
        pending.extend(
            rules
                .sides()
                .iter()
                .filter_map(|&side| grid.neighbour(cell, side)),
        );
    }
}
