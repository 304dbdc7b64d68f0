//! The numbers of the replay rules, which the solver and the wrangle share. See `docs/replay.md`.

use super::collapse::Ties;
use super::problem::Model;

/// The version of the replay rules. A seed gives the same layout in every release that has it.
pub const REPLAY_VERSION: u32 = 2;

/// Ranks come from the generator `state = state * RANK_FACTOR % RANK_MODULUS`.
pub const RANK_FACTOR: u32 = 48_271;
/// A prime.
pub const RANK_MODULUS: u32 = i32::MAX as u32;

/// The argument of `random()` for the first draw of seed 0.
pub const HOUDINI_START: u32 = 2016;
/// How far that moves for each seed.
pub const HOUDINI_STRIDE: u32 = 7717;

/// The radius of the first box that is cleared round a cell.
pub const FIRST_RADIUS: usize = 6;
/// The radius grows by one after this many repairs at one cell.
pub const REPAIRS_PER_STEP: usize = 8;
/// A repair must free one in this many of the decided cells that it clears.
pub const LEAST_FREED: usize = 16;
/// The work for each cell that repairs may spend without progress. It doubles each time they stall.
pub const FIRST_STALL: usize = 16;
/// Cycles that insist on evenly spread counts and a large network. Later ones take any valid layout.
pub const STRICT_CYCLES: u32 = 12;
/// No cycle is strict once repairs have stalled this often.
pub const STRICT_STALLS: u32 = 2;

/// The most work in one solve, so that its count fits a VEX integer.
pub const WORK_LIMIT: usize = 1 << 30;
/// With no stated budget, a search may do this many times the work that its last progress took.
pub const PATIENCE: usize = 20;
/// Progress is a dead end with fewer undecided cells than any before, by one in this many cells.
pub const PROGRESS: usize = 16;
/// It must be fewer by this many more, as a small grid comes near its end by luck.
pub const LEAST_PROGRESS: usize = 256;
/// Progress is credited with at most this much work for each cell.
pub const MOST_CREDIT: usize = 32;

/// Placing a tile ends after this many failures in a row, as each can cost a pass over the grid.
pub const MAX_MISSES: u32 = 32;
/// How far below its maximum the count of a plentiful tile can be drawn.
pub const COUNT_SPREAD: u32 = 12;
/// With `ties = "first"`, shapes are built from the cycle after this many divided by the cells.
pub const SINGLE_COPY_CELLS: u32 = 1024;
/// With a wide count, a tile with over one part in this many of all weight needs a finer estimate.
pub const HEAVY_SHARE: u32 = 8;

/// In a strict cycle, a whole network has this many cells for each that could still have joined it.
pub const NETWORK_FILL: u32 = 4;

/// How many options a placement of the scatter method draws before it leaves the cell as it is.
pub const SCATTER_TRIES: u32 = 501;

impl Model {
    /// After this many cycles, the rules' preferences may be what stands in the way.
    pub(crate) fn guided_cycles(&self) -> u32 {
        match self.rules.collapse().ties {
            Ties::Random => 24,
            Ties::First => 256,
        }
    }

    /// The work that a small grid may always do: some tens of millions of instructions.
    pub(crate) fn least_patience(&self) -> usize {
        let rules = &self.rules;
        8_000_000 / (rules.shape.sides() * (rules.options.len() + 10))
    }
}
