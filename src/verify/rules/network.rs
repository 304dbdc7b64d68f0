//! `connect`: there is one network, and only one. An unknown cell may be open on every side.

use super::judge::Judge;
use crate::model::{Network, Side};

pub(super) fn check(judge: &mut Judge<'_>) {
    let model = judge.model;
    let Some(Network { socket, sides }) = &model.rules.collapse().network else {
        return;
    };
    let mut members = (judge.filled())
        .filter_map(|(cell, option)| (sides[usize::from(option)] != 0).then_some(cell));
    let Some(start) = members.next() else {
        if judge.found.unknown_cells == 0 {
            (judge.found)
                .add(|| format!("no tile has the socket `{socket}`, so there is no network"));
        }
        return;
    };
    let reached = flood(judge, sides, start);
    if let Some(cell) = members.find(|&cell| !reached[cell]) {
        let start = model.cell_label(start);
        judge.report(cell, || {
            format!("is not joined to cell {start} through `{socket}`")
        });
    }
}

/// Whether each cell can be reached from `start`, where `sides` has the open sides of each option.
fn flood(judge: &Judge<'_>, sides: &[u8], start: usize) -> Vec<bool> {
    let opens = |cell, side: Side| {
        (judge.option(cell))
            .is_none_or(|option| sides[usize::from(option)] >> side.index() & 1 == 1)
    };
    let mut reached = vec![false; judge.model.settings.size.cells()];
    reached[start] = true;
    let mut frontier = vec![start];
    while let Some(cell) = frontier.pop() {
        for &side in judge.model.rules.sides() {
            if opens(cell, side)
                && let Some(other) = judge.beside(cell, side)
                && opens(other, side.opposite())
                && !std::mem::replace(&mut reached[other], true)
            {
                frontier.push(other);
            }
        }
    }
    reached
}
