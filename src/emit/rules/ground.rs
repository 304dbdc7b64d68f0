//! A sample's `ground`.

use askama::Template;

use super::hooks::{Hook, Rule, Site};
use crate::emit::array::Array;
use crate::emit::plan::Plan;
use crate::model::{Ground, Model};

pub(super) const RULE: Rule = Rule {
    applies: |model| {
        ground(model).is_some_and(|ground| !(ground.above.is_full() && ground.bottom.is_full()))
    },
    needs: |_, needs| needs.masks = true,
    text: |plan, site| Text { plan, site }.to_string(),
};

fn ground(model: &Model) -> Option<&Ground> {
    model.rules.sample()?.ground.as_ref()
}

#[derive(Template)]
#[template(path = "rules/ground.vfl")]
struct Text<'a> {
    plan: &'a Plan<'a>,
    site: Site,
}

impl Text<'_> {
    fn bans(&self) -> Array {
        let bans = ground(self.plan.model)
            .into_iter()
            .flat_map(|Ground { above, bottom }| {
                (0..above.len())
                    .map(|option| u8::from(!above[option]) + 2 * u8::from(!bottom[option]))
            });
        Array::ints("option_ground_bans", bans)
    }
}
