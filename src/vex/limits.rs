//! How large a wrangle and its cook may be.

pub(super) const MAX_SOURCE_BYTES: usize = 32 << 20;
/// Bounds the tokens in the source, and those that macros add.
pub(super) const MAX_TOKENS: usize = 4_000_000;
/// Bounds brackets, blocks, operator chains and macro calls inside one another.
pub(super) const MAX_NESTING: usize = 1000;
/// Bounds the same nesting once calls are inlined.
pub(super) const MAX_INLINED_NESTING: usize = 4 * MAX_NESTING;
/// Bounds the statements, operands and literal values once calls are inlined.
pub(super) const MAX_INLINED_NODES: usize = 4_000_000;
/// Bounds the functions that share a name.
pub(super) const MAX_OVERLOADS: usize = 256;
/// Bounds the warnings of each kind. Later ones are dropped.
pub(super) const MAX_REPORTS: usize = 200;
pub(super) const COMPILER_STACK_BYTES: usize = 64 << 20;

/// Where a runaway cook is stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The budget of instructions. It is spent as [`Cooked::ops`](super::Cooked::ops) counts, plus
    /// a surcharge on slow built-ins so that it also bounds the time.
    pub instructions: u64,
    /// The bytes that arrays, strings, messages and new geometry may take.
    pub memory_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            instructions: 5_000_000_000,
            memory_bytes: 2 << 30,
        }
    }
}
