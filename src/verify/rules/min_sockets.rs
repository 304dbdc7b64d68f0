//! `min_sockets`: every tile has enough open sides.

use super::judge::Judge;

pub(super) fn check(judge: &mut Judge<'_>) {
    let fewest = judge.model.settings.min_sockets;
    for (cell, option) in judge.filled() {
        if judge.details(option).open.count_ones() < fewest {
            judge.report(cell, || format!("has fewer than {fewest} open sides"));
        }
    }
}
