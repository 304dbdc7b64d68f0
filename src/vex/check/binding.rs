//! `@` bindings, which in Detail mode are variables loaded from and stored to detail attributes.

use super::checker::Checker;
use crate::vex::builtin::{Class, Library, Read, Write};
use crate::vex::report::{Result, Span};
use crate::vex::syntax::tree::Declaration;
use crate::vex::typed::{Expr, Form, Statement};
use crate::vex::types::Type;

impl<'s> Checker<'_, 's> {
    pub fn binding(&mut self, name: &'s str, ty: Type, span: Span) -> Result<Expr> {
        if self.enclosing.is_some() {
            return Err(span
                .rejected("a function cannot use `@` bindings")
                .with_help("pass it as an argument"));
        }
        if let Some(class) = counted_class(name) {
            return Ok(Expr::library(
                Library::Read(Read::Count(class)),
                vec![zero(span)],
                Type::INT,
                span,
            ));
        }
        if depends_on_scene(name) {
            return Err(span.lacks(format_args!("`@{name}`")));
        }
        let id = match self.bindings.get(name) {
            Some(&id) => id,
            None => self.new_variable(Declaration {
                name,
                ty,
                is_const: false,
                span,
            }),
        };
        self.bindings.insert(name, id);
        Ok(Expr::new(Form::Variable(id), Vec::new(), ty, span))
    }

    pub fn load_and_store_bindings(&mut self) -> (Vec<Statement>, Vec<Statement>) {
        let (mut loads, mut stores) = (Vec::new(), Vec::new());
        for id in std::mem::take(&mut self.bindings).into_values() {
            let Declaration { name, ty, span, .. } = self.variables[id].declaration;
            let mut operands = || vec![zero(span), self.text_constant(name, span)];
            let (source, mut target) = (operands(), operands());
            let load = Expr::library(Library::Read(Read::Value(Class::Detail)), source, ty, span);
            loads.push(Statement::Declare(id, Some(load), span));
            if self.variables[id].is_written {
                target.push(Expr::new(Form::Variable(id), Vec::new(), ty, span));
                let store = Expr::library(Library::Write(Write::Binding), target, Type::INT, span);
                stores.push(Statement::Expression(store));
            }
        }
        (loads, stores)
    }
}

fn zero(span: Span) -> Expr {
    Expr::constant(vec![0], Type::INT, span)
}

fn counted_class(name: &str) -> Option<Class> {
    match name {
        "numpt" => Some(Class::Point),
        "numprim" => Some(Class::Primitive),
        _ => None,
    }
}

/// Whether Houdini binds `name` to something other than a detail attribute.
fn depends_on_scene(name: &str) -> bool {
    matches!(
        name,
        "Frame" | "Time" | "TimeInc" | "SimFrame" | "SimTime" | "P"
    ) || matches!(
        name,
        "ptnum" | "primnum" | "vtxnum" | "elemnum" | "numelem" | "numvtx"
    ) || ["group_", "opinput", "OpInput"]
        .iter()
        .any(|start| name.starts_with(start))
}
