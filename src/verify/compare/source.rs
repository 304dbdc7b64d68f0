//! How closely geometry must match.

use crate::geo::FileFormat;
use crate::scene::Tolerance;

/// Where the geometry came from, which says how closely it must match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::verify) enum Source {
    /// Straight from the VEX machine. `recorded` says whether the `wfc_` attributes must be there.
    Machine { recorded: bool },
    /// From a file, perhaps by way of other nodes.
    Export(FileFormat),
}

impl Source {
    pub(super) fn is_machine(self) -> bool {
        matches!(self, Self::Machine { .. })
    }

    pub(in crate::verify) fn tolerance(self) -> Tolerance {
        let (absolute, relative) = if self.is_machine() {
            (1e-4, 1e-6)
        } else {
            (1.5e-3, 1e-5)
        };
        Tolerance { absolute, relative }
    }
}
