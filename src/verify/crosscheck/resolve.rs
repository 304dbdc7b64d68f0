//! Settles on a tile for each cell where the geometry could be that of several.

use rustc_hash::FxHashMap;

use crate::model::{Method, Model, NO_TILE, TileId};
use crate::scene::{Candidates, shapes};
use crate::verify::{RuleCheck, check_rules};

/// The tiles that the geometry shows, and the rules that they break. `hint` is a likely layout.
///
/// A guess can show that the rules are obeyed, but never that they are broken.
pub(super) fn judge(
    model: &Model,
    candidates: &Candidates,
    hint: Option<&Vec<TileId>>,
) -> (Vec<TileId>, RuleCheck) {
    let (shapes, mut open) = (shapes(&model.rules), FxHashMap::default());
    let certain = |cell| match candidates.of(cell) {
        tiles
            if !model.in_region(cell)
                && tiles
                    .iter()
                    .all(|&tile| shapes[usize::from(tile)].is_empty()) =>
        {
            NO_TILE
        }
        [] => NO_TILE,
        // The patterns of a sample are judged by their names alone.
        tiles @ [first, ..]
            if tiles.len() == 1 || model.rules.sample.is_some() && is_one_kind(model, tiles) =>
        {
            *first
        }
        tiles => {
            open.insert(cell, tiles.to_vec());
            NO_TILE
        }
    };
    let mut tiles: Vec<_> = (0..model.settings.size.cells()).map(certain).collect();
    if model.rules.sample.is_none() && model.rules.method == Method::Collapse {
        narrow(model, &mut tiles, &mut open);
    }
    let mut guess = tiles.clone();
    for (&cell, options) in &open {
        guess[cell] = hint
            .map(|hint| hint[cell])
            .filter(|tile| options.contains(tile))
            .unwrap_or(options[0]);
    }
    let of_guess = check_rules(model, &guess);
    if of_guess.broken == 0 || open.is_empty() {
        (guess, of_guess)
    } else {
        (guess, check_rules(model, &tiles))
    }
}

fn is_one_kind(model: &Model, tiles: &[TileId]) -> bool {
    let kind = |tile: &TileId| model.rules.tiles[usize::from(*tile)].kind;
    tiles.iter().all(|tile| kind(tile) == kind(&tiles[0]))
}

/// Strikes the options that fit no neighbour, and moves each cell that has one left into `tiles`.
fn narrow(model: &Model, tiles: &mut [TileId], open: &mut FxHashMap<usize, Vec<TileId>>) {
    let (rules, grid) = (&*model.rules, model.grid());
    let mut pending: Vec<_> = open.keys().copied().collect();
    pending.sort_unstable();
    while let Some(cell) = pending.pop() {
        let Some(options) = open.get(&cell) else {
            continue;
        };
        let fits = |&tile: &TileId| {
            rules.sides().iter().all(|&side| {
                let meets =
                    |&other: &TileId| other == NO_TILE || rules.adjacency.fits(tile, side, other);
                match grid
                    .neighbour(cell, side)
                    .filter(|&other| model.in_region(other))
                {
                    Some(other) => open
                        .get(&other)
                        .map_or_else(|| meets(&tiles[other]), |theirs| theirs.iter().any(meets)),
                    None => rules.border[side.index()]
                        .iter()
                        .all(|border| border.tiles.contains(tile.into())),
                }
            })
        };
        let left: Vec<_> = options.iter().copied().filter(fits).collect();
        match left[..] {
            _ if left.len() == options.len() => continue,
            // Where nothing fits, any tile lets the rule check say so.
            [] => tiles[cell] = options[0],
            [only] => tiles[cell] = only,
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
