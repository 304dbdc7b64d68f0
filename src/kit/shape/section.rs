//! Where a module is solid at the floor or the ceiling of a square cell.

use glam::{Vec2, Vec3};

use super::profile::{corners, pierce};
use crate::model::Mesh;

/// Samples along an edge.
const SIDE: usize = 24;
const MOST_UNLIKE_SAMPLES: usize = SIDE / 2;
/// How far inside the cell the mesh is cut, in cell widths.
const INSET: f32 = 0.002;

/// Whether each sample is inside the mesh, row by row from the north-west.
#[derive(Clone, Debug)]
pub struct Section(Vec<bool>);

impl Section {
    /// The section just under a ceiling at `height`.
    pub fn under(mesh: &Mesh, width: f32, height: f32) -> Self {
        Self::cut(mesh, width, height - INSET * width)
    }

    /// The section just over the floor.
    pub fn over_floor(mesh: &Mesh, width: f32) -> Self {
        Self::cut(mesh, width, INSET * width)
    }

    /// A sample is inside where more of the surfaces above it face up than down.
    fn cut(mesh: &Mesh, width: f32, height: f32) -> Self {
        let mut windings = vec![0; SIDE * SIDE];
        let sample = |at: f32| (((at / width + 0.5) * SIDE as f32) as usize).min(SIDE - 1);
        for surface in &mesh.surfaces {
            for &triangle in &surface.triangles {
                let corners = corners(surface, triangle);
                let [low, high] = [Vec3::min, Vec3::max]
                    .map(|pick| pick(pick(corners[0], corners[1]), corners[2]));
                for row in sample(low.z)..=sample(high.z) {
                    for column in sample(low.x)..=sample(high.x) {
                        // A little off centre, as a sample on an edge would count both triangles.
                        let place =
                            Vec2::new(column as f32 + 0.513, row as f32 + 0.507) / SIDE as f32;
                        if let Some(hit) = pierce(corners, (place - 0.5) * width)
                            && hit.height > height
                        {
                            windings[row * SIDE + column] += if hit.faces_up { 1 } else { -1 };
                        }
                    }
                }
            }
        }
        Self(windings.into_iter().map(|winding| winding > 0).collect())
    }

    pub fn is_empty(&self) -> bool {
        !self.0.contains(&true)
    }

    pub fn is_like(&self, other: &Self) -> bool {
        let mut unlike = self
            .0
            .iter()
            .zip(&other.0)
            .filter(|(one, other)| one != other);
        unlike.nth(MOST_UNLIKE_SAMPLES).is_none()
    }

    /// The section after quarter turns clockwise from above.
    pub fn turned(&self, turns: usize) -> Self {
        self.moved(|place| (0..turns).fold(place, |(x, z), _| (z, SIDE - 1 - x)))
    }

    /// The section with east and west swapped.
    pub fn mirrored(&self) -> Self {
        self.moved(|(x, z)| (SIDE - 1 - x, z))
    }

    fn moved(&self, source: impl Fn((usize, usize)) -> (usize, usize)) -> Self {
        let sources = (0..SIDE * SIDE).map(|place| source((place % SIDE, place / SIDE)));
        Self(sources.map(|(x, z)| self.0[z * SIDE + x]).collect())
    }
}
