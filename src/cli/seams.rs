//! What the commands say about seams.

use super::print;
use crate::model::Model;
use crate::text;
use crate::verify::{Seams, check_seams};

/// How many faults a warning lists.
const MOST_WARNINGS: usize = 8;
const UNREACHED: &str = "no mesh reaches a side of its cell, so check `cell` and `pivot`";

/// Warns of each socket that its mesh belies.
pub(super) fn warn(model: &Model) {
    match check_seams(model) {
        Some(Seams { sides: 0, .. }) => print::warning(UNREACHED),
        Some(Seams { faults, .. }) => {
            let shown = text::and_more(faults.iter().take(MOST_WARNINGS), faults.len());
            shown.into_iter().for_each(print::warning);
        }
        None => {}
    }
}

/// The lines of `verify`.
pub(super) fn report(seams: &Seams) -> Vec<String> {
    let heading = match (seams.sides, seams.faults.len()) {
        (0, _) => format!("The seams were not checked: {UNREACHED}."),
        (sides, 0) => format!("No socket disagrees with the meshes, on {sides} sides."),
        (sides, wrong) => {
            format!("The meshes will not meet, as the socket is wrong on {wrong} of {sides} sides:")
        }
    };
    let faults = seams.faults.iter().map(|fault| format!("  {fault}"));
    [heading].into_iter().chain(faults).collect()
}
