//! What the eye and the sun see of some meshes, and the pixels that this makes.

use glam::{IVec2, Mat3, UVec2, UVec4, Vec3, Vec3Swizzles, ivec2, vec3};
use tiny_skia::Pixmap;

use super::buffer::{Buffer, Window};
use super::camera::{Bearing, Bounds, Camera};
use crate::model::Mesh;
use crate::picture::color::Color;
use crate::picture::drawing::{Drawing, Item};

/// The light from all round on a face that looks down, and on one that looks up.
const BOUNCE: Vec3 = vec3(0.34, 0.28, 0.28);
const SKY: Vec3 = vec3(0.4, 0.45, 0.58);
const SUNLIGHT: Vec3 = vec3(0.9, 0.8, 0.6);
/// Some kits double each face with a reversed one of another colour, which the front must hide.
const BACK_FACE_DEPTH: f32 = 0.05;

/// The two cameras of a picture.
#[derive(Clone, Copy)]
pub struct Rig {
    pub eye: Camera,
    pub sun: Camera,
    /// Samples along the edge of a pixel.
    pub samples: u32,
}

pub struct Shot {
    rig: Rig,
    /// The colour in the shade, and in the sun.
    seen: Buffer<[[u8; 3]; 2]>,
    shadows: Buffer<()>,
}

impl Shot {
    /// An empty shot with room for `bounds`.
    pub fn new(rig: Rig, bounds: Bounds) -> Self {
        Self::through(rig, rig.eye.window(bounds), bounds)
    }

    /// An empty shot of a `window`, in which only what is within `bounds` casts a shadow.
    pub fn through(rig: Rig, window: Window, bounds: Bounds) -> Self {
        Self {
            rig,
            seen: Buffer::new(window),
            shadows: Buffer::new(rig.sun.window(bounds)),
        }
    }

    /// Draws both sides of each triangle of `mesh`, turned or mirrored by `matrix`.
    pub fn draw(&mut self, mesh: &Mesh, matrix: Mat3) {
        let (eye, sun) = (self.rig.eye.0, self.rig.sun.0);
        let (to_eye, to_sun) = (eye.row(2), Bearing::SUN.direction());
        for surface in &mesh.surfaces {
            for &triangle in &surface.triangles {
                let moved = |list: &[[f32; 3]]| {
                    triangle.map(|vertex| matrix * Vec3::from(list[vertex as usize]))
                };
                let corners = moved(&surface.positions);
                let front = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
                let is_back = front.dot(to_eye) * matrix.determinant() < 0.0;
                let behind = Vec3::Z * if is_back { BACK_FACE_DEPTH } else { 0.0 };
                let front = front * front.dot(to_eye).signum();
                let [a, b, c] = moved(&surface.normals);
                let normals = Mat3::from_cols(a, b, c) * (a + b + c).dot(front).signum();
                self.seen
                    .fill(corners.map(|corner| eye * corner - behind), |weights| {
                        let color = Vec3::from(surface.color_at(triangle, weights));
                        let normal = (normals * Vec3::from(weights)).normalize_or_zero();
                        let shade = BOUNCE.lerp(SKY, 0.5 + 0.5 * normal.y);
                        [shade, shade + SUNLIGHT * normal.dot(to_sun).max(0.0)]
                            .map(|light| Color::from_linear((color * light).into()).0)
                    });
                self.shadows
                    .fill(set_back(corners.map(|corner| sun * corner)), |_| ());
            }
        }
    }

    /// Draws all of `other` at `position`, which must be whole samples away in both cameras.
    pub fn stamp(&mut self, other: &Self, position: Vec3) {
        self.seen.stamp(&other.seen, self.rig.eye.0 * position);
        self.shadows
            .stamp(&other.shadows, self.rig.sun.0 * position);
    }

    /// The picture, which is clear where nothing is.
    pub fn develop(&self) -> Drawing<'static> {
        let (Window { origin, size }, samples) = (self.seen.window, self.rig.samples);
        let size = ((size.as_uvec2() + samples - 1) / samples).max(UVec2::ONE);
        let to_sun = self.rig.sun.0 * self.rig.eye.0.inverse();
        let sample = |at: IVec2| {
            let (depth, colors) = self.seen.get(at)?;
            let from_sun = to_sun * (at.as_vec2() + 0.5).extend(depth);
            let blocker = self.shadows.get(from_sun.xy().floor().as_ivec2());
            let is_lit = blocker.is_none_or(|(depth, ())| depth <= from_sun.z);
            let [red, green, blue] = colors[usize::from(is_lit)].map(u32::from);
            Some(UVec4::new(red, green, blue, 255))
        };
        let mut image = Pixmap::new(size.x, size.y).expect("pictures are of bounded size");
        let rows = (image.data_mut().as_chunks_mut().0).chunks_exact_mut(size.x as usize);
        let edge = samples as i32;
        for (row, y) in rows.zip(0..) {
            for (pixel, x) in row.iter_mut().zip(0..) {
                let mut sum = UVec4::ZERO;
                for down in 0..edge {
                    for right in 0..edge {
                        let at = origin + ivec2(x, y) * edge + ivec2(right, down);
                        sum += sample(at).unwrap_or_default();
                    }
                }
                *pixel = (sum / samples.pow(2)).to_array().map(|part| part as u8);
            }
        }
        Drawing {
            size,
            items: vec![Item::Image(image.into())],
        }
    }
}

/// Moves a triangle from the sun by what its depth changes within a sample, so that it does not
/// shade itself.
fn set_back(corners: [Vec3; 3]) -> [Vec3; 3] {
    let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
    let slope = (normal.xy() / normal.z).abs().element_sum().min(12.0);
    corners.map(|corner| corner - Vec3::Z * (0.6 + 0.7 * slope))
}
