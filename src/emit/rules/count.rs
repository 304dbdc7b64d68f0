//! `count`.

use askama::Template;

use super::hooks::{Hook, Rule, Site};
use crate::emit::array::Array;
use crate::emit::plan::Plan;
use crate::model::{Shapes, replay};

pub(super) const RULE: Rule = Rule {
    applies: |model| !model.rules.collapse().counts.is_empty(),
    needs: |model, needs| {
        needs.checked = needs.checked.with(true, "count_mins[] count_maxes[]");
        needs.tallies += model.rules.collapse().counts.len();
        needs.resumes |= model.rules.shapes().is_some();
        (needs.masks, needs.weights) = (true, true);
    },
    text: |plan, site| {
        Text {
            plan,
            site,
            shapes: plan.rules.shapes(),
        }
        .to_string()
    },
};

#[derive(Template)]
#[template(path = "rules/count.vfl")]
struct Text<'a> {
    plan: &'a Plan<'a>,
    site: Site,
    shapes: Option<Shapes>,
}

impl Text<'_> {
    fn counts(&self) -> [Array; 3] {
        let counts = || self.plan.rules.collapse().counts.iter();
        [
            Array::ints("counted_tiles", counts().map(|count| count.tile)),
            Array::ints("count_mins", counts().map(|count| count.min)),
            Array::ints("count_maxes", counts().map(|count| count.max)),
        ]
    }

    fn shape_tables(&self, Shapes { background, shaped }: &Shapes) -> [Array; 2] {
        let background = (0..self.plan.rules.options.len()).map(|option| background[option]);
        [
            Array::ints("count_shaped", shaped.iter().copied()),
            Array::ints("option_background", background),
        ]
    }

    fn has_wide_count(&self) -> bool {
        (self.plan.rules.collapse().counts.iter())
            .any(|count| count.max - count.min > replay::COUNT_SPREAD)
    }

    /// The sum of the minimums, where no single one of them says as much.
    fn needed(&self) -> Option<u64> {
        let minimums = self
            .plan
            .rules
            .collapse()
            .counts
            .iter()
            .map(|count| u64::from(count.min));
        let needed: u64 = minimums.clone().sum();
        (Some(needed) > minimums.max()).then_some(needed.min(i32::MAX as u64))
    }
}
