//! Where the lowering has got to.

use super::builder::{Builder, Label};
use crate::vex::bytecode::Operand;
use crate::vex::limits::{MAX_INLINED_NESTING, MAX_INLINED_NODES};
use crate::vex::report::{Result, Span};
use crate::vex::typed::Snippet;
use crate::vex::types::Precision;

pub(super) struct Lowering<'t> {
    pub snippet: &'t Snippet,
    pub precision: Precision,
    pub out: Builder,
    /// Where each variable is. A parameter is wherever its argument is.
    pub variables: Vec<Operand>,
    /// Where `return` goes, and where it leaves its value.
    pub exit: (Label, Operand),
    pub innermost_loop: Option<Loop>,
    /// The value of the target of the compound assignment being lowered.
    pub current: Operand,
    pub depth: usize,
    pub nodes: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Loop {
    pub next: Label,
    pub end: Label,
    pub span: Span,
}

impl<'t> Lowering<'t> {
    /// A `return` outside any function goes to `end`.
    pub fn new(snippet: &'t Snippet, precision: Precision, out: Builder, end: Label) -> Self {
        Self {
            snippet,
            precision,
            out,
            variables: vec![Operand::VOID; snippet.variables.len()],
            exit: (end, Operand::VOID),
            innermost_loop: None,
            current: Operand::VOID,
            depth: 0,
            nodes: 0,
        }
    }

    /// Lowers one node of the tree, within the limits.
    pub fn nested<T>(
        &mut self,
        span: Span,
        lower: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.depth += 1;
        self.nodes += 1;
        if self.depth > MAX_INLINED_NESTING {
            return Err(span.unsupported(format!(
                "inlined calls nest deeper than the limit of {MAX_INLINED_NESTING}"
            )));
        }
        if self.nodes > MAX_INLINED_NODES {
            return Err(span.unsupported(format!(
                "with calls inlined, the code passes the limit of {MAX_INLINED_NODES} terms"
            )));
        }
        let outer = std::mem::replace(&mut self.out.site.span, span);
        let lowered = lower(self)?;
        self.out.site.span = outer;
        self.depth -= 1;
        Ok(lowered)
    }
}
