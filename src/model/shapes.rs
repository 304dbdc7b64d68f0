//! Counted tiles that cannot stand alone, such as the four corners of a pond.

use super::adjacency::OptionMask;
use super::rules::Rules;
use super::tile::OptionId;
use super::topology::Side;

/// How the counted tiles of a set combine with others.
#[derive(Clone, Debug)]
pub struct Shapes {
    /// The options that can occur without any counted tile. Every other is part of a shape.
    pub background: OptionMask,
    /// For each count, whether its tile needs more of a shape beside it.
    pub shaped: Vec<bool>,
}

impl Rules {
    /// The shapes of this set, unless each counted tile can stand alone.
    pub(crate) fn shapes(&self) -> Option<Shapes> {
        let collapse = self.collapse();
        if collapse.counts.is_empty() {
            return None;
        }
        let background = self.background();
        let stands_alone = |option: usize| {
            (self.sides().iter()).all(|&side| self.meets_any(option, side, &background))
        };
        let shaped: Vec<_> = (collapse.counts.iter())
            .map(|count| self.options_where(|option| option.tile == count.tile))
            .map(|options| !options.ones().any(stands_alone))
            .collect();
        (!background.is_clear() && shaped.contains(&true)).then_some(Shapes { background, shaped })
    }

    fn meets_any(&self, option: usize, side: Side, others: &OptionMask) -> bool {
        !(self.adjacency.fitting(option as OptionId, side)).is_disjoint(others)
    }

    /// The uncounted options from which, on every side, a run of such options can come to an end.
    fn background(&self) -> OptionMask {
        let mut kept = self.options_where(|option| self.collapse().count(option.tile).is_none());
        loop {
            let before = kept.clone();
            for &side in self.sides() {
                kept = self.running_to(self.run_ends(side, &kept), side, &kept);
            }
            if kept == before {
                return kept;
            }
        }
    }

    /// Those of `among` with which a run towards `side` can end.
    fn run_ends(&self, side: Side, among: &OptionMask) -> OptionMask {
        let fills = |option: &usize| {
            let option = *option as OptionId;
            (self.sides().iter()).all(|&side| self.adjacency.fits(option, side, option))
        };
        let mut ends = OptionMask::with_capacity(among.len());
        match self.collapse().border(side.index()) {
            // A run that circles a wrapped grid is no ordinary ground.
            _ if self.wrap[side.axis()] => ends.extend(among.ones().filter(fills)),
            Some(border) => ends.extend(among.intersection(&border.options)),
            None => ends.extend(among.ones().filter(|&end| self.meets_any(end, side, among))),
        }
        ends
    }

    /// `ends`, and those of `among` from which a run towards `side` reaches one.
    fn running_to(&self, mut ends: OptionMask, side: Side, among: &OptionMask) -> OptionMask {
        let mut waiting = Vec::from_iter(ends.ones());
        while let Some(end) = waiting.pop() {
            let behind = self.adjacency.fitting(end as OptionId, side.opposite());
            waiting.extend(
                behind
                    .intersection(among)
                    .filter(|&option| !ends.put(option)),
            );
        }
        ends
    }
}
