//! A compiler and machine for the VEX of a Detail Wrangle. Knows no WFC.
//!
//! Text becomes tokens, a syntax tree, a typed tree and then register bytecode, which the machine
//! cooks into [`Geometry`].
//!
//! ```
//! use wfcvex::vex::{self, CookOptions, Precision};
//!
//! let source = "for (int i = 0; i < 3; i++) addpoint(0, set(i, 0, 0));";
//! let program = vex::compile(source, Precision::Bits32)?;
//! let cooked = program.cook(&CookOptions::default())?;
//! assert_eq!(cooked.geometry.positions[2], [2.0, 0.0, 0.0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builtin;
mod bytecode;
mod check;
mod coverage;
mod limits;
mod lower;
mod machine;
mod report;
mod syntax;
mod typed;
mod types;

use std::collections::BTreeMap;

use crate::diagnostic::Diagnostic;
use crate::geo::Geometry;

pub use coverage::{Branch, BranchKind, Coverage};
pub use limits::Limits;
pub use report::CompileError;
pub use syntax::tokens_equal;
pub use types::Precision;

/// Compiles the text of a Detail Wrangle.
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
    channels: Vec<Channel>,
    warnings: Vec<Diagnostic>,
    unknowns: Vec<Diagnostic>,
    unprecedented: Vec<Diagnostic>,
}

impl Program {
    /// Runs the wrangle once, as Run Over: Detail does.
    pub fn cook(&self, options: &CookOptions<'_>) -> Result<Cooked, CookError> {
        machine::cook(&self.code, &self.thread, options)
    }

    /// Every compile-time warning in source order, [`Self::unknowns`] included.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The places whose meaning in Houdini is unknown, as far as the text alone shows.
    pub fn unknowns(&self) -> &[Diagnostic] {
        &self.unknowns
    }

    /// The forms that are valid C, but that neither the reference nor any saved wrangle shows
    /// Houdini to compile. They are in source order, and are not among the [`Self::warnings`].
    pub fn unprecedented(&self) -> &[Diagnostic] {
        &self.unprecedented
    }

    /// Every branch of the source, whether or not anything can reach it.
    pub fn branches(&self) -> &[Branch] {
        &self.branches
    }

    /// The channels that are read by a literal name, in order of first use.
    pub fn channels(&self) -> &[Channel] {
        &self.channels
    }
}

/// A parameter that a wrangle reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Channel {
    /// The name given to `ch` or one of its kin.
    pub name: String,
    /// The type of its first use.
    pub kind: ChannelKind,
}

/// The type of a [`Channel`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChannelKind {
    /// Read by `chi`.
    Int,
    /// Read by `chf` or `ch`.
    Float,
    /// Read by `chs`.
    Text,
    /// Read by `chu`, `chv` or `chp`.
    Vector,
}

/// What a channel is set to.
#[derive(Clone, Debug, PartialEq)]
pub enum ChannelValue {
    /// An int or a float. Read as a vector, it fills every component.
    Number(f64),
    /// A string.
    Text(String),
    /// The components of a vector.
    Vector(Vec<f64>),
}

/// What a cook is given.
#[derive(Clone, Copy, Debug)]
pub struct CookOptions<'a> {
    /// Channel values by name. A missing channel reads as zero or the empty string.
    pub channels: &'a BTreeMap<String, ChannelValue>,
    /// Input 0.
    pub input: Option<&'a Geometry>,
    /// Where a runaway cook is stopped.
    pub limits: Limits,
}

impl Default for CookOptions<'_> {
    fn default() -> Self {
        static NO_CHANNELS: BTreeMap<String, ChannelValue> = BTreeMap::new();
        Self {
            channels: &NO_CHANNELS,
            input: None,
            limits: Limits::default(),
        }
    }
}

/// What a cook made.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cooked {
    /// Input 0 with every write applied.
    pub geometry: Geometry,
    /// Source-level operations executed, by the rule in `docs/vex-machine.md`.
    pub ops: u64,
    /// The output of `printf`.
    pub printed: String,
    /// The text of each `warning` call.
    pub warnings: Vec<String>,
    /// The text of each `error` call, which does not halt the cook.
    pub errors: Vec<String>,
    /// Each place that did something whose result in Houdini is unknown.
    pub unknowns: Vec<Diagnostic>,
    /// Each place that indexed an array past its end or with a negative index, as VEX allows.
    pub out_of_range: Vec<Diagnostic>,
    /// The branches that ran. Only a program from [`compile_probed`] records any.
    pub coverage: Coverage,
}

/// Why a cook was stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", diagnostic.message)]
pub struct CookError {
    /// The cause, and the loop or call that was running.
    pub diagnostic: Diagnostic,
    /// Whether it asked for something that this machine lacks. Otherwise it passed a [`Limits`].
    pub unsupported: bool,
}
