//! The input's region: no tile stands outside it.

use super::judge::Judge;

pub(super) fn check(judge: &mut Judge<'_>) {
    for (cell, _) in judge.filled() {
        if !judge.model.in_region(cell) {
            judge.report(cell, || "is outside the region".to_owned());
        }
    }
}
