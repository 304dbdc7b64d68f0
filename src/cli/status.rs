//! What a command tells the shell.

use crate::verify::Verdict;

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    /// It agrees, or the work is done.
    Done = 0,
    /// It differs, is stale or has no solution.
    No = 1,
    CouldNotTell = 2,
}

impl Status {
    pub(super) fn done_if(is_done: bool) -> Self {
        if is_done { Self::Done } else { Self::No }
    }
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Agrees => Self::Done,
            Verdict::Differs => Self::No,
            Verdict::Unknown => Self::CouldNotTell,
        }
    }
}
