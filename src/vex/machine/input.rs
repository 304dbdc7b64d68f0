//! The input geometry, and how its elements are joined.

use std::cell::OnceCell;
use std::rc::Rc;

use super::heap::Strings;
use super::mesh::Mesh;
use crate::geo::{Geometry, PrimitiveKind};
use crate::vex::builtin::Read;
use crate::vex::types::Word;

/// Input 0.
pub(super) struct Input {
    pub mesh: Rc<Mesh>,
    pub is_connected: bool,
    /// Pairs of a point and one of its vertices, sorted.
    vertices_by_point: OnceCell<Vec<[u32; 2]>>,
}

impl Input {
    pub fn new(geometry: Option<&Geometry>, strings: &mut Strings) -> Self {
        Self {
            mesh: Rc::new(Mesh::new(geometry.unwrap_or(&Geometry::default()), strings)),
            is_connected: geometry.is_some(),
            vertices_by_point: OnceCell::new(),
        }
    }

    /// The vertices that use `point`.
    fn vertices_of(&self, point: Word) -> impl Iterator<Item = usize> {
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

    pub fn related(&self, question: Read, number: Word) -> Vec<Word> {
        let vertices = &self.mesh.vertices;
        let mut related: Vec<Word> = match question {
            Read::PrimitivePoints => {
                return vertices[run_of(vertices, number)]
                    .iter()
                    .map(|vertex| vertex[1].into())
                    .collect();
            }
            Read::PointPrimitives => self
                .vertices_of(number)
                .map(|vertex| vertices[vertex][0].into())
                .collect(),
            _ => (self
                .vertices_of(number)
                .flat_map(|vertex| self.beside(vertex)))
            .map(|vertex| vertices[vertex][1].into())
            .filter(|&point| point != number)
            .collect(),
        };
        related.sort_unstable();
        related.dedup();
        related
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
fn run_of(pairs: &[[u32; 2]], key: Word) -> std::ops::Range<usize> {
    pairs.partition_point(|pair| Word::from(pair[0]) < key)
        ..pairs.partition_point(|pair| Word::from(pair[0]) <= key)
}
