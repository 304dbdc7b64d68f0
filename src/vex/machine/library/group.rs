//! Reading the groups of an input.

use crate::vex::builtin::{Class, Group};
use crate::vex::bytecode::Operand;
use crate::vex::machine::mesh::{group_key, is_name};
use crate::vex::machine::state::Machine;
use crate::vex::machine::stop::Result;
use crate::vex::types::Word;

impl Machine<'_> {
    pub(super) fn group(
        &mut self,
        class: Class,
        question: Group,
        arguments: &[Operand],
        result: Operand,
    ) -> Result {
        let (name, text) = (self.word(arguments[1]), self.bytes(arguments[1])?);
        if !text.is_empty() && !is_name(&text) {
            return Err(self.lacks("the group pattern", name));
        }
        let mesh = self.connected(arguments[0]);
        let table = mesh.as_ref().map(|mesh| &mesh[class]);
        let column = table.and_then(|table| table.columns.get(&group_key(name)));
        // The empty name stands for every element.
        let is_member = |element: &usize| {
            text.is_empty() || column.is_some_and(|column| column.get(*element) != [0])
        };
        if question == Group::Contains {
            let element = table.and_then(|table| table.element(self.word(arguments[2])));
            return self.give(result, element.filter(is_member).is_some().into());
        }
        let count = table.map_or(0, |table| table.count);
        self.surcharge(count)?;
        let members: Vec<_> = (0..count)
            .filter(is_member)
            .map(|element| element as Word)
            .collect();
        match question {
            Group::Count => self.give(result, members.len() as Word),
            _ => self.give_array(result, &members),
        }
    }
}
