//! What a function takes and gives.

use super::catalogue::patterns;
use crate::vex::builtin::Builtin;
use crate::vex::types::Type;

#[derive(Clone)]
pub(super) struct Signature {
    pub callee: Callee,
    pub result: Type,
    pub parameters: Vec<Parameter>,
    /// Whether the last parameter is given any number of times.
    pub repeats: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Callee {
    Builtin(Builtin),
    Function(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Parameter {
    /// `None` takes any type.
    pub ty: Option<Type>,
    pub is_written: bool,
}

impl Signature {
    pub fn takes(&self, count: usize) -> bool {
        count == self.parameters.len() || self.repeats && count + 1 >= self.parameters.len()
    }

    pub fn parameter(&self, position: usize) -> Parameter {
        self.parameters[position.min(self.parameters.len() - 1)]
    }

    pub fn builtin(&self) -> Option<Builtin> {
        match self.callee {
            Callee::Builtin(builtin) => Some(builtin),
            Callee::Function(_) => None,
        }
    }
}

/// Every overload of a built-in or an operator.
pub(super) fn overloads(name: &str) -> Vec<Signature> {
    let mut all = Vec::new();
    for (builtin, patterns) in patterns(name) {
        for pattern in patterns.split("; ") {
            instantiate(&pattern.replace("input", "int"), builtin, &mut all);
            if pattern.contains("input") {
                instantiate(
                    &pattern.replace("input", "string"),
                    Builtin::Lacking,
                    &mut all,
                );
            }
        }
    }
    all
}

/// The overloads that the machine has, for a reader.
pub(super) fn describe(name: &str) -> String {
    let present = patterns(name)
        .into_iter()
        .filter(|(builtin, _)| *builtin != Builtin::Lacking);
    let all: Vec<_> = present.map(|(_, patterns)| patterns).collect();
    all.join("; ").replace('(', &format!(" {name}("))
}

/// The names of all functions in Houdini 21's VEX reference.
pub(super) fn documented_names<'a>() -> impl Iterator<Item = &'a str> {
    include_str!("function_names.txt").split_whitespace()
}

/// Whether `name` is a function of VEX that the machine lacks altogether.
pub(super) fn is_lacking(name: &str) -> bool {
    patterns(name).is_empty() && documented_names().any(|known| known == name)
}

fn instantiate(pattern: &str, builtin: Builtin, all: &mut Vec<Signature>) {
    const ITEMS: [&str; 9] = [
        "string", "int", "float", "vector", "vector2", "vector4", "matrix3", "matrix", "matrix2",
    ];
    for (letter, items) in [
        ('T', 0..9),
        ('N', 1..6),
        ('F', 2..6),
        ('V', 3..6),
        ('M', 6..9),
    ] {
        if pattern.contains(letter) {
            for item in &ITEMS[items] {
                instantiate(&pattern.replace(letter, item), builtin, all);
            }
            return;
        }
    }
    let (result, list) = pattern
        .trim_end_matches(')')
        .split_once('(')
        .unwrap_or_default();
    let mut signature = Signature {
        callee: Callee::Builtin(builtin),
        result: parse_type(result).unwrap_or(Type::VOID),
        parameters: Vec::new(),
        repeats: false,
    };
    for parameter in list.split_terminator(", ") {
        if parameter.ends_with('?') {
            all.push(signature.clone());
        }
        signature.repeats = parameter.ends_with("...");
        signature.parameters.push(Parameter {
            ty: parse_type(parameter.trim_matches(['&', '?', '.'])),
            is_written: parameter.starts_with('&'),
        });
    }
    all.push(signature);
}

fn parse_type(text: &str) -> Option<Type> {
    match text.strip_suffix("[]") {
        Some(item) => Type::named(item).map(Type::array),
        None => Type::named(text),
    }
}
