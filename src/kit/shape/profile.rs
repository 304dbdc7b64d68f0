//! The ground along one side of a cell: what a walker who crossed it would tread on.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::footprint::{Edge, Footprint};
use crate::model::{Mesh, Surface};

const COLUMNS: usize = 32;
/// The most columns in which two sides can differ and still look alike. With a tenth of them, a
/// thin wall passes for an open side.
const MOST_UNLIKE_COLUMNS: usize = 1;

// Lengths are in cell widths.
/// How far inside the side the mesh is cut.
const INSET: f32 = 0.002;
/// How much is ignored at each end, where the next side's features reach round the corner.
const MARGIN: f32 = 0.03;
/// Surfaces that are nearer than this lie on one another.
const TOUCHING: f32 = 0.001;
const HEIGHT_TOLERANCE: f32 = 0.01;
/// In each channel, on a scale that is about as even to the eye as sRGB's.
const COLOR_TOLERANCE: f32 = 24.0 / 255.0;

/// The ground in each column of a side, in clockwise order.
#[derive(Clone, Debug, PartialEq)]
pub struct Profile([Option<Ground>; COLUMNS]);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Ground {
    height: f32,
    color: Vec3,
}

/// A place where a vertical line passes through the mesh.
struct Crossing {
    ground: Ground,
    faces_up: bool,
}

impl Profile {
    /// The profile of each side of `mesh`.
    pub fn around(mesh: &Mesh, footprint: Footprint) -> Vec<Self> {
        let edges = footprint.edges().into_iter();
        edges
            .map(|edge| Self::of(mesh, edge, footprint.width()))
            .collect()
    }

    fn of(mesh: &Mesh, edge: Edge, width: f32) -> Self {
        let (depth, span) = (
            edge.distance - INSET * width,
            edge.length - 2.0 * MARGIN * width,
        );
        let places: [Vec2; COLUMNS] = std::array::from_fn(|column| {
            let along = ((column as f32 + 0.5) / COLUMNS as f32 - 0.5) * span;
            edge.outward * depth + edge.outward.perp() * along
        });
        let mut columns: [Vec<Crossing>; COLUMNS] = Default::default();
        for surface in &mesh.surfaces {
            for &triangle in &surface.triangles {
                let corners = corners(surface, triangle);
                let reach = Vec3::from(corners.map(|corner| corner.xz().dot(edge.outward)));
                if reach.max_element() < depth || reach.min_element() > depth {
                    continue;
                }
                for (crossings, &place) in columns.iter_mut().zip(&places) {
                    crossings.extend(pierce(corners, place).map(|hit| Crossing {
                        ground: Ground {
                            height: hit.height / width,
                            color:
                                Vec3::from(surface.color_at(triangle, hit.weights)).powf(1.0 / 2.2),
                        },
                        faces_up: hit.faces_up,
                    }));
                }
            }
        }
        Self(columns.map(ground))
    }

    /// Whether no geometry reaches the side.
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }

    /// The profile that meets this one.
    pub fn reversed(&self) -> Self {
        let mut columns = self.0;
        columns.reverse();
        Self(columns)
    }

    /// A profile that is all like this one's first column.
    pub fn start(&self) -> Self {
        Self([self.0[0]; COLUMNS])
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.unlike_columns(other)
            .nth(MOST_UNLIKE_COLUMNS)
            .is_none()
    }

    /// The share of the columns in which the two differ.
    pub fn difference(&self, other: &Self) -> f32 {
        self.unlike_columns(other).count() as f32 / COLUMNS as f32
    }

    /// A step may fall on either side of a column, so each can also match the next.
    fn unlike_columns(&self, other: &Self) -> impl Iterator<Item = usize> {
        let is_matched = |own: &Self, other: &Self, column: usize| {
            let near = &other.0[column.saturating_sub(1)..COLUMNS.min(column + 2)];
            near.iter().any(|ground| agree(own.0[column], *ground))
        };
        (0..COLUMNS).filter(move |&column| {
            !is_matched(self, other, column) || !is_matched(other, self, column)
        })
    }
}

fn agree(one: Option<Ground>, other: Option<Ground>) -> bool {
    match (one, other) {
        (Some(one), Some(other)) => {
            (one.height - other.height).abs() <= HEIGHT_TOLERANCE
                && one.color.abs_diff_eq(other.color, COLOR_TOLERANCE)
        }
        (one, other) => one == other,
    }
}

/// The lowest upward surface with air above it. Where the next surface faces up too, this one is buried.
fn ground(mut crossings: Vec<Crossing>) -> Option<Ground> {
    crossings.sort_by(|one, other| one.ground.height.total_cmp(&other.ground.height));
    let levels =
        crossings.chunk_by(|below, above| above.ground.height - below.ground.height < TOUCHING);
    let floors = levels.map(|level| level.iter().rfind(|crossing| crossing.faces_up));
    let lowest_run = floors.skip_while(Option::is_none).map_while(|floor| floor);
    lowest_run.last().map(|crossing| crossing.ground)
}

pub fn corners(surface: &Surface, triangle: [u32; 3]) -> [Vec3; 3] {
    triangle.map(|vertex| surface.positions[vertex as usize].into())
}

/// Where a vertical line passes through a triangle.
pub struct Hit {
    pub height: f32,
    pub faces_up: bool,
    weights: [f32; 3],
}

/// Where the vertical line at `place` passes through the triangle, if it does.
pub fn pierce(corners: [Vec3; 3], place: Vec2) -> Option<Hit> {
    let [a, b, c] = corners.map(|corner| corner.xz() - place);
    let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    let weights = areas / areas.element_sum();
    // A line along an edge must not slip between the triangles that share it.
    (weights.is_finite() && weights.min_element() >= -1e-5).then(|| Hit {
        height: weights.dot(corners.map(|corner| corner.y).into()),
        faces_up: areas.element_sum() < 0.0,
        weights: weights.into(),
    })
}
