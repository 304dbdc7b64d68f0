//! One file for each rule, and the two lists by which the search finds them.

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

pub(super) use hooks::Rule;

use super::mask::Mask;
use super::problem::Problem;
use super::restrictions::Restrictions;
use super::tallies::Tallies;
use crate::model::Model;

/// The rules that only narrow cells before any decision.
pub(super) fn restrictions(model: &Model) -> Restrictions {
    let mut restrictions = Restrictions::new(model);
    for restrict in [
        sockets::restrict,
        wrap::restrict,
        layers::restrict,
        border::restrict,
        ground::restrict,
        pins::restrict,
        weightless::restrict,
    ] {
        restrict(model, &mut restrictions);
    }
    restrictions
}

/// The rules that watch the search, in the order in which they judge it.
///
/// They begin an attempt in the reverse order, so that the widest choice is made first.
pub(super) fn watching<M: Mask, const SIDES: usize>(
    problem: &Problem<M, SIDES>,
    tallies: &mut Tallies<M>,
) -> Vec<Box<dyn Rule<M, SIDES>>> {
    let rules = [count::rule, network::rule].map(|rule| rule(problem, tallies));
    rules.into_iter().flatten().collect()
}
