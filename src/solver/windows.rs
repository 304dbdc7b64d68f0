//! Which cells are solved. In a sample, those are the ones whose window fits the grid.

use crate::model::Model;

/// Whether `cell` takes an option in the solve: it is in the region or, in a sample, starts a window.
pub(super) fn is_solved(model: &Model, cell: usize) -> bool {
    match model.rules.sample() {
        Some(_) => window_of(model, cell).0 == cell,
        None => model.in_region(cell),
    }
}

/// The cell whose window shows `cell`, and the place of `cell` in that window.
pub(super) fn window_of(model: &Model, cell: usize) -> (usize, usize) {
    let Some(sample) = model.rules.sample() else {
        return (cell, 0);
    };
    let [x, _, z] = model.settings.size.coordinates(cell);
    let (column, row) = (x.min(last_window(model, 0)), z.min(last_window(model, 2)));
    let place = (z - row) as usize * sample.n + (x - column) as usize;
    (model.settings.size.cell([column, 0, row]), place)
}

/// The last place along `axis` at which a window starts.
pub(super) fn last_window(model: &Model, axis: usize) -> u32 {
    let n = model.rules.sample().map_or(1, |sample| sample.n as u32);
    let reach = if model.rules.wrap[axis] { 1 } else { n };
    model.settings.size.axes()[axis].saturating_sub(reach)
}
