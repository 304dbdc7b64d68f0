//! `layers`: a tile keeps to its layers, counted from the ends of its own column of the region.

use super::judge::Judge;

pub(super) fn check(judge: &mut Judge<'_>) {
    let (model, size) = (judge.model, judge.model.settings.size);
    for (cell, option) in judge.filled() {
        let Some(range) = model.rules.collapse().layers(judge.details(option).tile) else {
            continue;
        };
        let [x, y, z] = size.coordinates(cell);
        let mut column = (0..size.y).filter(|&y| model.in_region(size.cell([x, y, z])));
        let bottom = column.next().unwrap_or(y);
        let top = column.next_back().unwrap_or(bottom);
        let [lowest, highest] = range.map(|layer| match layer {
            0.. => i64::from(bottom) + i64::from(layer),
            _ => i64::from(top) + 1 + i64::from(layer),
        });
        if !(lowest..=highest).contains(&y.into()) {
            judge.report(cell, || "is outside its `layers`".to_owned());
        }
    }
}
