//! Failures in words: the cell, the side, the sockets and the rule.

use std::collections::BTreeSet;

use super::mask::Mask;
use super::search::{Objection, Search, Stop};
use super::wave::Clash;
use crate::model::{Count, FailureKind, Model, Side};

/// Lists in messages stop after this many names.
const NAMES_SHOWN: usize = 6;

/// Why a pin of the file has no cell, if one has none.
pub(super) fn misplaced_pin(model: &Model) -> Option<String> {
    model.rules.collapse().pins.iter().find_map(|pin| {
        let outside = match pin.cell(model.settings.size) {
            None => "grid",
            Some(cell) if !model.in_region(cell) => "region",
            Some(_) => return None,
        };
        let [x, y, z] = pin.at;
        let at = if model.rules.shape.layered {
            format!("[{x}, {y}, {z}]")
        } else {
            format!("[{x}, {z}]")
        };
        let name = &model.rules.tiles[usize::from(pin.pinned.tile)].name;
        Some(format!(
            "the pin of `{name}` at {at} is outside the {outside}"
        ))
    })
}

impl<M: Mask, const SIDES: usize> Search<'_, M, SIDES> {
    pub(super) fn impossible(&self, objection: Objection) -> Stop {
        (FailureKind::Impossible, self.describe(objection))
    }

    pub(super) fn dead_end(&self, cell: usize) -> Stop {
        let model = &self.problem.model;
        let mut cause = format!(
            "every tile that cell {} can hold ({}) leads to a contradiction",
            model.cell_label(cell),
            self.names(&self.root[cell]),
        );
        if let Some(Objection::Clash(Clash { cell, side })) = self.objection {
            let (label, side) = (model.cell_label(cell), Side::ALL[side].name());
            cause += &format!(", such as on the {side} side of cell {label}");
        }
        if model.rules.wrap.contains(&true) {
            cause += ". A pattern that repeats fits a wrapped grid only at some sizes";
        }
        (FailureKind::Impossible, cause)
    }

    #[cold]
    pub(super) fn gave_up(&self) -> Stop {
        let model = &self.problem.model;
        let (trouble, advice) = match self.objection {
            Some(Objection::Count(place)) => (
                format!("the count of `{}`", self.counted_name(place)),
                "a wider `count`",
            ),
            Some(Objection::CutOff(cell)) => (
                format!("`connect`, at cell {}", model.cell_label(cell)),
                "more weight on tiles that branch, fewer dead ends",
            ),
            Some(Objection::Clash(Clash { cell, side })) => (
                format!(
                    "the {} side of cell {}",
                    Side::ALL[side].name(),
                    model.cell_label(cell)
                ),
                "a tile that fills the gap, `order = \"scanline\"`, a smaller or unwrapped grid",
            ),
            _ => ("the budget itself".to_owned(), "fewer counted tiles"),
        };
        let cause = format!(
            "no layout within the budget of {} for each cell ({} decisions, {} repairs, {} restarts). \
             The last trouble was {trouble}. Try another seed, {advice}, or a larger `budget`",
            model.settings.budget,
            self.layout.order.len(),
            self.layout.repairs,
            self.layout.restarts,
        );
        (FailureKind::GaveUp, cause)
    }

    pub(super) fn islands(&self, first: usize, second: usize) -> Stop {
        let [first, second] = [first, second].map(|cell| self.problem.model.cell_label(cell));
        let cause = format!(
            "cells {first} and {second} are on separate islands of the region, which `connect` cannot \
             join. Paint a bridge between them, or solve each island by itself"
        );
        (FailureKind::Islands, cause)
    }

    pub(super) fn walled_apart(&self, first: usize, second: usize) -> Stop {
        let [first, second] = [first, second].map(|cell| self.cell_and_rules(cell));
        let cause =
            format!("`connect` cannot join {first} to {second}: no path between them can be open");
        (FailureKind::Impossible, cause)
    }

    pub(super) fn unreachable_part(&self, objection: Objection) -> String {
        format!(
            "`connect` keeps the network out of cells that it cannot reach, and then {}",
            self.describe(objection)
        )
    }

    fn describe(&self, objection: Objection) -> String {
        match objection {
            Objection::Emptied(cell) => {
                format!("no tile can stand in {}", self.cell_and_rules(cell))
            }
            Objection::Clash(clash) => self.describe_clash(clash),
            Objection::Count(place) => {
                let (tally, name) = (&self.tallies.list[place], self.counted_name(place));
                let Count { min, max, .. } = tally.count;
                if tally.sure > max {
                    format!(
                        "the count of `{name}` is at most {max}, but {} cells must hold it",
                        tally.sure
                    )
                } else {
                    format!(
                        "the count of `{name}` is at least {min}, but only {} cells can hold it",
                        tally.may
                    )
                }
            }
            Objection::Crowded => format!(
                "the counts need {} cells together, but there are only {}",
                self.tallies.needed(),
                self.tallies.room
            ),
            Objection::CutOff(cell) => format!(
                "the network through {} is sealed off, so `connect` cannot join it to the rest",
                self.cell_and_rules(cell)
            ),
        }
    }

    fn describe_clash(&self, Clash { cell, side }: Clash) -> String {
        let rules = &self.problem.model.rules;
        let other = self.wave.lattice.neighbours(cell)[side];
        let facing = Side::ALL[side].opposite();
        let (own, beyond) = (&self.wave.options[other], &self.wave.options[cell]);
        let sockets = |options: &M, side: Side| {
            let on_side = |option| rules.options[usize::from(option)].sockets.get(side.index());
            match list(options.options().filter_map(on_side)) {
                sockets if sockets.is_empty() => sockets,
                sockets => format!(", with {sockets} on that side"),
            }
        };
        let mut cause = format!(
            "nothing fits on the {} side of {}. It can hold {}{}. Its neighbour, {}, can hold {}{}",
            facing.name(),
            self.cell_and_rules(other),
            self.names(own),
            sockets(own, facing),
            self.cell_and_rules(cell),
            self.names(beyond),
            sockets(beyond, Side::ALL[side]),
        );
        let holds = |options: &M, tile| {
            options
                .options()
                .any(|option| rules.options[usize::from(option)].tile == tile)
        };
        for &[first, second] in &rules.collapse().never {
            if holds(own, first) && holds(beyond, second)
                || holds(own, second) && holds(beyond, first)
            {
                let [first, second] =
                    [first, second].map(|tile| &rules.tiles[usize::from(tile)].name);
                return cause + &format!(". `never` keeps `{first}` from `{second}`");
            }
        }
        if !rules.has_sockets() {
            cause += ". No pair of these may touch that way";
        }
        cause
    }

    fn cell_and_rules(&self, cell: usize) -> String {
        let rules: Vec<_> = (self.problem.restrictions.iter())
            .filter(|restriction| {
                restriction
                    .cells
                    .as_ref()
                    .is_none_or(|cells| cells.contains(&(cell as u32)))
            })
            .map(|restriction| restriction.rule.as_str())
            .collect();
        let label = self.problem.model.cell_label(cell);
        match &rules[..] {
            [] => format!("cell {label}"),
            rules => format!("cell {label} (limited by {})", rules.join(", and by ")),
        }
    }

    fn names(&self, options: &M) -> String {
        list(
            options
                .options()
                .map(|option| &self.problem.model.rules.tile_of(option).name),
        )
    }

    fn counted_name(&self, place: usize) -> &str {
        let tiles = &self.problem.model.rules.tiles;
        self.tallies.list[place]
            .tile
            .map_or("", |tile| &tiles[tile].name)
    }
}

fn list<'a>(names: impl Iterator<Item = &'a String>) -> String {
    let names: BTreeSet<_> = names.collect();
    let mut shown: Vec<_> = names
        .iter()
        .take(NAMES_SHOWN)
        .map(|name| format!("`{name}`"))
        .collect();
    if names.len() > NAMES_SHOWN {
        shown.push(format!("{} more", names.len() - NAMES_SHOWN));
    }
    shown.join(" or ")
}
