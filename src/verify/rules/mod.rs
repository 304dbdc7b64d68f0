//! Checks a layout against the rules, by brute force and with no code of the solver's.

mod border;
mod counts;
mod judge;
mod layers;
mod min_sockets;
mod network;
mod pairs;
mod pins;
mod region;
mod weights;
mod windows;

use judge::Judge;
pub use judge::RuleCheck;

use crate::model::{Model, OptionId};

/// Each finds out for itself whether the tile set has its rule.
const RULES: [fn(&mut Judge<'_>); 10] = [
    region::check,
    pairs::check,
    border::check,
    windows::check,
    pins::check,
    min_sockets::check,
    layers::check,
    weights::check,
    counts::check,
    network::check,
];

/// Checks `options`, which has one for each cell of `model`.
///
/// A cell of the region that holds [`crate::model::NO_OPTION`] is unknown. It is counted, and breaks no rule.
pub fn check_rules(model: &Model, options: &[OptionId]) -> RuleCheck {
    let mut judge = Judge::new(model, options);
    for check in RULES {
        check(&mut judge);
    }
    judge.found
}
