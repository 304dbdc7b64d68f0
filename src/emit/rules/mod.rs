//! One file for each rule, beside its template in `templates/rules/`.

mod border;
mod count;
mod ground;
mod hooks;
mod layers;
mod network;
mod pins;
mod sockets;
mod weightless;
mod wrap;

use hooks::{Hook, Rule, Site};

use super::plan::Plan;
use super::variables::Needs;
use crate::model::Model;

/// The objections below this number are the wave's own.
const FIRST_OBJECTION: usize = 3;

/// The rules of `model`, in the solver's order.
pub(super) fn of(model: &Model) -> Vec<Rule> {
    let all = [
        sockets::RULE,
        wrap::RULE,
        layers::RULE,
        border::RULE,
        ground::RULE,
        pins::RULE,
        weightless::RULE,
        count::RULE,
        network::RULE,
    ];
    (all.into_iter()
        .filter(|rule| !model.rules.is_scatter() && (rule.applies)(model)))
    .collect()
}

pub(super) fn needs(model: &Model, rules: &[Rule]) -> Needs {
    let mut needs = Needs::default();
    rules
        .iter()
        .for_each(|rule| (rule.needs)(model, &mut needs));
    needs
}

/// What all the rules put at each [`Hook`].
pub(super) struct Insertions {
    pub(super) tables: String,
    pub(super) define: String,
    pub(super) allow: String,
    pub(super) restrict: String,
    pub(super) check: String,
    pub(super) explain: String,
    pub(super) start: String,
    pub(super) begin: String,
    pub(super) prefer: String,
    pub(super) restored: String,
    pub(super) hint: String,
}

impl Insertions {
    pub(super) fn new(plan: &Plan<'_>, rules: &[Rule]) -> Self {
        let texts = |hook| {
            rules.iter().enumerate().map(move |(place, rule)| {
                let first_tally = needs(plan.model, &rules[..place]).tallies;
                (rule.text)(
                    plan,
                    Site {
                        hook,
                        objection: FIRST_OBJECTION + place,
                        first_tally,
                    },
                )
            })
        };
        Self {
            tables: texts(Hook::Tables).collect(),
            define: texts(Hook::Define).collect(),
            allow: texts(Hook::Allow).collect(),
            restrict: texts(Hook::Restrict).collect(),
            check: texts(Hook::Check).collect(),
            explain: texts(Hook::Explain).collect(),
            start: texts(Hook::Start).collect(),
            begin: texts(Hook::Begin).rev().collect(),
            prefer: texts(Hook::Prefer).collect(),
            restored: texts(Hook::Restored).collect(),
            hint: texts(Hook::Hint).collect(),
        }
    }
}
