//! The input geometry, and how its elements are joined.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use glam::DVec3;

use super::heap::Strings;
use super::mesh::Mesh;
use crate::geo::{Geometry, PrimitiveKind};
use crate::vex::builtin::Class;
use crate::vex::types::{Word, as_float};

/// Input 0.
pub(super) struct Input {
    pub mesh: Rc<Mesh>,
    pub is_connected: bool,
    /// The least and greatest corner of the box round the points.
    pub bounds: Option<[DVec3; 2]>,
    /// Whether it has a sphere, a volume or the like, whose extent is not known.
    pub has_other_primitives: bool,
    /// Pairs of a point and one of its vertices, sorted.
    vertices_by_point: OnceCell<Vec<[u32; 2]>>,
}

impl Input {
    pub fn new(geometry: Option<&Geometry>, strings: &mut Strings) -> Self {
        Self {
            mesh: Rc::new(Mesh::new(geometry.unwrap_or(&Geometry::default()), strings)),
            bounds: geometry.and_then(Geometry::bounds).map(|bounds| {
                [0, 1].map(|end| DVec3::from_array([0, 2, 4].map(|axis| bounds[axis + end].into())))
            }),
            has_other_primitives: geometry.is_some_and(|geometry| {
                geometry
                    .primitives
                    .iter()
                    .any(|one| one.kind == PrimitiveKind::Other)
            }),
            is_connected: geometry.is_some(),
            vertices_by_point: OnceCell::new(),
        }
    }

    /// The vertices that use `point`.
    pub fn vertices_of(&self, point: Word) -> impl Iterator<Item = usize> {
        let pairs = self.vertices_by_point.get_or_init(|| {
            let mut pairs: Vec<_> = self
                .mesh
                .vertices
                .iter()
                .zip(0..)
                .map(|(&[_, point], vertex)| [point, vertex])
                .collect();
            pairs.sort_unstable();
            pairs
        });
        pairs[run_of(pairs, point)]
            .iter()
            .map(|pair| pair[1] as usize)
    }

    pub fn vertices_in(&self, primitive: Word) -> Range<usize> {
        run_of(&self.mesh.vertices, primitive)
    }

    /// The primitives that use `point`, in ascending order.
    pub fn primitives_of(&self, point: Word) -> Vec<Word> {
        let owners = self
            .vertices_of(point)
            .map(|vertex| self.mesh.vertices[vertex][0].into());
        let mut owners: Vec<_> = owners.collect();
        owners.dedup();
        owners
    }

    /// The points that an edge joins to `point`, in ascending order.
    pub fn neighbours(&self, point: Word) -> Vec<Word> {
        let mut points: Vec<_> = (self
            .vertices_of(point)
            .flat_map(|vertex| self.beside(vertex)))
        .map(|vertex| self.mesh.vertices[vertex][1].into())
        .filter(|&other| other != point)
        .collect();
        points.sort_unstable();
        points.dedup();
        points
    }

    pub fn position(&self, point: usize) -> DVec3 {
        let words = self.mesh[Class::Point].columns[0].get(point);
        DVec3::from_array([0, 1, 2].map(|axis| as_float(words[axis])))
    }

    /// The vertices that an edge joins to `vertex`.
    fn beside(&self, vertex: usize) -> impl Iterator<Item = usize> {
        let primitive = self.mesh.vertices[vertex][0];
        let all = run_of(&self.mesh.vertices, primitive.into());
        let is_closed = self.mesh.kinds[primitive as usize] == PrimitiveKind::Closed;
        let before = if vertex > all.start {
            Some(vertex - 1)
        } else {
            is_closed.then_some(all.end - 1)
        };
        let after = if vertex + 1 < all.end {
            Some(vertex + 1)
        } else {
            is_closed.then_some(all.start)
        };
        before.into_iter().chain(after)
    }
}

/// The sorted pairs that start with `key`.
fn run_of(pairs: &[[u32; 2]], key: Word) -> Range<usize> {
    pairs.partition_point(|pair| Word::from(pair[0]) < key)
        ..pairs.partition_point(|pair| Word::from(pair[0]) <= key)
}
