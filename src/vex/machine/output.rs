//! The output geometry.
//!
//! Writes go straight to a copy of the input, which nothing reads. Removals wait for the end, so
//! that numbers stay valid.

use rustc_hash::{FxHashMap, FxHashSet};

use super::heap::Strings;
use super::input::Input;
use super::mesh::Mesh;
use crate::geo::{Class, Geometry, Primitive, PrimitiveKind, TypeInfo};
use crate::vex::report::{Reports, Span};
use crate::vex::types::Word;

pub(super) struct Output {
    pub mesh: Mesh,
    /// The attributes that were removed, by class and name.
    pub removed_attributes: FxHashSet<(Class, Word)>,
    /// The type info that was set for attributes that did not exist yet.
    pub early_type_info: FxHashMap<(Class, Word), Option<TypeInfo>>,
    /// The bound attributes that were set with a mode other than `set`.
    pub combined: FxHashSet<Word>,
    /// Each bound attribute and element that a queued write has set.
    pub overridden: FxHashSet<(Word, usize)>,
    /// For a bound attribute and a point, the copies that wait for its value.
    pub copies: FxHashMap<(Word, usize), Vec<usize>>,
    pub points: Vec<Removal>,
    pub primitives: Vec<Removal>,
    /// The latest call that could leave a primitive short of vertices.
    pub shortening_call: Span,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Removal {
    #[default]
    Kept,
    Alone,
    /// A point whose call did not say what becomes of its primitives.
    Unstated,
    /// With the primitives that a point leaves degenerate, or the points that a primitive leaves
    /// unused.
    WithOthers,
}

impl Output {
    pub fn new(input: &Input) -> Self {
        Self {
            mesh: Mesh::clone(&input.mesh),
            removed_attributes: FxHashSet::default(),
            early_type_info: FxHashMap::default(),
            combined: FxHashSet::default(),
            overridden: FxHashSet::default(),
            copies: FxHashMap::default(),
            points: Vec::new(),
            primitives: Vec::new(),
            shortening_call: Span::default(),
        }
    }

    pub fn finish(mut self, strings: &Strings, unknowns: &mut Reports) -> Geometry {
        let has_removals = !self.points.is_empty() || !self.primitives.is_empty();
        if has_removals || !self.mesh.vertices.is_sorted_by_key(|vertex| vertex[0]) {
            self.points
                .resize(self.mesh[Class::Point].count, Removal::Kept);
            self.primitives.resize(self.mesh.kinds.len(), Removal::Kept);
            self.remove_unused_points();
            self.remove_degenerate_primitives(unknowns);
            self.renumber();
        }
        let geometry = self.mesh.into_geometry(strings);
        let is_bare = |primitive: Primitive<'_>| {
            primitive.kind != PrimitiveKind::Other && primitive.points.is_empty()
        };
        if self.shortening_call != Span::default() && geometry.primitives.iter().any(is_bare) {
            unknowns.add_unknown(
                self.shortening_call,
                "a polygon that is left without vertices",
            );
        }
        geometry
    }

    fn remove_unused_points(&mut self) {
        let vertices = || {
            self.mesh
                .vertices
                .iter()
                .map(|vertex| (self.primitives[vertex[0] as usize], vertex[1] as usize))
        };
        let mut is_used = vec![false; self.points.len()];
        for (removal, point) in vertices() {
            is_used[point] |= removal == Removal::Kept;
        }
        for (removal, point) in vertices() {
            if removal == Removal::WithOthers && !is_used[point] {
                self.points[point] = removal;
            }
        }
    }

    fn remove_degenerate_primitives(&mut self, unknowns: &mut Reports) {
        let mut remains = vec![(0_u32, Removal::Kept); self.primitives.len()];
        for &[primitive, point] in &self.mesh.vertices {
            let (removal, (vertices, strongest)) = (
                self.points[point as usize],
                &mut remains[primitive as usize],
            );
            *vertices += u32::from(removal == Removal::Kept);
            *strongest = removal.max(*strongest);
        }
        for ((removal, kind), (vertices, cause)) in self
            .primitives
            .iter_mut()
            .zip(&self.mesh.kinds)
            .zip(remains)
        {
            let is_degenerate = match kind {
                PrimitiveKind::Open => vertices < 2 && cause > Removal::Alone,
                PrimitiveKind::Closed => vertices < 3 && cause > Removal::Alone,
                PrimitiveKind::Other => cause > Removal::Kept,
            };
            if is_degenerate && *removal == Removal::Kept {
                if cause == Removal::Unstated && *kind != PrimitiveKind::Other {
                    let what = "whether `removepoint` without a third argument removes degenerate polygons";
                    unknowns.add_unknown(self.shortening_call, what);
                }
                *removal = Removal::Alone;
            }
        }
    }

    /// Drops what is removed, and puts the vertices in primitive order.
    fn renumber(&mut self) {
        let mesh = &mut self.mesh;
        let [primitives, points] = [
            (Class::Primitive, &self.primitives),
            (Class::Point, &self.points),
        ]
        .map(|(class, removals)| {
            let kept: Vec<_> = (0..removals.len())
                .filter(|&element| removals[element] == Removal::Kept)
                .collect();
            mesh[class].keep(&kept);
            let mut numbers = vec![None; removals.len()];
            for (new, old) in (0_u32..).zip(kept) {
                numbers[old] = Some(new);
            }
            numbers
        });
        let mut vertices: Vec<_> = (mesh.vertices.iter().enumerate())
            .filter_map(|(old, &[primitive, point])| {
                Some((
                    old,
                    [primitives[primitive as usize]?, points[point as usize]?],
                ))
            })
            .collect();
        vertices.sort_by_key(|(_, vertex)| vertex[0]);
        let order: Vec<_>;
        (order, mesh.vertices) = vertices.into_iter().unzip();
        mesh[Class::Vertex].keep(&order);
        let mut numbers = primitives.iter();
        mesh.kinds
            .retain(|_| numbers.next().is_some_and(Option::is_some));
    }
}
