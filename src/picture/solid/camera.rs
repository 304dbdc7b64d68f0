//! Orthographic views.

use glam::{BVec3, Mat3, Vec2, Vec3, Vec3Swizzles, vec3};

use super::buffer::Window;

/// The lowest and the highest corner of a box.
pub type Bounds = (Vec3, Vec3);

/// Where something is seen from: degrees from the south towards the east, and above the ground.
#[derive(Clone, Copy)]
pub struct Bearing(pub f32, pub f32);

impl Bearing {
    pub const SOUTH_EAST: Self = Self(45.0, 35.0);
    /// The south side is in the sun, and the east side in the shade.
    pub const SUN: Self = Self(-28.0, 50.0);

    /// The direction to the viewer.
    pub fn direction(self) -> Vec3 {
        Camera::new(self, 1.0).0.row(2)
    }
}

/// Turns a position into samples to the right, samples down, and nearness.
#[derive(Clone, Copy)]
pub struct Camera(pub Mat3);

impl Camera {
    /// With `scale` samples to a unit of length.
    pub fn new(Bearing(round, above): Bearing, scale: f32) -> Self {
        let (east, south) = round.to_radians().sin_cos();
        let (high, far) = above.to_radians().sin_cos();
        let level = vec3(east, 0.0, south);
        let (down, near) = (level * high - Vec3::Y * far, level * far + Vec3::Y * high);
        Self(Mat3::from_cols(vec3(south, 0.0, -east), down, near).transpose() * scale)
    }

    /// The nearest camera in which each step from a `cell` to the next is whole samples, unless
    /// the cells are too small for one.
    pub fn snapped(self, cell: Vec3) -> Option<Self> {
        let [x, y, z] = [0, 1, 2].map(|axis| {
            let step = self.0.col(axis) * cell[axis];
            step.xy().round().extend(step.z) / cell[axis]
        });
        let snapped = Mat3::from_cols(x, y, z);
        (snapped.determinant() / self.0.determinant() > 0.25).then_some(Self(snapped))
    }

    /// The top left and the bottom right of what `bounds` cover.
    pub fn extent(self, bounds: Bounds) -> (Vec2, Vec2) {
        let (from, to) = transformed(bounds, self.0);
        (from.xy(), to.xy())
    }

    /// The samples that `bounds` cover.
    pub fn window(self, bounds: Bounds) -> Window {
        let (from, to) = self.extent(bounds);
        Window {
            origin: from.floor().as_ivec2(),
            size: (to.ceil() - from.floor()).as_ivec2(),
        }
    }
}

pub fn union(one: Bounds, other: Bounds) -> Bounds {
    (one.0.min(other.0), one.1.max(other.1))
}

/// The box round a box that `matrix` has moved.
pub fn transformed((low, high): Bounds, matrix: Mat3) -> Bounds {
    let corner = |bits: u8| {
        let is_high = BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0);
        let corner = matrix * Vec3::select(is_high, high, low);
        (corner, corner)
    };
    (1..8).map(corner).fold(corner(0), union)
}
