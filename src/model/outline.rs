//! A model as callers outside the crate see it: enough to read a layout, or to feed another solver.

use std::sync::Arc;

use super::collapse::{Order, Ties};
use super::problem::Model;
use super::rules::Method;
use super::tile::OptionId;

impl Model {
    /// The label of each option, such as `bend:1` for that tile after one quarter turn.
    pub fn option_labels(&self) -> Vec<String> {
        let options = 0..self.rules.options.len() as OptionId;
        options
            .map(|option| self.rules.option_label(option))
            .collect()
    }

    /// The options that `min_sockets` leaves in.
    pub fn kept_options(&self) -> Vec<u16> {
        let kept = (self.rules)
            .options_where(|option| option.open.count_ones() >= self.settings.min_sockets);
        kept.ones().map(|option| option as OptionId).collect()
    }

    /// Whether `other` can stand on `side` of `option`. Sides are numbered in the order of a tile's sockets.
    ///
    /// # Panics
    ///
    /// If the set has no such option or side.
    pub fn fits(&self, option: u16, side: usize, other: u16) -> bool {
        self.rules
            .adjacency
            .fits(option, self.rules.sides()[side], other)
    }

    /// The cell on `side` of `cell`, unless the grid ends there or has no such side.
    pub fn neighbour(&self, cell: usize, side: usize) -> Option<usize> {
        self.grid().neighbour(cell, *self.rules.sides().get(side)?)
    }

    /// Whether the options are the patterns of a sample.
    pub fn is_sample(&self) -> bool {
        self.rules.sample().is_some()
    }

    /// Whether the file has `connect`.
    pub fn has_network(&self) -> bool {
        self.rules.collapse().network.is_some()
    }

    /// Whether any tile has a `count`.
    pub fn has_counts(&self) -> bool {
        !self.rules.collapse().counts.is_empty()
    }

    /// The same problem with its cells decided in another order. The scatter method has none.
    pub fn with_order(&self, order: Order) -> Self {
        let mut model = self.clone();
        if let Method::Collapse(collapse) = &mut Arc::make_mut(&mut model.rules).method {
            collapse.order = order;
            if order == Order::Scanline {
                collapse.ties = Ties::First;
            }
        }
        model
    }
}
