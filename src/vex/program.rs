//! Runs the stages of the compiler, and holds what they make.

use super::channel::ChannelUse;
use super::cooking::{CookError, CookOptions, Cooked, Node};
use super::coverage::{self, Branch};
use super::report::{self, CompileError};
use super::types::Precision;
use super::{bytecode, check, limits, lower, machine, syntax};
use crate::diagnostic::Diagnostic;

/// Compiles the text of a wrangle.
pub fn compile(source: &str, precision: Precision) -> Result<Program, CompileError> {
    compile_on_own_stack(source, precision, false)
}

/// Compiles a wrangle so that each cook also records its [`Cooked::coverage`]. Such a cook is
/// slower, and gives the same in every other way.
pub fn compile_probed(source: &str, precision: Precision) -> Result<Program, CompileError> {
    compile_on_own_stack(source, precision, true)
}

fn compile_on_own_stack(
    source: &str,
    precision: Precision,
    is_probed: bool,
) -> Result<Program, CompileError> {
    // The stages recurse as deep as the source nests, which a caller's stack may not allow.
    std::thread::scope(|scope| {
        std::thread::Builder::new()
            .stack_size(limits::COMPILER_STACK_BYTES)
            .spawn_scoped(scope, || run_stages(source, precision, is_probed))
            .map_err(|error| {
                report::Span::default().unsupported(format!("cannot start the compiler: {error}"))
            })?
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn run_stages(
    source: &str,
    precision: Precision,
    is_probed: bool,
) -> Result<Program, CompileError> {
    let mut notes = report::Notes::default();
    let statements = syntax::parse(source, &mut notes)?;
    let snippet = check::check(&statements, precision, &mut notes)?;
    let code = lower::lower(&snippet, precision, is_probed)?;
    let [warnings, unknowns, unprecedented] = notes.finish();
    Ok(Program {
        thread: machine::Thread::new(&code),
        code,
        branches: coverage::locate(&snippet.branches, source),
        channels: snippet.channels,
        warnings,
        unknowns,
        unprecedented,
    })
}

/// A compiled wrangle. It can be cooked many times, from many threads.
#[derive(Debug)]
pub struct Program {
    code: bytecode::Code,
    thread: machine::Thread,
    branches: Vec<Branch>,
    channels: Vec<ChannelUse>,
    warnings: Vec<Diagnostic>,
    unknowns: Vec<Diagnostic>,
    unprecedented: Vec<Diagnostic>,
}

impl Program {
    /// Runs the wrangle once, as Run Over: Detail does.
    pub fn cook(&self, options: &CookOptions<'_>) -> Result<Cooked, CookError> {
        self.cook_in(Node::default(), options)
    }

    /// Runs the wrangle as `node` would.
    pub(crate) fn cook_in(
        &self,
        node: Node,
        options: &CookOptions<'_>,
    ) -> Result<Cooked, CookError> {
        machine::cook(&self.code, &self.thread, node, options)
    }

    /// Every compile-time warning in source order, those of unknown behaviour included.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The places whose meaning in Houdini is unknown, as far as the text alone shows.
    pub(crate) fn unknowns(&self) -> &[Diagnostic] {
        &self.unknowns
    }

    /// The forms that are valid C, but that neither the reference nor any saved wrangle shows
    /// Houdini to compile. They are in source order, and are not among the [`Self::warnings`].
    pub(crate) fn unprecedented(&self) -> &[Diagnostic] {
        &self.unprecedented
    }

    /// Every branch of the source, whether or not anything can reach it.
    pub(crate) fn branches(&self) -> &[Branch] {
        &self.branches
    }

    /// The channels that are read by a literal name, in order of first use.
    pub(crate) fn channels(&self) -> &[ChannelUse] {
        &self.channels
    }
}
