//! Stamps modules onto the cells of a grid.

use std::iter::successors;
use std::sync::{Arc, OnceLock};

use glam::{Mat3, UVec3, Vec3};

use super::camera::{Bearing, Bounds, Camera, transformed, union};
use super::shot::{Rig, Shot};
use crate::model::{Mesh, Model, Plane, Pose};
use crate::picture::blocks::{Floor, ground};
use crate::picture::drawing::Drawing;
use crate::picture::layouts::Content;
use crate::picture::room::Room;

/// Pixels along the edge of a cell: the most, as many as a view grows to give it, and the fewest.
const LARGEST_CELL: f32 = 128.0;
const CLEAR_CELL: f32 = 12.0;
const SMALLEST_CELL: f32 = 3.0;
/// More cells than this are not drawn as solids.
const MOST_CELLS: usize = 1 << 18;
/// The most samples that a picture stamps, which only modules far larger than their cells reach.
const MOST_STAMPED: f32 = 1e9;
/// An upright grid is seen from nearly in front.
const IN_FRONT: Bearing = Bearing(0.0, 70.0);

/// Draws any number of layouts of one model at one scale.
pub struct Stage<'a> {
    model: &'a Model,
    floor: Floor,
    rig: Rig,
    /// Of the whole grid.
    bounds: Bounds,
    ground: Shot,
    /// For each tile.
    modules: Vec<Option<Arc<Mesh>>>,
    /// For each tile and pose.
    stamps: Vec<[OnceLock<Shot>; 8]>,
}

impl<'a> Stage<'a> {
    /// There is none if the cells would be too small to see.
    pub fn new(model: &'a Model, modules: Vec<Option<Arc<Mesh>>>, room: Room) -> Option<Self> {
        let (floor, size) = (Floor::of(model), model.settings.size);
        let posed = model.rules.options.iter().filter_map(|option| {
            let bounds = modules[usize::from(option.tile)].as_ref()?.bounds()?;
            let poses = option.poses.iter();
            Some(poses.map(move |pose| transformed(bounds, floor.posing(pose))))
        });
        let module = posed.flatten().fold(Bounds::default(), union);
        // In a stack, what hangs below its cell is a part of an upper storey.
        let level = if floor.layered { 0.0 } else { module.0.y };
        let ground = ground(floor.cell, level);
        let ground_bounds = ground.bounds()?;
        let module = union(module, ground_bounds);
        let last = (UVec3::from(size.axes()) - 1).as_vec3() * floor.cell;
        let bounds = (module.0, module.1 + last);

        let bearing = match model.rules.look.plane {
            Plane::Xz => Bearing::SOUTH_EAST,
            Plane::Xy => IN_FRONT,
        };
        let fitting = |pixels: f32, longest: u32, samples: u32| {
            let scale = pixels * samples as f32 / floor.cell.x.max(floor.cell.z);
            let [eye, sun] = [bearing, Bearing::SUN].map(|from| Camera::new(from, scale));
            let (eye, sun) = (eye.snapped(floor.cell)?, sun.snapped(floor.cell)?);
            let [whole, one] = [bounds, module].map(|bounds| {
                let (from, to) = eye.extent(bounds);
                to - from
            });
            let fits = whole.max_element() <= (longest * samples) as f32
                && one.element_product() * size.cells() as f32 <= MOST_STAMPED;
            fits.then_some(Rig { eye, sun, samples })
        };
        let between = |most: f32, least: f32| {
            successors(Some(most), |pixels| Some(pixels * 0.99)).take_while(move |&at| at >= least)
        };
        let usual = between(LARGEST_CELL, CLEAR_CELL)
            .filter_map(|pixels| fitting(pixels, room.usual, room.samples));
        let grown = between(CLEAR_CELL, SMALLEST_CELL)
            .filter_map(|pixels| fitting(pixels, room.most, Room::FEWEST_SAMPLES));
        let rig = usual.chain(grown).next();
        let rig = rig.filter(|_| size.cells() <= MOST_CELLS)?;

        let mut ground_shot = Shot::new(rig, ground_bounds);
        ground_shot.draw(&ground, Mat3::IDENTITY);
        Some(Self {
            model,
            floor,
            rig,
            bounds,
            ground: ground_shot,
            stamps: modules.iter().map(|_| Default::default()).collect(),
            modules,
        })
    }

    pub fn draw(&self, content: &dyn Fn(usize) -> Content) -> Drawing<'static> {
        let size = self.model.settings.size;
        let mut shot = Shot::new(self.rig, self.bounds);
        for cell in 0..size.cells() {
            let (at, content) = (UVec3::from(size.coordinates(cell)), content(cell));
            let position: Vec3 = at.as_vec3() * self.floor.cell;
            if at.y == 0 && !matches!(content, Content::Outside) {
                shot.stamp(&self.ground, position);
            }
            if let Content::TileOption(option, pose) = content
                && let Some(stamp) = self.stamp(self.model.rules.options[option].tile, pose)
            {
                shot.stamp(stamp, position);
            }
        }
        shot.develop()
    }

    fn stamp(&self, tile: u16, pose: Pose) -> Option<&Shot> {
        let mesh = self.modules[usize::from(tile)].as_ref()?;
        let stamp = &self.stamps[usize::from(tile)][usize::from(pose.index())];
        Some(stamp.get_or_init(|| {
            let matrix = self.floor.posing(pose);
            let bounds = transformed(mesh.bounds().unwrap_or_default(), matrix);
            let mut shot = Shot::new(self.rig, bounds);
            shot.draw(mesh, matrix);
            shot
        }))
    }
}
