//! Chooses how a layout is shown.

use super::drawing::Drawing;
use super::layouts::Content;
use super::plan::Plan;
use super::room::Room;
use super::solid::Stage;
use super::standin;
use super::style::Style;
use crate::model::{Layout, Model};

/// Draws any number of layouts of one model, sharing the options' pictures.
pub enum View<'a> {
    Solid(Box<Stage<'a>>),
    Plan(Plan<'a>),
}

impl<'a> View<'a> {
    /// A solid view of a set with meshes or layers, unless the grid is too large for one.
    pub fn new(style: &'a Style, room: Room) -> Self {
        let is_solid = style.has_meshes() || style.model.rules.shape.layered;
        let stage = is_solid.then(|| Stage::new(style.model, standin::of_style(style), room));
        match stage.flatten() {
            Some(stage) => Self::Solid(stage.into()),
            None => Self::Plan(Plan::new(style, room)),
        }
    }

    pub fn is_solid(&self) -> bool {
        matches!(self, Self::Solid(_))
    }

    pub fn layout(&self, model: &Model, layout: &Layout) -> Drawing<'_> {
        self.draw(&|cell| Content::of(model, &layout.options, &layout.poses, cell))
    }

    pub fn draw(&self, content: &dyn Fn(usize) -> Content) -> Drawing<'_> {
        match self {
            Self::Solid(stage) => stage.draw(content),
            Self::Plan(plan) => plan.draw(content, &[]),
        }
    }
}
