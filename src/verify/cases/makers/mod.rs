//! The ways to vary a case. A new rule or grid adds a file here if it needs cases of its own.

mod attributes;
mod extremes;
mod flaws;
mod paint;
mod pins;
mod regions;
mod reroll;
mod sizes;
mod sliders;
mod tangles;

use super::draft::Maker;

/// In the order in which they change a draft: sliders, then points, then what the points carry.
pub(super) static MAKERS: [Maker; 22] = [
    sizes::ORDINARY,
    sizes::NEARBY,
    sizes::UNUSUAL,
    sliders::SEED,
    sliders::CELL,
    sliders::MIN_SOCKETS,
    sliders::PLACEMENTS,
    sliders::RAISED_WEIGHTS,
    sliders::SKEWED_WEIGHTS,
    sliders::BUDGET,
    regions::HOLES,
    regions::TERRACES,
    reroll::EARLIER_RESULT,
    pins::PINS,
    paint::FACTORS,
    paint::MISNAMED,
    pins::FACING,
    tangles::HARD_INPUT,
    attributes::CARRIED,
    flaws::OF_POINTS,
    flaws::OF_RECORD,
    extremes::ENDS,
];
