//! Sockets and `never`: neighbours fit. The scatter method's mismatches are only counted.

use super::judge::Judge;
use crate::model::Side;

pub(super) fn check(judge: &mut Judge<'_>) {
    let rules = &*judge.model.rules;
    if rules.sample().is_some() {
        return;
    }
    let (mut edges, mut mismatched) = (0, 0);
    let onward = &[Side::East, Side::South, Side::Up][..rules.sides().len() / 2];
    for (cell, option) in judge.filled() {
        for &side in onward {
            let Some(other) = judge.beside(cell, side).and_then(|cell| judge.option(cell)) else {
                continue;
            };
            edges += 1;
            match rules.adjacency.fits(option, side, other) {
                true => {}
                false if rules.is_scatter() => mismatched += 1,
                false => judge.report(cell, || {
                    let other = rules.option_label(other);
                    format!("does not fit `{other}` on its {} side", side.name())
                }),
            }
        }
    }
    judge.found.edges = rules.is_scatter().then_some(edges);
    judge.found.mismatched_edges = rules.is_scatter().then_some(mismatched);
}
