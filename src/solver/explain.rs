//! Cells, options and clashes in words.

use std::collections::BTreeSet;

use super::restrictions::Restrictions;
use crate::model::{Model, OptionId, Topology};
use crate::text;

/// Lists in messages stop after this many names.
const NAMES_SHOWN: usize = 6;

pub(super) struct Words<'a> {
    pub(super) model: &'a Model,
    pub(super) restrictions: &'a Restrictions,
}

/// One of the two cells of a clash.
pub(super) struct Party {
    pub(super) cell: usize,
    /// The side that faces the other.
    pub(super) side: usize,
    pub(super) options: Vec<OptionId>,
}

impl Words<'_> {
    /// A cell, with the rules that restrict it.
    pub(super) fn cell(&self, cell: usize) -> String {
        let label = self.model.cell_label(cell);
        match &Vec::from_iter(self.restrictions.of(cell))[..] {
            [] => format!("cell {label}"),
            rules => format!("cell {label} (limited by {})", rules.join(", and by ")),
        }
    }

    pub(super) fn side(&self, cell: usize, side: usize) -> String {
        let (side, cell) = (
            self.model.grid().side_name(side),
            self.model.cell_label(cell),
        );
        format!("the {side} side of cell {cell}")
    }

    /// The tiles of `options`.
    pub(super) fn tiles(&self, options: &[OptionId]) -> String {
        list(
            options
                .iter()
                .map(|&option| &self.model.rules.tile_of(option).name),
        )
    }

    pub(super) fn clash(&self, own: &Party, other: &Party) -> String {
        let rules = &self.model.rules;
        let mut cause = format!(
            "nothing fits on the {} side of {}. It can hold {}. Its neighbour, {}, can hold {}",
            self.model.grid().side_name(own.side),
            self.cell(own.cell),
            self.holding(own),
            self.cell(other.cell),
            self.holding(other),
        );
        let holds = |party: &Party, tile| {
            (party.options.iter()).any(|&option| rules.options[usize::from(option)].tile == tile)
        };
        let parts = |&&[first, second]: &&[u16; 2]| {
            holds(own, first) && holds(other, second) || holds(own, second) && holds(other, first)
        };
        if let Some(pair) = rules.collapse().never.iter().find(parts) {
            let [first, second] = pair.map(|tile| &rules.tiles[usize::from(tile)].name);
            cause += &format!(". `never` keeps `{first}` from `{second}`");
        } else if !rules.has_sockets() {
            cause += ". No pair of these may touch that way";
        }
        cause
    }

    fn holding(&self, party: &Party) -> String {
        let options = &self.model.rules.options;
        let socket = |&option: &OptionId| options[usize::from(option)].sockets.get(party.side);
        let tiles = self.tiles(&party.options);
        match list(party.options.iter().filter_map(socket)) {
            sockets if sockets.is_empty() => tiles,
            sockets => format!("{tiles}, with {sockets} on that side"),
        }
    }
}

fn list<'a>(names: impl Iterator<Item = &'a String>) -> String {
    let names: BTreeSet<_> = names.collect();
    text::list(names.iter().map(|name| format!("`{name}`")), NAMES_SHOWN)
}
