//! `layers`: a tile keeps to some layers, counted from each end of the region's own column.

use indexmap::IndexMap;

use crate::model::Model;
use crate::solver::restrictions::Restrictions;

pub(super) fn restrict(model: &Model, restrictions: &mut Restrictions) {
    let (rules, size) = (&model.rules, model.settings.size);
    if rules.collapse().layers.is_empty() {
        return;
    }
    let area = size.cells() / size.y as usize;
    let mut by_height: IndexMap<usize, Vec<Vec<u32>>> = IndexMap::new();
    for column in 0..area {
        let cells = || {
            (column..size.cells())
                .step_by(area)
                .filter(|&cell| model.in_region(cell))
        };
        let Some((lowest, highest)) = cells().next().zip(cells().next_back()) else {
            continue;
        };
        let height = (highest - lowest) / area + 1;
        let layers = by_height
            .entry(height)
            .or_insert_with(|| vec![Vec::new(); height]);
        cells().for_each(|cell| layers[(cell - lowest) / area].push(cell as u32));
    }
    for (height, layers) in by_height {
        let resolve = |end: i32| if end < 0 { end + height as i32 } else { end };
        for (layer, cells) in (0..).zip(layers) {
            let options = rules.options_where(|option| {
                (rules.collapse().layers(option.tile))
                    .is_none_or(|[low, high]| (resolve(low)..=resolve(high)).contains(&layer))
            });
            restrictions.add(format!("`layers`, in layer {layer}"), options, Some(cells));
        }
    }
}
