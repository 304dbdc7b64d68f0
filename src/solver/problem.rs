//! A model with the tables that every seed shares.

use super::mask::Mask;
use super::restrictions::Restrictions;
use super::tables::Supports;
use super::weights::Weights;
use crate::model::Model;

pub(super) struct Problem<M, const SIDES: usize> {
    pub(super) model: Model,
    pub(super) supports: Supports<M, SIDES>,
    pub(super) weights: Weights,
    pub(super) restrictions: Restrictions,
    /// The options that the restrictions on the whole grid leave.
    pub(super) everywhere: M,
}

impl<M: Mask, const SIDES: usize> Problem<M, SIDES> {
    pub(super) fn new(model: &Model, restrictions: Restrictions) -> Self {
        Self {
            model: model.clone(),
            supports: Supports::new(&model.rules.adjacency, model.rules.options.len()),
            weights: Weights::new(model),
            everywhere: M::from_model(&restrictions.everywhere()),
            restrictions,
        }
    }
}
