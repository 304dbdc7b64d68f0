//! From the syntax tree to the typed tree. This file keeps the scopes.

mod binding;
mod braces;
mod call;
mod catalogue;
mod conversion;
mod effects;
mod expression;
mod overload;
mod signature;
mod statement;

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use super::coverage::BranchKind;
use super::report::{CompileError, Notes, Result, Span};
use super::syntax::tree::{self, Declaration};
use super::typed::{BranchId, Expr, Function, Snippet, VariableId};
use super::types::{Precision, Type};
use super::{Channel, ChannelKind};
use signature::Signature;

pub(super) fn check(
    statements: &[tree::Statement<'_>],
    precision: Precision,
    notes: &mut Notes,
) -> Result<Snippet> {
    let mut checker = Checker {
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
    };
    let body = checker.statements(statements)?;
    let (prologue, epilogue) = checker.load_and_store_bindings();
    checker.channels.sort_by_key(|(span, ..)| span.start);
    let mut channels = IndexMap::new();
    for (_, name, kind) in checker.channels {
        channels.entry(name).or_insert(kind);
    }
    Ok(Snippet {
        prologue,
        body,
        epilogue,
        functions: checker.functions,
        branches: checker.branches,
        variables: checker
            .variables
            .iter()
            .map(|variable| variable.declaration.ty)
            .collect(),
        strings: checker.strings.into_iter().collect(),
        channels: channels
            .into_iter()
            .map(|(name, kind)| Channel { name, kind })
            .collect(),
    })
}

struct Checker<'c, 's> {
    precision: Precision,
    notes: &'c mut Notes,
    variables: Vec<Variable<'s>>,
    /// The variables in scope under each name, innermost last.
    visible: FxHashMap<&'s str, Vec<VariableId>>,
    scopes: Vec<Vec<Defined<'s>>>,
    functions: Vec<Function>,
    /// The built-in and user overloads in scope, for each name seen so far.
    overloads: FxHashMap<&'s str, Vec<Rc<Signature>>>,
    bindings: IndexMap<&'s str, VariableId>,
    strings: IndexSet<String>,
    channels: Vec<(Span, String, ChannelKind)>,
    branches: Vec<(Span, BranchKind)>,
    enclosing: Option<Enclosing<'s>>,
    /// The loops around the statement being checked.
    loops: usize,
    /// Whether the function being checked changes the geometry or the messages.
    has_output: bool,
}

struct Variable<'s> {
    declaration: Declaration<'s>,
    /// How many scopes were open where it was declared.
    depth: usize,
    is_written: bool,
}

enum Defined<'s> {
    Variable(&'s str),
    Function(&'s str),
}

/// The function being checked.
#[derive(Clone, Copy)]
struct Enclosing<'s> {
    name: &'s str,
    result: Type,
    first_variable: VariableId,
}

impl<'s> Checker<'_, 's> {
    fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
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

    fn define(&mut self, defined: Defined<'s>) {
        let innermost = self.scopes.len() - 1;
        self.scopes[innermost].push(defined);
    }

    fn declare(&mut self, declaration: Declaration<'s>) -> Result<VariableId> {
        let Declaration { name, span, .. } = declaration;
        let shadowed = self.visible.get(name).and_then(|all| all.last());
        if shadowed.is_some_and(|&id| self.variables[id].depth == self.scopes.len()) {
            return Err(span.rejected(format!("`{name}` is already declared in this scope")));
        }
        if matches!(name, "point" | "normal" | "import") {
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

    fn new_variable(&mut self, declaration: Declaration<'s>) -> VariableId {
        self.variables.push(Variable {
            declaration,
            depth: self.scopes.len(),
            is_written: false,
        });
        self.variables.len() - 1
    }

    fn look_up(&self, name: &str, span: Span) -> Result<VariableId> {
        let Some(&id) = self.visible.get(name).and_then(|all| all.last()) else {
            let names = self.visible.iter().filter(|(_, all)| !all.is_empty());
            let error = span.rejected(format!("undefined variable `{name}`"));
            return Err(suggest(error, name, names.map(|(name, _)| *name)));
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

    fn mark_written(&mut self, id: VariableId, span: Span) -> Result<()> {
        let variable = &mut self.variables[id];
        if variable.declaration.is_const {
            return Err(span.rejected(format!("`{}` is read-only", variable.declaration.name)));
        }
        variable.is_written = true;
        Ok(())
    }

    fn overloads_of(&mut self, name: &'s str) -> &mut Vec<Rc<Signature>> {
        let builtins = || {
            signature::overloads(name)
                .into_iter()
                .map(Rc::new)
                .collect()
        };
        self.overloads.entry(name).or_insert_with(builtins)
    }

    fn new_branch(&mut self, span: Span, kind: BranchKind) -> BranchId {
        self.branches.push((span, kind));
        (self.branches.len() - 1) as BranchId
    }

    /// The two branches that the test at `span` chooses between.
    fn new_arms(&mut self, span: Span) -> [BranchId; 2] {
        [BranchKind::True, BranchKind::False].map(|kind| self.new_branch(span, kind))
    }

    fn text_constant(&mut self, text: &str, span: Span) -> Expr {
        let number = self.strings.insert_full(text.to_owned()).0;
        Expr::constant(vec![number as i64], Type::TEXT, span)
    }
}

/// Adds the closest of `known` to an error about `name`.
fn suggest<'a>(
    error: CompileError,
    name: &str,
    known: impl Iterator<Item = &'a str>,
) -> CompileError {
    let closest = known
        .filter(|other| (3..64).contains(&name.len()) && other.len().abs_diff(name.len()) <= 2)
        .map(|other| (strsim::osa_distance(name, other), other))
        .min();
    match closest {
        Some((distance, other)) if distance <= name.len().div_ceil(4) => {
            error.with_help(format!("did you mean `{other}`?"))
        }
        _ => error,
    }
}
