//! `border`.

use askama::Template;

use super::hooks::{Hook, Rule, Site};
use crate::emit::array::Array;
use crate::emit::plan::Plan;

pub(super) const RULE: Rule = Rule {
    applies: |model| {
        model
            .rules
            .collapse()
            .borders
            .iter()
            .any(|border| !border.options.is_full())
    },
    needs: |_, needs| needs.masks = true,
    text: |plan, site| Text { plan, site }.to_string(),
};

#[derive(Template)]
#[template(path = "rules/border.vfl")]
struct Text<'a> {
    plan: &'a Plan<'a>,
    site: Site,
}

impl Text<'_> {
    fn bans(&self) -> Array {
        let rules = self.plan.rules;
        let sides = |option: usize| {
            let banning = rules
                .collapse()
                .borders
                .iter()
                .filter(|border| !border.options[option]);
            banning.map(|border| 1 << border.side).sum::<u8>()
        };
        Array::ints("option_border_bans", (0..rules.options.len()).map(sides))
    }
}
