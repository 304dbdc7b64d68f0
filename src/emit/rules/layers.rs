//! `layers`.

use askama::Template;

use super::hooks::{Hook, Rule, Site};
use crate::emit::array::Array;
use crate::emit::plan::Plan;

pub(super) const RULE: Rule = Rule {
    applies: |model| !model.rules.collapse().layers.is_empty(),
    needs: |_, needs| needs.masks = true,
    text: |plan, site| Text { plan, site }.to_string(),
};

#[derive(Template)]
#[template(path = "rules/layers.vfl")]
struct Text<'a> {
    plan: &'a Plan<'a>,
    site: Site,
}

impl Text<'_> {
    fn ranges(&self) -> Array {
        let rules = self.plan.rules;
        let range = |tile| rules.collapse().layers(tile).unwrap_or([0, -1]);
        Array::ints("tile_layers", (0..rules.tiles.len() as u16).flat_map(range))
    }
}
