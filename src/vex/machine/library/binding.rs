//! What `@` names stand for while the code runs over an element.
//!
//! Houdini applies the bindings of every element before any queued write. The machine stores them
//! after each element's run, so it must keep them from undoing a write that came earlier.

use std::rc::Rc;

use super::attribute::Mode;
use crate::vex::builtin::{Class, Context};
use crate::vex::bytecode::Operand;
use crate::vex::machine::mesh::{group_key, name_of};
use crate::vex::machine::state::Machine;
use crate::vex::machine::stop::{Result, Stop};
use crate::vex::types::{Item, Word};

const FRAMES_A_SECOND: f64 = 24.0;

/// Attributes that Houdini may work out, or start at something other than zero, if they are missing.
const HAVE_OWN_DEFAULTS: [&[u8]; 7] =
    [b"N", b"Cd", b"Alpha", b"pscale", b"scale", b"orient", b"id"];

impl Machine<'_> {
    pub(super) fn load_binding(
        &mut self,
        name: Word,
        is_overwritten: bool,
        result: Operand,
    ) -> Result {
        let (class, key) = (self.node.run_over, self.bound_key(name)?);
        let mesh = Rc::clone(&self.input.mesh);
        let column = mesh[class].columns.get(&key);
        let is_elsewhere = || {
            Class::ALL
                .iter()
                .any(|&other| mesh[other].columns.contains_key(&key))
        };
        let text = &**self.strings.bytes(name);
        match column {
            Some(column) if column.storage == Item::Void => {
                return Err(self.lacks("the type of the attribute", name));
            }
            None if text == b"P" => return Err(Stop::Lacks("`@P` on anything but a point".into())),
            None if !is_overwritten
                && class != Class::Detail
                && (HAVE_OWN_DEFAULTS.contains(&text) || is_elsewhere()) =>
            {
                self.unknown("what this starts as, on an element that lacks it; here it is zero");
            }
            _ => {}
        }
        let found = column.filter(|column| column.suits(result.ty));
        self.give_attribute(found.map(|column| (column, self.element)), result)
    }

    pub(super) fn store_binding(&mut self, name: Word, value: Operand) -> Result<bool> {
        let (class, key) = (self.node.run_over, self.bound_key(name)?);
        if self.output.combined.contains(&key) {
            return Err(self.lacks(
                "a mode other than `set` on the bound attribute",
                name_of(key),
            ));
        }
        let copies = self.output.copies.remove(&(key, self.element));
        for element in copies.into_iter().flatten().chain([self.element]) {
            if !self.output.overridden.contains(&(key, element)) {
                self.set_attribute(class, key, element as Word, value, Mode::Set)?;
            }
        }
        Ok(true)
    }

    /// Notes a queued write, which a binding must give way to.
    pub(super) fn note_write(
        &mut self,
        class: Class,
        key: Word,
        number: Word,
        mode: Mode,
    ) -> Result {
        if class != self.node.run_over || !self.bound.contains(&key) {
            return Ok(());
        }
        if mode != Mode::Set {
            self.output.combined.insert(key);
        }
        if self.output.overridden.insert((key, number as usize)) {
            self.memory.claim(2 * size_of::<(Word, usize)>())?;
        }
        Ok(())
    }

    /// Notes a copy of a point, which must get the bindings that its original is yet to store.
    pub(super) fn note_copy(&mut self, original: usize, copy: usize) -> Result {
        if self.node.run_over != Class::Point || original < self.element {
            return Ok(());
        }
        for &key in &self.bound {
            if !self.output.overridden.contains(&(key, original)) {
                self.memory
                    .claim(2 * size_of::<((Word, usize), Vec<usize>)>())?;
                self.output
                    .copies
                    .entry((key, original))
                    .or_default()
                    .push(copy);
            }
        }
        Ok(())
    }

    /// The key of the attribute or the group that `@name` is bound to.
    fn bound_key(&mut self, name: Word) -> Result<Word> {
        let text = Rc::clone(self.strings.bytes(name));
        let key = match (text.strip_prefix(b"group_"), self.node.run_over) {
            (None, _) => name,
            (Some(group), Class::Point | Class::Primitive) => group_key(self.strings.intern(group)),
            _ => return Err(self.lacks("outside a point or primitive wrangle, the group", name)),
        };
        self.bound.insert(key);
        Ok(key)
    }

    pub(super) fn context(&mut self, name: Context, result: Operand) -> Result {
        let over = self.node.run_over;
        let no_frame = || Stop::Lacks("the time, in a cook that has no frame,".into());
        let frame = || self.node.frame.ok_or_else(no_frame);
        let number = match name {
            Context::Frame => return self.give_floats(result, [frame()?]),
            Context::Time => return self.give_floats(result, [(frame()? - 1.0) / FRAMES_A_SECOND]),
            Context::TimeStep => {
                return self.give_floats(result, [frame().and(Ok(FRAMES_A_SECOND.recip()))?]);
            }
            Context::ElementCount => self.input.mesh[over].count as Word,
            Context::VertexCount if over == Class::Detail => {
                self.input.mesh[Class::Vertex].count as Word
            }
            Context::VertexCount => {
                let primitive = self.current(Class::Primitive)?;
                self.input.vertices_in(primitive).len() as Word
            }
            Context::Number(class) => self.current(class.unwrap_or(over))?,
        };
        self.give(result, number)
    }

    /// The number of the element of `class` that goes with the one being run over, or -1.
    fn current(&mut self, class: Class) -> Result<Word> {
        let element = self.element as Word;
        let vertex = match self.node.run_over {
            Class::Detail => {
                return Err(Stop::Lacks(
                    "an element's number in a Detail wrangle".into(),
                ));
            }
            over if over == class => return Ok(element),
            Class::Vertex => Some(self.element),
            Class::Primitive => self.input.vertices_in(element).next(),
            Class::Point => {
                if self.input.vertices_of(element).nth(1).is_some() {
                    self.unknown("which vertex or primitive stands for a shared point");
                }
                self.input.vertices_of(element).next()
            }
        };
        Ok(vertex.map_or(-1, |vertex| match class {
            Class::Vertex => vertex as Word,
            Class::Primitive => self.input.mesh.vertices[vertex][0].into(),
            _ => self.input.mesh.vertices[vertex][1].into(),
        }))
    }
}
