//! `wrap`, on an axis of one cell.

use askama::Template;

use super::hooks::{Hook, Rule, Site};
use crate::emit::array::Array;
use crate::emit::plan::Plan;
use crate::model::{Model, OptionId, Side};

pub(super) const RULE: Rule = Rule {
    applies: |model| self_clashes(model).any(|axes| axes != 0),
    needs: |model, needs| {
        // A sample's stand-ins fit nothing, so they are never the option that is left.
        if self_clashes(model).all(|axes| axes != 0) {
            needs.allowing.push("wrapping an axis of one cell");
        }
    },
    text: |plan, site| Text { plan, site }.to_string(),
};

/// For each option, a bit for each wrapped axis along which it does not fit itself.
fn self_clashes(model: &Model) -> impl Iterator<Item = u8> {
    let (rules, sides) = (
        &model.rules,
        model.grid().written([Side::East, Side::Up, Side::South]),
    );
    (0..rules.options.len() as OptionId).map(move |option| {
        let clashes =
            |side: Side| rules.wrap[side.axis()] && !rules.adjacency.fits(option, side, option);
        sides
            .iter()
            .enumerate()
            .map(|(axis, &side)| u8::from(clashes(side)) << axis)
            .sum()
    })
}

#[derive(Template)]
#[template(path = "rules/wrap.vfl")]
struct Text<'a> {
    plan: &'a Plan<'a>,
    site: Site,
}

impl Text<'_> {
    fn self_clashes(&self) -> Array {
        Array::ints("option_self_clashes", self_clashes(self.plan.model))
    }
}
