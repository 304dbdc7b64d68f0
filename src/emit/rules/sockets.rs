//! `min_sockets`.

use askama::Template;

use super::hooks::{Hook, Rule, Site};

use crate::model::{Model, Slider};

pub(super) const RULE: Rule = Rule {
    applies: |model| fewest_at_most(model) > 0,
    needs: |model, needs| {
        let (rules, fewest) = (&model.rules, fewest_at_most(model));
        let open_enough = rules.options_where(|option| option.open.count_ones() >= fewest);
        if !open_enough
            .ones()
            .any(|option| rules.wraps_onto_itself(option as u16))
        {
            needs.allowing.push("min_sockets");
        }
    },
    text: |_, site| Text { site }.to_string(),
};

/// The highest that the setting can be in Houdini.
fn fewest_at_most(model: &Model) -> u32 {
    let rules = &model.rules;
    match rules.has_sockets() && rules.controls.sliders.contains(&Slider::MinSockets) {
        true => rules.shape.sides() as u32,
        false => model.settings.min_sockets,
    }
}

#[derive(Template)]
#[template(path = "rules/sockets.vfl")]
struct Text {
    site: Site,
}
