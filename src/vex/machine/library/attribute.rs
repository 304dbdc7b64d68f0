//! Adding, setting and removing attributes, and setting groups.

use super::operands::words;
use crate::geo::TypeInfo;
use crate::vex::builtin::{Class, Write};
use crate::vex::bytecode::{Op, Operand};
use crate::vex::machine::heap::Strings;
use crate::vex::machine::mesh::{Column, group_key, is_name, name_of};
use crate::vex::machine::state::Machine;
use crate::vex::machine::stop::{Result, Stop};
use crate::vex::types::{Item, Type, Word, as_float};

const UNORDERED: &str = "the order of writing and removing one attribute";

/// How a value joins the one that is there.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Set,
    Add,
    Multiply,
    Min,
    Max,
    Toggle,
    Append,
}

impl Machine<'_> {
    /// Makes a change, and says whether that worked.
    pub(super) fn change_attribute(
        &mut self,
        change: Write,
        mut arguments: &[Operand],
    ) -> Result<bool> {
        let fixed = match change {
            Write::AddAttribute(class) | Write::RemoveAttribute(class) | Write::Set(class) => class,
            Write::SetGroup(class) => Some(class),
            Write::Binding => Some(self.node.run_over),
            _ => None,
        };
        let class = self.class(fixed, &mut arguments)?;
        let (name, rest) = (self.word(arguments[0]), &arguments[1..]);
        match change {
            Write::AddAttribute(_) => {
                let is_added = self.add_attribute(class, name, rest[0])?;
                match rest.get(1) {
                    Some(&info) if is_added => self.set_type_info(class, name, info),
                    _ => Ok(is_added),
                }
            }
            Write::RemoveAttribute(_) => self.remove_attribute(class, name),
            Write::Binding => self.store_binding(name, rest[0]),
            Write::SetGroup(_) => {
                let mode = rest.get(2).map_or(Ok(Mode::Set), |&mode| self.mode(mode))?;
                if !matches!(mode, Mode::Set | Mode::Toggle) {
                    return Err(Stop::Lacks("this mode on a group".into()));
                }
                let (key, number) = (group_key(name), self.word(rest[0]));
                self.note_write(class, key, number, mode)?;
                self.set_attribute(class, key, number, rest[1], mode)
            }
            Write::Set(_) => {
                let (number, rest) = match (fixed, class) {
                    (Some(_), Class::Detail) => (0, rest),
                    (None, Class::Detail) => (0, &rest[2..]),
                    (_, Class::Vertex) => (self.linear_vertex(rest[0], rest[1])?, &rest[2..]),
                    (Some(_), _) => (self.word(rest[0]), &rest[1..]),
                    (None, _) => (self.word(rest[0]), &rest[2..]),
                };
                let mode = rest.get(1).map_or(Ok(Mode::Set), |&mode| self.mode(mode))?;
                self.note_write(class, name, number, mode)?;
                self.set_attribute(class, name, number, rest[0], mode)
            }
            _ => self.set_type_info(class, name, rest[0]),
        }
    }

    fn set_type_info(&mut self, class: Class, name: Word, info: Operand) -> Result<bool> {
        let text = self.strings.text(self.word(info));
        let info = TypeInfo::from_vex_name(&text);
        if info.is_none() && text != "none" {
            self.unknown("a type info that the reference does not list");
            return Ok(false);
        }
        match self.output.mesh[class].columns.get_mut(&name) {
            Some(column) => column.type_info = info,
            None => _ = self.output.early_type_info.insert((class, name), info),
        }
        Ok(true)
    }

    fn linear_vertex(&self, first: Operand, second: Operand) -> Result<Word> {
        match (self.word(first), self.word(second)) {
            (-1, vertex) | (vertex, -1) => Ok(vertex),
            _ => Err(Stop::Lacks(
                "naming a vertex by its place in a primitive".into(),
            )),
        }
    }

    fn mode(&self, name: Operand) -> Result<Mode> {
        Ok(match &**self.strings.bytes(self.word(name)) {
            b"set" => Mode::Set,
            b"add" => Mode::Add,
            b"mult" | b"multiply" => Mode::Multiply,
            b"min" | b"minimum" => Mode::Min,
            b"max" | b"maximum" => Mode::Max,
            b"toggle" => Mode::Toggle,
            b"append" => Mode::Append,
            _ => return Err(self.lacks("the mode", self.word(name))),
        })
    }

    /// Adds a column, and gives its position unless the name is no attribute's.
    fn create(&mut self, class: Class, name: Word, mut column: Column) -> Result<Option<usize>> {
        let bytes = self.strings.bytes(name_of(name));
        let (is_valid, length) = (is_name(bytes), bytes.len());
        self.surcharge(100 + length)?;
        if !is_valid {
            self.unknown("an attribute name of more than letters, digits and underscores");
            return Ok(None);
        }
        if self.output.removed_attributes.contains(&(class, name)) {
            self.unknown(UNORDERED);
        }
        if let Some(info) = self.output.early_type_info.remove(&(class, name)) {
            column.type_info = info;
        }
        let table = &mut self.output.mesh[class];
        self.memory
            .claim(table.count * column.element_bytes() + 2 * size_of::<Column>() + length)?;
        table.add(name, column);
        Ok(table.columns.get_index_of(&name))
    }

    fn add_attribute(&mut self, class: Class, name: Word, default: Operand) -> Result<bool> {
        let mut column = Column::of(default.ty);
        if !column.is_array && column.storage != Item::Text {
            column.default = self.words(default).to_vec();
        }
        self.surcharge(30)?;
        match self.output.mesh[class].columns.get(&name) {
            None => Ok(self.create(class, name, column)?.is_some()),
            Some(old)
                if (old.storage, old.width, old.is_array)
                    == (column.storage, column.width, column.is_array) =>
            {
                Ok(true)
            }
            Some(_) => self.retype(class, name, column),
        }
    }

    /// Replaces an attribute by one of another type. Only numbers of the same size carry over.
    fn retype(&mut self, class: Class, name: Word, mut new: Column) -> Result<bool> {
        let table = &self.output.mesh[class];
        let (count, old) = (table.count, table.columns[&name].clone());
        if class == Class::Point && table.columns.get_index_of(&name) == Some(0) {
            return Ok(false);
        }
        self.surcharge(count * old.width.max(1))?;
        self.memory.claim(count * new.element_bytes())?;
        let is_numbers =
            |column: &Column| !column.is_array && matches!(column.storage, Item::Int | Item::Float);
        if is_numbers(&old) && is_numbers(&new) && old.width == new.width {
            new.type_info = old.type_info;
            for element in 0..count {
                let storage = new.storage;
                for (word, &stored) in new.tuple_mut(element).iter_mut().zip(old.get(element)) {
                    *word = self.convert(stored, old.storage, storage);
                }
            }
        } else {
            self.unknown("what becomes of an attribute's values when its type changes");
        }
        self.output.mesh[class].add(name, new);
        Ok(true)
    }

    fn remove_attribute(&mut self, class: Class, name: Word) -> Result<bool> {
        self.surcharge(self.output.mesh[class].columns.len())?;
        let columns = &mut self.output.mesh[class].columns;
        if class == Class::Point && columns.get_index_of(&name) == Some(0) {
            return Ok(false);
        }
        let removed = columns.shift_remove(&name);
        self.output.removed_attributes.insert((class, name));
        if removed
            .as_ref()
            .is_some_and(|column| column.written.is_some())
        {
            self.unknown(UNORDERED);
        }
        Ok(removed.is_some())
    }

    pub(super) fn set_attribute(
        &mut self,
        class: Class,
        name: Word,
        number: Word,
        value: Operand,
        mode: Mode,
    ) -> Result<bool> {
        let position = match self.output.mesh[class].columns.get_index_of(&name) {
            None => {
                let mut column = Column::of(value.ty);
                if value.ty.is_vector() {
                    column.type_info =
                        TypeInfo::standard(&self.strings.text(name_of(name)), column.width);
                }
                self.create(class, name, column)?
            }
            known => known,
        };
        let table = &mut self.output.mesh[class];
        let Some((position, element)) = position.zip(table.element(number)) else {
            if number != -1 {
                self.unknown("setting an attribute on an element that does not exist");
            }
            return Ok(false);
        };
        let (column, ty) = (&mut table.columns[position], value.ty);
        let first = *column.written.get_or_insert(ty);
        if first != ty {
            self.unknown(format_args!(
                "setting {ty} after {first}; an attribute takes one type"
            ));
            return Ok(false);
        }
        if !column.suits(ty) || column.width != ty.width() {
            self.unknown(format_args!("setting {ty} on an attribute of another type"));
            return Ok(false);
        }
        let storage = column.storage;
        if mode == Mode::Set && !ty.is_array && storage == Column::storage_of(ty) {
            let new = words(&self.registers[..], &self.arrays, value);
            for (stored, &word) in column.tuple_mut(element).iter_mut().zip(new) {
                *stored = word;
            }
            return Ok(true);
        }

        let mut new = self.words(value).to_vec();
        for word in &mut new {
            *word = self.convert(*word, Column::storage_of(ty), storage);
        }
        self.surcharge(20)?;
        if ty.is_array {
            self.charge(new.len() / ty.width())?;
            return self
                .set_list(class, position, element, &new, mode)
                .map(|()| true);
        }
        for (component, word) in new.into_iter().enumerate() {
            let old = self.output.mesh[class].columns[position].get(element)[component];
            let word = self.combine(mode, storage, old, word)?;
            self.output.mesh[class].columns[position].tuple_mut(element)[component] = word;
        }
        Ok(true)
    }

    fn set_list(
        &mut self,
        class: Class,
        position: usize,
        element: usize,
        new: &[Word],
        mode: Mode,
    ) -> Result {
        let column = &mut self.output.mesh[class].columns[position];
        // Each string of an array gets a copy of its own in the geometry.
        let is_text = column.storage == Item::Text;
        let text_bytes = |words: &[Word]| -> usize {
            let texts = words.iter().filter(|_| is_text);
            texts
                .map(|&word| self.strings.bytes(word).len() + Strings::OVERHEAD)
                .sum()
        };
        let list = column.list_mut(element);
        match mode {
            Mode::Set => {
                self.memory.give_back(text_bytes(list));
                list.clear();
            }
            Mode::Append => {}
            _ => return Err(Stop::Lacks("this mode on an array".into())),
        }
        self.memory.claim(text_bytes(new))?;
        self.memory.reserve(list, list.len() + new.len())?;
        list.extend_from_slice(new);
        Ok(())
    }

    fn combine(&mut self, mode: Mode, storage: Item, old: Word, new: Word) -> Result<Word> {
        let order = self.order(
            Type {
                item: storage,
                is_array: false,
            },
            old,
            new,
        );
        Ok(match (mode, storage) {
            (Mode::Set, _) => new,
            (Mode::Add, Item::Int) => self.arithmetic(Op::Add, old, new),
            (Mode::Multiply, Item::Int) => self.arithmetic(Op::Multiply, old, new),
            (Mode::Add, Item::Float) => self.precision.float(as_float(old) + as_float(new)),
            (Mode::Multiply, Item::Float) => self.precision.float(as_float(old) * as_float(new)),
            (Mode::Min | Mode::Max, Item::Int | Item::Float) => {
                if order.is_lt() == (mode == Mode::Min) {
                    old
                } else {
                    new
                }
            }
            (Mode::Toggle, Item::Int) => (old == 0).into(),
            (Mode::Append, Item::Text) => {
                let joined = [old, new].map(|word| &**self.strings.bytes(word)).concat();
                self.intern(&joined)?
            }
            _ => return Err(Stop::Lacks("this mode on this type".into())),
        })
    }
}
