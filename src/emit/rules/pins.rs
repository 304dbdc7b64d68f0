//! `pins`, and the names on input points.

use askama::Template;

use super::hooks::{Hook, Rule, Site};
use crate::emit::array::Array;
use crate::emit::plan::Plan;
use crate::model::Pin;

pub(super) const RULE: Rule = Rule {
    applies: |model| model.rules.can_pin(),
    needs: |_, needs| needs.masks = true,
    text: |plan, site| Text { plan, site }.to_string(),
};

#[derive(Template)]
#[template(path = "rules/pins.vfl")]
struct Text<'a> {
    plan: &'a Plan<'a>,
    site: Site,
}

impl Text<'_> {
    fn file_pins(&self) -> Array {
        let numbers = |Pin { at, pinned }: &Pin| {
            let pin = 256 * i32::from(pinned.tile) + i32::from(pinned.poses.0);
            self.plan.model.grid().written(*at).into_iter().chain([pin])
        };
        Array::ints(
            "file_pins",
            self.plan.rules.collapse().pins.iter().flat_map(numbers),
        )
    }
}
