//! Which module stands where.

use std::sync::Arc;

use crate::model::{Layout, Mesh, Model, Plane, Pose};
use crate::scene::Frame;

/// Copies of some modules.
pub struct Level<'a> {
    /// Each that has a copy, with its name.
    pub(super) modules: Vec<(&'a str, &'a Mesh)>,
    pub(super) copies: Vec<Placed>,
    pub(super) plane: Plane,
}

pub(super) struct Placed {
    pub(super) module: usize,
    pub(super) position: [f32; 3],
    pub(super) pose: Pose,
}

impl<'a> Level<'a> {
    /// What Copy to Points makes of `layout`, given the module of each tile.
    pub fn of(model: &'a Model, modules: &'a [Option<Arc<Mesh>>], layout: &Layout) -> Self {
        let (rules, frame) = (&model.rules, Frame::of(model));
        let copy = |cell| {
            let tile = rules.options[usize::from(layout.option(cell)?)].tile;
            Some((
                tile.into(),
                frame.near(cell, [0.0; 3]),
                layout.pose(rules, cell)?,
            ))
        };
        Self::new(model, modules, (0..layout.options.len()).filter_map(copy))
    }

    /// The module of each tile once, at the origin.
    pub fn of_modules(model: &'a Model, modules: &'a [Option<Arc<Mesh>>]) -> Self {
        let copies = (0..modules.len()).map(|tile| (tile, [0.0; 3], Pose::default()));
        Self::new(model, modules, copies)
    }

    fn new(
        model: &'a Model,
        by_tile: &'a [Option<Arc<Mesh>>],
        copies: impl Iterator<Item = (usize, [f32; 3], Pose)>,
    ) -> Self {
        let (mut modules, mut numbers) = (Vec::new(), vec![None; by_tile.len()]);
        let placed = copies.filter_map(|(tile, position, pose)| {
            let mesh = by_tile[tile].as_deref()?;
            let module = *numbers[tile].get_or_insert_with(|| {
                modules.push((model.rules.tiles[tile].name.as_str(), mesh));
                modules.len() - 1
            });
            Some(Placed {
                module,
                position,
                pose,
            })
        });
        Self {
            copies: placed.collect(),
            modules,
            plane: model.rules.look.plane,
        }
    }
}
