//! What one cook is given.

use std::sync::Arc;

use crate::geo::Geometry;
use crate::model::Tweaks;
use crate::vex::Precision;

/// The slider that a wrangle adds to its seed.
pub(crate) const SEED_CHANNEL: &str = "seed_tweak";

/// The state of the node for one cook.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// The sliders.
    pub tweaks: Tweaks,
    /// The node's VEX precision.
    pub precision: Precision,
}

/// One cook of a sweep.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    /// The state of the node.
    pub case: Case,
    /// The input that the sweep made up for it.
    pub input: Option<Arc<Geometry>>,
    /// What that input holds, such as `pins`.
    pub(crate) features: Vec<&'static str>,
}

impl From<Case> for Trial {
    fn from(case: Case) -> Self {
        Self {
            case,
            input: None,
            features: Vec::new(),
        }
    }
}
