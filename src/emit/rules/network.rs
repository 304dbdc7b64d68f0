//! `connect`.

use askama::Template;

use super::hooks::{Hook, Rule, Site};
use crate::emit::array::Array;
use crate::emit::plan::Plan;
use crate::emit::variables::Group;
use crate::model::replay;

pub(super) const RULE: Rule = Rule {
    applies: |model| model.rules.collapse().network.is_some(),
    needs: |_, needs| {
        needs.checked = needs.checked.with(true, FLOOD);
        needs.tallies += 1;
        (needs.masks, needs.undecided_test) = (true, true);
    },
    text: |plan, site| Text { plan, site }.to_string(),
};

/// What the check uses.
const FLOOD: &str = "wave[] trail[] beside[] bit_places[] option_exits[] may[] sure[] holds[] &stamps[] &searches &finished demanding &objection &spot";

#[derive(Template)]
#[template(path = "rules/network.vfl")]
struct Text<'a> {
    plan: &'a Plan<'a>,
    site: Site,
}

impl Text<'_> {
    fn exits(&self) -> Array {
        let network = self.plan.rules.collapse().network.iter();
        Array::ints(
            "option_exits",
            network.flat_map(|network| network.sides.iter().copied()),
        )
    }

    /// Whether a pin of the file always holds a part of the network.
    fn is_anchored(&self) -> bool {
        let (rules, collapse) = (self.plan.rules, self.plan.rules.collapse());
        let exits = collapse.network.iter().flat_map(|network| &network.sides);
        collapse.pins.iter().any(|pin| {
            (rules.options.iter().zip(exits.clone()))
                .all(|(option, &exits)| exits != 0 || !pin.pinned.admits(option))
        })
    }

    fn flood(&self) -> Group {
        Group::of(FLOOD)
    }
}
