//! The type of each `@` binding, which its first use in the text settles.

use rustc_hash::FxHashMap;

use super::token::{Kind, Token};
use crate::vex::report::Result;
use crate::vex::types::Type;

pub(super) type BindingTypes<'s> = FxHashMap<&'s str, Type>;

pub(super) fn types<'s>(tokens: &[Token<'s>]) -> Result<BindingTypes<'s>> {
    let mut types = BindingTypes::default();
    for token in tokens.iter().filter(|token| token.kind == Kind::Binding) {
        let (name, prefix) = (name(*token), prefix(*token)?);
        let first = *types
            .entry(name)
            .or_insert(prefix.unwrap_or(usual_type(name)));
        // Saved wrangles go on to write `s@names[0]` for what began as `s[]@names`.
        if let Some(prefix) = prefix.filter(|&prefix| prefix != first && prefix != first.element())
        {
            return Err(token.span.lacks(format_args!(
                "using `@{name}` as {first} and then as {prefix}"
            )));
        }
    }
    Ok(types)
}

pub(super) fn name(binding: Token<'_>) -> &str {
    binding.text.split_once('@').unwrap_or_default().1
}

fn prefix(binding: Token<'_>) -> Result<Option<Type>> {
    let ty = match binding.text.as_bytes()[0] {
        b'@' => return Ok(None),
        b'i' => Type::INT,
        b'f' => Type::FLOAT,
        b's' => Type::TEXT,
        b'u' => Type::vector(2),
        b'v' => Type::vector(3),
        b'p' => Type::vector(4),
        digit @ b'2'..=b'4' => Type::matrix(usize::from(digit - b'0')),
        _ => return Err(binding.span.lacks("`dict`")),
    };
    let is_array = binding.text.contains(']');
    Ok(Some(Type { is_array, ..ty }))
}

fn usual_type(name: &str) -> Type {
    match name {
        "P" | "accel" | "Cd" | "N" | "scale" | "force" | "rest" | "torque" | "up" | "uv" | "v"
        | "center" | "dPdx" | "dPdy" | "dPdz" => Type::vector(3),
        "backtrack" | "orient" | "rot" => Type::vector(4),
        "id" | "nextid" | "pstate" | "ix" | "iy" | "iz" | "resx" | "resy" | "resz" => Type::INT,
        "ptnum" | "primnum" | "vtxnum" | "elemnum" => Type::INT,
        "numpt" | "numprim" | "numvtx" | "numelem" => Type::INT,
        _ if name.starts_with("group_") => Type::INT,
        _ if name.starts_with("OpInput") => Type::TEXT,
        "name" | "instance" => Type::TEXT,
        _ => Type::FLOAT,
    }
}
