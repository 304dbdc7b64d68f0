//! From the typed tree to bytecode.

mod assign;
mod builder;
mod expression;
mod logic;
mod lowering;
mod statement;

use builder::Builder;
use lowering::Lowering;

use super::bytecode::Code;
use super::report::Result;
use super::typed::Snippet;
use super::types::Precision;

pub(super) fn lower(snippet: &Snippet, precision: Precision, is_probed: bool) -> Result<Code> {
    let probes = if is_probed { snippet.branches.len() } else { 0 };
    let strings = snippet.strings.clone();
    let mut out = Builder::new(Code {
        precision,
        strings,
        arrays: vec![vec![0; probes]],
        ..Code::default()
    });
    let end = out.label();
    let mut lowering = Lowering::new(snippet, precision, out, end);
    lowering.statements(&snippet.prologue)?;
    lowering.statements(&snippet.body)?;
    lowering.out.place(end);
    lowering.statements(&snippet.epilogue)?;
    Ok(lowering.out.finish())
}
