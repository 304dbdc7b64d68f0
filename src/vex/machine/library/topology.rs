//! How the points, vertices and primitives of an input are joined.

use crate::vex::builtin::{Class, Topology};
use crate::vex::bytecode::Operand;
use crate::vex::machine::state::Machine;
use crate::vex::machine::stop::Result;
use crate::vex::types::Word;

impl Machine<'_> {
    pub(super) fn topology(
        &mut self,
        question: Topology,
        arguments: &[Operand],
        result: Operand,
    ) -> Result {
        // An input that is not connected has no element of any number.
        let number = self
            .connected(arguments[0])
            .map_or(-1, |_| self.word(arguments[1]));
        self.surcharge(100)?;
        if result.ty.is_array {
            let related = self.related(question, number);
            return self.give_array(result, &related);
        }
        let (input, mesh) = (&self.input, &self.input.mesh);
        let vertex = match arguments.get(2) {
            Some(&place) => usize::try_from(self.word(place))
                .ok()
                .and_then(|place| input.vertices_in(number).nth(place)),
            None => mesh[Class::Vertex].element(number),
        };
        let found = match question {
            Topology::NeighbourCount => Some(input.neighbours(number).len()),
            Topology::VertexCount => mesh[Class::Primitive]
                .element(number)
                .map(|_| input.vertices_in(number).len()),
            _ => vertex.map(|vertex| {
                let [primitive, point] = mesh.vertices[vertex];
                match question {
                    Topology::PrimitiveVertex => vertex,
                    Topology::VertexPrimitive => primitive as usize,
                    Topology::VertexPlace => vertex - input.vertices_in(primitive.into()).start,
                    _ => point as usize,
                }
            }),
        };
        self.give(result, found.map_or(-1, |found| found as Word))
    }

    fn related(&mut self, question: Topology, number: Word) -> Vec<Word> {
        let input = &self.input;
        let related: Vec<_> = match question {
            Topology::PrimitivePoints => input
                .vertices_in(number)
                .map(|vertex| input.mesh.vertices[vertex][1].into())
                .collect(),
            Topology::PrimitiveVertices => input
                .vertices_in(number)
                .map(|vertex| vertex as Word)
                .collect(),
            Topology::PointVertices => input
                .vertices_of(number)
                .map(|vertex| vertex as Word)
                .collect(),
            Topology::PointPrimitives => input.primitives_of(number),
            _ => input.neighbours(number),
        };
        if matches!(question, Topology::Neighbours | Topology::PointVertices) && related.len() > 1 {
            self.unknown("the order of this list; here it is ascending");
        }
        related
    }
}
