//! From the syntax tree to the typed tree.

mod binding;
mod braces;
mod call;
mod catalogue;
mod checker;
mod conversion;
mod effects;
mod expression;
mod overload;
mod signature;
mod statement;

use checker::Checker;
use indexmap::IndexMap;

use super::ChannelUse;
use super::report::{Notes, Result};
use super::syntax::tree;
use super::typed::Snippet;
use super::types::Precision;

pub(super) fn check(
    statements: &[tree::Statement<'_>],
    precision: Precision,
    notes: &mut Notes,
) -> Result<Snippet> {
    let mut checker = Checker::new(precision, notes);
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
            .map(|(name, kind)| ChannelUse { name, kind })
            .collect(),
    })
}
