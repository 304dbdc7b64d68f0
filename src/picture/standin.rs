//! Plain modules for the tiles that have no mesh, made from their sockets.

use std::sync::Arc;

use glam::{Vec3, vec3};

use super::blocks::{Blocks, Floor};
use super::color::{Color, FLOOR, INK};
use super::materials::BACKGROUND;
use super::style::{Appearance, Style};
use crate::model::{Image, Mesh, Model, Pixels, Side, Texture};

/// The x and z at which each corner of an [`Appearance`] starts.
const QUARTERS: [[f32; 2]; 4] = [[0.5, 0.0], [0.5, 0.5], [0.0, 0.5], [0.0, 0.0]];
/// As shares of a cell.
const BEAM: f32 = 0.26;
const SLAB: f32 = 0.05;

/// The module of each tile: its own mesh, or else a stand-in. An empty tile has none.
pub fn modules(model: &Model) -> Vec<Option<Arc<Mesh>>> {
    of_style(&Style::of(model))
}

pub fn of_style(style: &Style) -> Vec<Option<Arc<Mesh>>> {
    let rules = &style.model.rules;
    let mut modules = vec![None; rules.tiles.len()];
    for (index, option) in rules.options.iter().enumerate() {
        let tile = usize::from(option.tile);
        if modules[tile].is_none() && !rules.tiles[tile].empty {
            let own = rules.look.modules.get(tile).cloned().flatten();
            modules[tile] = Some(own.unwrap_or_else(|| stand_in(style, index).into()));
        }
    }
    modules
}

/// The stand-in for the tile of an option, turned back to turn 0.
fn stand_in(style: &Style, option: usize) -> Mesh {
    let (rules, look) = (&style.model.rules, &style.looks[option]);
    let floor = Floor::of(style.model);
    let unposing = floor.posing(rules.options[option].pose()).transpose();
    let mut blocks = Blocks::new(floor.cell, unposing);
    if let Some(image) = &rules.look.images[option] {
        textured(&mut blocks, image);
    } else if let Some(pixels) = &rules.look.pixels[option] {
        raised(&mut blocks, pixels, look.color);
    } else if floor.layered {
        storey(&mut blocks, style, look);
    } else {
        terrain(&mut blocks, style, look);
    }
    Mesh {
        surfaces: vec![blocks.surface],
    }
}

fn textured(blocks: &mut Blocks, image: &Image) {
    blocks.add(Vec3::ZERO, vec3(1.0, SLAB, 1.0), Color([255; 3]));
    blocks.surface.material.texture = Some(Arc::new(Texture {
        width: image.size,
        height: image.size,
        rgba: image.rgba.clone(),
    }));
}

fn raised(blocks: &mut Blocks, pixels: &Pixels, color: Color) {
    blocks.add(Vec3::ZERO, vec3(1.0, SLAB, 1.0), FLOOR.mix(INK, 0.2));
    let edge = 1.0 / pixels.size as f32;
    for index in (0..pixels.set.len()).filter(|&index| pixels.set[index]) {
        let [x, z] = [index % pixels.size, index / pixels.size].map(|at| at as f32 * edge);
        blocks.add(vec3(x, SLAB, z), vec3(x + edge, BEAM, z + edge), color);
    }
}

/// A block for each solid corner, which is half as high with nothing above. Without any, a beam to
/// each side that is not open air.
fn storey(blocks: &mut Blocks, style: &Style, look: &Appearance) {
    let height = [0.5, 1.0][usize::from(look.reaches(Side::Up.index()))];
    for (corner, [x, z]) in QUARTERS.into_iter().enumerate() {
        if look.is_solid(corner) {
            blocks.add(vec3(x, 0.0, z), vec3(x + 0.5, height, z + 0.5), look.color);
        }
    }
    let has_mass = !blocks.surface.triangles.is_empty();
    let has_beam = |side| look.line(side).is_some() || !has_mass && look.reaches(side);
    beams(blocks, style, look, 0.5, has_beam);
    if blocks.surface.triangles.is_empty() {
        blocks.add(vec3(0.25, 0.0, 0.25), vec3(0.75, 0.5, 0.75), look.color);
    }
}

/// A slab for each corner, thicker where it is not the background, with lines lying on them.
fn terrain(blocks: &mut Blocks, style: &Style, look: &Appearance) {
    if look.edges.is_empty() {
        return blocks.add(Vec3::ZERO, vec3(1.0, SLAB, 1.0), look.color);
    }
    for (corner, [x, z]) in QUARTERS.into_iter().enumerate() {
        let [material, _] = look.corner(corner);
        let height = if material == BACKGROUND { 1.0 } else { 3.0 } * SLAB;
        let color = match style.area_color(look, material) {
            FLOOR => FLOOR.mix(INK, 0.2),
            color => color,
        };
        blocks.add(vec3(x, 0.0, z), vec3(x + 0.5, height, z + 0.5), color);
    }
    let has_beam = |side| look.line(side).is_some();
    beams(blocks, style, look, SLAB + BEAM / 2.0, has_beam);
    if let Some(color) = look
        .badge
        .or(style.stands_alone(look).then_some(look.color))
    {
        blocks.add(vec3(0.3, SLAB, 0.3), vec3(0.7, 0.5, 0.7), color);
    }
}

/// Beams that meet at `height`, from each side that has one.
fn beams(
    blocks: &mut Blocks,
    style: &Style,
    look: &Appearance,
    height: f32,
    has_beam: impl Fn(usize) -> bool,
) {
    let centre = vec3(0.5, height, 0.5);
    let (low, high) = (centre - BEAM / 2.0, centre + BEAM / 2.0);
    let mut joint = None;
    for side in Side::ALL.into_iter().filter(|side| has_beam(side.index())) {
        let (mut from, mut to, axis) = (low, high, side.axis());
        (from[axis], to[axis]) = match side.step() {
            ..0 => (0.0, low[axis]),
            _ => (high[axis], 1.0),
        };
        let line = look.line(side.index());
        let color = line.map_or(look.color, |line| style.line_color(look, line));
        blocks.add(from, to, color);
        joint.get_or_insert(color);
    }
    if let Some(color) = joint {
        blocks.add(low, high, look.badge.unwrap_or(color));
    }
}
