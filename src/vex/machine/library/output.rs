//! Adding and removing points and primitives.
//!
//! Writes go straight to a copy of the input, which nothing reads. Removals wait for the end, so
//! that numbers stay valid.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Input;
use crate::geo::{Geometry, Primitive, PrimitiveKind, TypeInfo};
use crate::vex::builtin::{Class, Write};
use crate::vex::bytecode::Operand;
use crate::vex::machine::heap::Strings;
use crate::vex::machine::mesh::Mesh;
use crate::vex::machine::{Machine, Result, Stop};
use crate::vex::report::{Reports, Span};
use crate::vex::types::{Type, Word};

/// What an element takes beside its attributes, at most, while the geometry is put together.
const ELEMENT_BYTES: usize = 24;

pub(in crate::vex::machine) struct Output {
    pub mesh: Mesh,
    /// The attributes that were removed, by class and name.
    pub removed_attributes: FxHashSet<(Class, Word)>,
    /// The type info that was set for attributes that did not exist yet.
    pub early_type_info: FxHashMap<(Class, Word), Option<TypeInfo>>,
    /// The detail attributes that were set with a mode other than `set`.
    pub combined_details: FxHashSet<Word>,
    points: Vec<Removal>,
    primitives: Vec<Removal>,
    /// The latest call that could leave a primitive short of vertices.
    shortening_call: Span,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Removal {
    #[default]
    Kept,
    Alone,
    /// A point whose call did not say what becomes of its primitives.
    Unstated,
    /// With the primitives that a point leaves degenerate, or the points that a primitive leaves
    /// unused.
    WithOthers,
}

impl Machine<'_> {
    /// Makes a change, and gives the new element's number or the handle unless it failed.
    pub(super) fn write(&mut self, change: Write, arguments: &[Operand]) -> Result<Option<Word>> {
        if self.word(arguments[0]) != 0 {
            self.unknown("a geometry handle other than 0");
            return Ok(None);
        }
        let rest = &arguments[1..];
        let number = match change {
            Write::AddPoint => self.add_point(rest[0])?,
            Write::AddPrimitive => self.add_primitive(rest[0], &rest[1..])?,
            Write::AddVertex => self.add_vertex(self.word(rest[0]), self.word(rest[1]))?,
            Write::RemovePoint => self.remove_element(Class::Point, rest),
            Write::RemovePrimitive => self.remove_element(Class::Primitive, rest),
            _ => self.change_attribute(change, rest)?.then_some(0),
        };
        Ok(number.map(|number| number as Word))
    }

    fn add_element(&mut self, class: Class) -> Result<usize> {
        let table = &mut self.output.mesh[class];
        if table.count >= i32::MAX as usize {
            return Err(Stop::Memory);
        }
        self.memory.claim(table.row_bytes + ELEMENT_BYTES)?;
        table.count += 1;
        Ok(table.count - 1)
    }

    fn add_point(&mut self, source: Operand) -> Result<Option<usize>> {
        if source.ty != Type::INT {
            let (point, position) = (self.add_element(Class::Point)?, self.item(source));
            self.output.mesh[Class::Point].columns[0]
                .tuple_mut(point)
                .copy_from_slice(&position[..3]);
            return Ok(Some(point));
        }
        let number = self.word(source);
        if self.input.mesh[Class::Point].element(number).is_none() {
            self.unknown("copying a point that the input does not have");
        }
        let Some(original) = self.output.mesh[Class::Point].element(number) else {
            return Ok(None);
        };
        let point = self.add_element(Class::Point)?;
        for position in 0..self.output.mesh[Class::Point].columns.len() {
            let value = self.output.mesh[Class::Point].columns[position]
                .get(original)
                .to_vec();
            self.surcharge(20 + value.len())?;
            let column = &mut self.output.mesh[Class::Point].columns[position];
            if column.is_array {
                self.memory.claim(size_of_val(&value[..]))?;
                *column.list_mut(point) = value;
            } else {
                column.tuple_mut(point).copy_from_slice(&value);
            }
        }
        Ok(Some(point))
    }

    fn add_primitive(&mut self, kind: Operand, points: &[Operand]) -> Result<Option<usize>> {
        let kind = match &**self.strings.bytes(self.word(kind)) {
            b"poly" => PrimitiveKind::Closed,
            b"polyline" => PrimitiveKind::Open,
            _ => return Err(self.lacks("the primitive type", self.word(kind))),
        };
        let primitive = self.add_element(Class::Primitive)?;
        self.output.mesh.kinds.push(kind);
        let first_vertex = self.output.mesh.vertices.len();
        for &operand in points {
            let count = self.words(operand).len();
            self.charge(if operand.ty.is_array { count } else { 0 })?;
            for position in 0..count {
                self.add_vertex(primitive as Word, self.words(operand)[position])?;
            }
        }
        if self.output.mesh.vertices.len() == first_vertex {
            self.output.shortening_call = self.span();
        }
        Ok(Some(primitive))
    }

    fn add_vertex(&mut self, primitive: Word, point: Word) -> Result<Option<usize>> {
        let mesh = &mut self.output.mesh;
        let Some(vertex) = mesh[Class::Primitive]
            .element(primitive)
            .zip(mesh[Class::Point].element(point))
        else {
            self.unknown("a vertex on a point or primitive that does not exist");
            return Ok(None);
        };
        mesh.vertices.push([vertex.0 as u32, vertex.1 as u32]);
        self.add_element(Class::Vertex).map(Some)
    }

    fn remove_element(&mut self, class: Class, arguments: &[Operand]) -> Option<usize> {
        let element = self.output.mesh[class].element(self.word(arguments[0]))?;
        let removal = match arguments.get(1).map(|&and_others| self.word(and_others)) {
            None => Removal::Unstated,
            Some(0) => Removal::Alone,
            Some(_) => Removal::WithOthers,
        };
        let removals = if class == Class::Point {
            self.output.shortening_call = self.span();
            &mut self.output.points
        } else {
            &mut self.output.primitives
        };
        removals.resize(removals.len().max(element + 1), Removal::Kept);
        removals[element] = removal.max(removals[element]);
        Some(0)
    }
}

impl Output {
    pub fn new(input: &Input) -> Self {
        Self {
            mesh: Mesh::clone(&input.mesh),
            removed_attributes: FxHashSet::default(),
            early_type_info: FxHashMap::default(),
            combined_details: FxHashSet::default(),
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
