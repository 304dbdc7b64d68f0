//! `pins`, and the names on input points: a cell holds a given tile.

use indexmap::IndexMap;

use crate::model::{Model, Pinned};
use crate::solver::restrictions::Restrictions;
use crate::solver::windows::window_of;

pub(super) fn restrict(model: &Model, restrictions: &mut Restrictions) {
    let rules = &model.rules;
    for pin in &rules.collapse().pins {
        let outside = match pin.cell(model.settings.size) {
            None => "grid",
            Some(cell) if !model.in_region(cell) => "region",
            Some(_) => continue,
        };
        let name = &rules.tiles[usize::from(pin.pinned.tile)].name;
        let at = model.grid().joined(pin.at, ", ");
        (restrictions.refusal).get_or_insert(format!(
            "the pin of `{name}` at [{at}] is outside the {outside}"
        ));
    }
    let mut groups: IndexMap<(Pinned, usize), Vec<u32>> = IndexMap::new();
    for (cell, pin) in model.pinned_cells() {
        let (window, place) = window_of(model, cell);
        groups.entry((pin, place)).or_default().push(window as u32);
    }
    for ((pin, place), cells) in groups {
        let options = match rules.sample() {
            Some(sample) => rules.options_numbered(|option| {
                (sample.patterns.get(usize::from(option)))
                    .is_some_and(|tiles| tiles[place] == pin.tile)
            }),
            None => rules.options_where(|option| pin.admits(option)),
        };
        let mut rule = format!("a pin to `{}`", rules.tiles[usize::from(pin.tile)].name);
        if let Some(pose) = pin.poses.iter().next()
            && pin.poses.iter().all(|other| other.turn == pose.turn)
        {
            rule += &format!(" at turn {}", pose.turn);
        }
        restrictions.add(rule, options, Some(cells));
    }
}
