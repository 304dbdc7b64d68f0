//! Reading the groups of an input.

use std::ops::Range;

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
        let count = self
            .connected(arguments[0])
            .map_or(0, |mesh| mesh[class].count);
        if question == Group::Contains {
            let element = self.word(arguments[2]) as usize;
            let only = element.min(count)..element.saturating_add(1).min(count);
            let found = self.members(class, Some(arguments[1]), only)?;
            return self.give(result, found.len() as Word);
        }
        let members = self.members(class, Some(arguments[1]), 0..count)?;
        let members: Vec<_> = members.into_iter().map(|element| element as Word).collect();
        match question {
            Group::Count => self.give(result, members.len() as Word),
            _ => self.give_array(result, &members),
        }
    }

    /// Those of the input's `elements` that are in `group`. No name, or an empty one, takes all.
    pub(super) fn members(
        &mut self,
        class: Class,
        group: Option<Operand>,
        elements: Range<usize>,
    ) -> Result<Vec<usize>> {
        self.surcharge(elements.len())?;
        let name = group.map_or(0, |group| self.word(group));
        match &**self.strings.bytes(name) {
            [] => Ok(elements.collect()),
            text if is_name(text) => {
                let column = self.input.mesh[class].columns.get(&group_key(name));
                Ok(elements
                    .filter(|&element| column.is_some_and(|column| column.get(element) != [0]))
                    .collect())
            }
            _ => Err(self.lacks("the group pattern", name)),
        }
    }
}
