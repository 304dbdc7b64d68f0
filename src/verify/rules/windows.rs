//! `[sample]`: every window of the layout occurs in the sample, and obeys `ground`.

use rustc_hash::FxHashMap;

use super::judge::Judge;
use crate::model::{Model, Sample};

/// Goes by names alone, so that it can judge what another tool made.
pub(super) fn check(judge: &mut Judge<'_>) {
    let Some(sample) = judge.model.rules.sample() else {
        return;
    };
    let (model, size) = (judge.model, judge.model.settings.size);
    let [(columns, width), (rows, height)] = [0, 2].map(|axis| window_span(model, sample, axis));
    let offsets: Vec<_> = (0..height)
        .flat_map(|z| (0..width).map(move |x| (x, z)))
        .collect();
    // For each window of the sample, whether it may stand above the last row, and in it.
    let mut known: FxHashMap<Vec<u16>, [bool; 2]> = FxHashMap::default();
    for (number, pattern) in sample.patterns.iter().enumerate() {
        let name = |&(x, z): &(u32, u32)| pattern[z as usize * sample.n + x as usize];
        let allowed = known.entry(offsets.iter().map(name).collect()).or_default();
        allowed[0] |= (sample.ground.iter()).all(|ground| ground.above.contains(number));
        allowed[1] |= (sample.ground.iter()).all(|ground| ground.bottom.contains(number));
    }
    let wrapped = |index: u32, length: u32| {
        if index < length {
            index
        } else {
            index % length
        }
    };
    let (mut names, mut judged) = (Vec::new(), 0);
    for (column, row) in (0..rows).flat_map(|z| (0..columns).map(move |x| (x, z))) {
        names.clear();
        names.extend(offsets.iter().map_while(|&(x, z)| {
            let cell = size.cell([wrapped(column + x, size.x), 0, wrapped(row + z, size.z)]);
            Some(judge.details(judge.option(cell)?).tile)
        }));
        if names.len() < offsets.len() {
            continue;
        }
        judged += 1;
        let fault = match known.get(&names) {
            None => "does not occur in the sample",
            Some(allowed) if !allowed[usize::from(row + 1 == rows)] => "breaks `ground`",
            Some(_) => continue,
        };
        judge.found.add(|| {
            let corner = model.cell_label(size.cell([column, 0, row]));
            format!("the {width} x {height} window from cell {corner} {fault}")
        });
    }
    judge.found.windows = Some(judged);
}

/// How many windows start along `axis`, and how far each reaches. A narrow grid crops them.
fn window_span(model: &Model, sample: &Sample, axis: usize) -> (u32, u32) {
    let (length, n) = (model.settings.size.axes()[axis], sample.n as u32);
    if model.rules.wrap[axis] {
        (length, n)
    } else {
        (length - n.min(length) + 1, n.min(length))
    }
}
