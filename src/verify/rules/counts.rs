//! `count`: a tile fills so many cells. An unknown cell may hold any tile.

use super::judge::Judge;
use crate::model::Count;

pub(super) fn check(judge: &mut Judge<'_>) {
    let rules = &*judge.model.rules;
    let mut seen = vec![0; rules.tiles.len()];
    for (_, option) in judge.filled() {
        seen[usize::from(judge.details(option).tile)] += 1;
    }
    for &Count { tile, min, max } in &rules.collapse().counts {
        let (name, seen) = (
            &rules.tiles[usize::from(tile)].name,
            seen[usize::from(tile)],
        );
        if seen + judge.found.unknown_cells < min as usize || seen > max as usize {
            (judge.found)
                .add(|| format!("`{name}` fills {seen} cells, and its `count` is {min} to {max}"));
        }
    }
}
