//! `@` bindings, which are variables loaded from and stored to the attributes of an element.

use super::checker::{Binding, Checker};
use crate::vex::builtin::{Class, Context, Library, Read, Write};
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
        if let Some((context, ty)) = context(name) {
            return Ok(Expr::library(
                Library::Context(context),
                Vec::new(),
                ty,
                span,
            ));
        }
        if is_lacking(name) {
            return Err(span.lacks(format_args!("`@{name}`")));
        }
        if !self.bindings.contains_key(name) {
            let variable = self.new_variable(Declaration {
                name,
                ty,
                is_const: false,
                span,
            });
            self.bindings.insert(
                name,
                Binding {
                    variable,
                    uses: 0,
                    is_overwritten: false,
                },
            );
        }
        let binding = &mut self.bindings[name];
        binding.uses += 1;
        Ok(Expr::new(
            Form::Variable(binding.variable),
            Vec::new(),
            ty,
            span,
        ))
    }

    /// Notes a plain assignment to `@name`, whose value has been checked.
    pub fn note_overwritten(&mut self, name: &str) {
        if let Some(binding) = self.bindings.get_mut(name) {
            binding.is_overwritten |=
                binding.uses == 1 && self.scopes.len() == 1 && !self.may_have_ended;
        }
    }

    pub fn load_and_store_bindings(&mut self) -> (Vec<Statement>, Vec<Statement>) {
        let (mut loads, mut stores) = (Vec::new(), Vec::new());
        for binding in std::mem::take(&mut self.bindings).into_values() {
            let id = binding.variable;
            let Declaration { name, ty, span, .. } = self.variables[id].declaration;
            let is_overwritten =
                Expr::constant(vec![binding.is_overwritten.into()], Type::INT, span);
            let source = vec![self.text_constant(name, span), is_overwritten];
            let load = Expr::library(Library::Binding, source, ty, span);
            loads.push(Statement::Declare(id, Some(load), span));
            if self.variables[id].is_written {
                let value = Expr::new(Form::Variable(id), Vec::new(), ty, span);
                let target = vec![zero(span), self.text_constant(name, span), value];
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

fn context(name: &str) -> Option<(Context, Type)> {
    Some(match name {
        "ptnum" => (Context::Number(Some(Class::Point)), Type::INT),
        "primnum" => (Context::Number(Some(Class::Primitive)), Type::INT),
        "vtxnum" => (Context::Number(Some(Class::Vertex)), Type::INT),
        "elemnum" => (Context::Number(None), Type::INT),
        "numelem" => (Context::ElementCount, Type::INT),
        "numvtx" => (Context::VertexCount, Type::INT),
        "Frame" => (Context::Frame, Type::FLOAT),
        "Time" => (Context::Time, Type::FLOAT),
        "TimeInc" => (Context::TimeStep, Type::FLOAT),
        _ => return None,
    })
}

/// Whether Houdini binds `name` to a simulation or to another input.
fn is_lacking(name: &str) -> bool {
    matches!(name, "SimFrame" | "SimTime")
        || name.starts_with("opinput")
        || name.starts_with("OpInput")
}
