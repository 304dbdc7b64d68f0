//! Pictures of one module.

use glam::{IVec2, Mat3, UVec2, Vec3, vec3};

use super::buffer::Window;
use super::camera::{Bearing, Camera, transformed, union};
use super::shot::{Rig, Shot};
use crate::model::{Mesh, Model, Pose};
use crate::picture::blocks::{Floor, ground};
use crate::picture::drawing::Drawing;

const SAMPLES: u32 = 3;

/// A module on its cell, from the south-east, in a square of `edge` pixels.
pub fn portrait(model: &Model, mesh: &Mesh, pose: Pose, edge: u32) -> Drawing<'static> {
    let floor = Floor::of(model);
    let matrix = floor.posing(pose);
    let bounds = transformed(mesh.bounds().unwrap_or_default(), matrix);
    let ground = ground(floor.cell, bounds.0.y.min(0.0));
    let bounds = union(bounds, ground.bounds().unwrap_or_default());
    let (from, to) = Camera::new(Bearing::SOUTH_EAST, 1.0).extent(bounds);
    let scale = ((edge - 1) * SAMPLES) as f32 / (to - from).max_element();
    let rig = Rig {
        eye: Camera::new(Bearing::SOUTH_EAST, scale),
        sun: Camera::new(Bearing::SUN, scale),
        samples: SAMPLES,
    };
    let mut shot = Shot::new(rig, bounds);
    shot.draw(&ground, Mat3::IDENTITY);
    shot.draw(mesh, matrix);
    let (picture, mut square) = (shot.develop(), Drawing::new(UVec2::splat(edge)));
    square.place(square.size.saturating_sub(picture.size) / 2, picture);
    square
}

/// The part of a module that is in its cell, from above, `edge` pixels across.
pub fn plan(model: &Model, mesh: &Mesh, pose: Pose, edge: u32) -> Drawing<'static> {
    let floor = Floor::of(model);
    let across = edge * SAMPLES;
    let scale = across as f32 / floor.cell;
    let least = scale.x.min(scale.z);
    let rig = Rig {
        eye: Camera(Mat3::from_cols(
            Vec3::X * scale.x,
            Vec3::Z * least,
            Vec3::Y * scale.z,
        )),
        sun: Camera::new(Bearing::SUN, least),
        samples: SAMPLES,
    };
    let window = Window {
        origin: IVec2::splat(-(across as i32) / 2),
        size: IVec2::splat(across as i32),
    };
    let reach = vec3(0.5, 1.5, 0.5) * across as f32 / least;
    let mut shot = Shot::through(rig, window, (-reach, reach));
    shot.draw(mesh, floor.posing(pose));
    shot.develop()
}
