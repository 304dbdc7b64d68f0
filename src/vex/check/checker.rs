//! What the checker has seen so far: the scopes, and all that is defined in them.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use super::signature::{self, Signature};
use crate::vex::ChannelKind;
use crate::vex::coverage::BranchKind;
use crate::vex::report::{CompileError, Notes, Result, Span};
use crate::vex::syntax::is_reserved_type;
use crate::vex::syntax::tree::Declaration;
use crate::vex::typed::{BranchId, Expr, Function, VariableId};
use crate::vex::types::{Precision, Type};

pub(super) struct Checker<'c, 's> {
    pub precision: Precision,
    pub notes: &'c mut Notes,
    pub variables: Vec<Variable<'s>>,
    /// The variables in scope under each name, innermost last.
    pub visible: FxHashMap<&'s str, Vec<VariableId>>,
    pub scopes: Vec<Vec<Defined<'s>>>,
    pub functions: Vec<Function>,
    /// The built-in and user overloads in scope, for each name seen so far.
    pub overloads: FxHashMap<&'s str, Vec<Rc<Signature>>>,
    pub bindings: IndexMap<&'s str, Binding>,
    pub strings: IndexSet<String>,
    pub channels: Vec<(Span, String, ChannelKind)>,
    pub branches: Vec<(Span, BranchKind)>,
    pub enclosing: Option<Enclosing<'s>>,
    /// The loops around the statement being checked.
    pub loops: usize,
    /// Whether the function being checked changes the geometry or the messages.
    pub has_output: bool,
    /// Whether a `return` outside any function has been seen.
    pub may_have_ended: bool,
}

pub(super) struct Variable<'s> {
    pub declaration: Declaration<'s>,
    /// How many scopes were open where it was declared.
    pub depth: usize,
    pub is_written: bool,
}

pub(super) struct Binding {
    pub variable: VariableId,
    pub uses: usize,
    /// Whether the code starts by assigning to it, so that what it held cannot matter.
    pub is_overwritten: bool,
}

pub(super) enum Defined<'s> {
    Variable(&'s str),
    Function(&'s str),
}

/// The function being checked.
#[derive(Clone, Copy)]
pub(super) struct Enclosing<'s> {
    pub name: &'s str,
    pub result: Type,
    pub first_variable: VariableId,
    /// The first variable that is not a parameter.
    pub first_local: VariableId,
}

impl<'c, 's> Checker<'c, 's> {
    pub fn new(precision: Precision, notes: &'c mut Notes) -> Self {
        Self {
            precision,
            notes,
            variables: Vec::new(),
            visible: FxHashMap::default(),
            scopes: vec![Vec::new()],
            functions: Vec::new(),
            overloads: FxHashMap::default(),
            bindings: IndexMap::new(),
            strings: IndexSet::from([String::new()]),
            channels: Vec::new(),
            branches: Vec::new(),
            enclosing: None,
            loops: 0,
            has_output: false,
            may_have_ended: false,
        }
    }

    pub fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.scopes.push(Vec::new());
        let checked = check(self)?;
        for defined in self.scopes.pop().unwrap_or_default() {
            match defined {
                Defined::Variable(name) => _ = self.visible.entry(name).or_default().pop(),
                Defined::Function(name) => _ = self.overloads_of(name).pop(),
            }
        }
        Ok(checked)
    }

    pub fn define(&mut self, defined: Defined<'s>) {
        let innermost = self.scopes.len() - 1;
        self.scopes[innermost].push(defined);
    }

    pub fn declare(&mut self, declaration: Declaration<'s>) -> Result<VariableId> {
        let Declaration { name, span, .. } = declaration;
        let shadowed = self.visible.get(name).and_then(|all| all.last());
        if let Some(&id) = shadowed.filter(|&&id| self.variables[id].depth == self.scopes.len()) {
            if self
                .enclosing
                .is_some_and(|function| id < function.first_local)
            {
                return Err(span.doubts(format_args!("declaring the parameter `{name}` again")));
            }
            return Err(span.rejected(format!("`{name}` is already declared in this scope")));
        }
        if is_reserved_type(name) || name == "import" {
            self.notes.warn(
                span,
                format_args!("`{name}` is documented as a reserved word"),
            );
        }
        let id = self.new_variable(declaration);
        self.visible.entry(name).or_default().push(id);
        self.define(Defined::Variable(name));
        Ok(id)
    }

    pub fn new_variable(&mut self, declaration: Declaration<'s>) -> VariableId {
        self.variables.push(Variable {
            declaration,
            depth: self.scopes.len(),
            is_written: false,
        });
        self.variables.len() - 1
    }

    pub fn look_up(&self, name: &str, span: Span) -> Result<VariableId> {
        let Some(&id) = self.visible.get(name).and_then(|all| all.last()) else {
            let names = self.visible.iter().filter(|(_, all)| !all.is_empty());
            let error = match self.bindings.contains_key(name) {
                true => span.doubts(format_args!("`@{name}` without its `@`")),
                false => undefined("variable", name, span),
            };
            return Err(error.suggesting(name, names.map(|(name, _)| *name)));
        };
        if self
            .enclosing
            .is_some_and(|function| id < function.first_variable)
        {
            return Err(span
                .rejected(format!(
                    "a function cannot see the snippet's variable `{name}`"
                ))
                .with_help("pass it as an argument"));
        }
        Ok(id)
    }

    pub fn mark_written(&mut self, id: VariableId, span: Span) -> Result<()> {
        let variable = &mut self.variables[id];
        if variable.declaration.is_const {
            return Err(span.rejected(format!("`{}` is read-only", variable.declaration.name)));
        }
        variable.is_written = true;
        Ok(())
    }

    pub fn overloads_of(&mut self, name: &'s str) -> &mut Vec<Rc<Signature>> {
        let builtins = || {
            signature::overloads(name)
                .into_iter()
                .map(Rc::new)
                .collect()
        };
        self.overloads.entry(name).or_insert_with(builtins)
    }

    pub fn new_branch(&mut self, span: Span, kind: BranchKind) -> BranchId {
        self.branches.push((span, kind));
        (self.branches.len() - 1) as BranchId
    }

    /// The two branches that the test at `span` chooses between.
    pub fn new_arms(&mut self, span: Span) -> [BranchId; 2] {
        [BranchKind::True, BranchKind::False].map(|kind| self.new_branch(span, kind))
    }

    pub fn text_constant(&mut self, text: &str, span: Span) -> Expr {
        let number = self.strings.insert_full(text.to_owned()).0;
        Expr::constant(vec![number as i64], Type::TEXT, span)
    }
}

/// The error for a variable or function that the wrangle has not defined.
pub(super) fn undefined(what: &str, name: &str, span: Span) -> CompileError {
    // Houdini includes headers in every wrangle. Their names are in capitals, or have a prefix.
    let is_capitals = name.len() > 1 && !name.contains(char::is_lowercase);
    if is_capitals || name.starts_with("__") || name.starts_with("vop_") {
        return span.lacks(format_args!(
            "`{name}`, which one of Houdini's headers may define,"
        ));
    }
    span.rejected(format!("undefined {what} `{name}`"))
}
