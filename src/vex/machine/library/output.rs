//! Adding and removing points and primitives.

use crate::geo::PrimitiveKind;
use crate::vex::builtin::{Class, Write};
use crate::vex::bytecode::Operand;
use crate::vex::machine::output::Removal;
use crate::vex::machine::state::Machine;
use crate::vex::machine::stop::{Result, Stop};
use crate::vex::types::{Type, Word};

/// What an element takes beside its attributes, at most, while the geometry is put together.
const ELEMENT_BYTES: usize = 24;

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
            let (point, position) = (self.add_element(Class::Point)?, self.item::<3>(source));
            self.output.mesh[Class::Point].columns[0]
                .tuple_mut(point)
                .copy_from_slice(&position);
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
        self.note_copy(original, point)?;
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
