//! Weights of 0, in the file, on a slider or painted.

use askama::Template;

use super::hooks::{Hook, Rule, Site};

use crate::emit::plan::Plan;
use crate::model::Slider;

pub(super) const RULE: Rule = Rule {
    applies: |model| {
        let controls = &model.rules.controls;
        let can_change = controls.input || controls.sliders.contains(&Slider::Weights);
        model.rules.has_weights() && (can_change || model.settings.weights.contains(&0))
    },
    needs: |model, needs| {
        if !model.rules.can_pin() {
            needs.allowing.push("weights of 0");
        }
    },
    text: |plan, site| Text { plan, site }.to_string(),
};

#[derive(Template)]
#[template(path = "rules/weightless.vfl")]
struct Text<'a> {
    plan: &'a Plan<'a>,
    site: Site,
}
