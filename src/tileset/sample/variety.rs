//! Finds a sample whose patterns fit together in one way only, so that every result repeats it.

use crate::diagnostic::Diagnostic;
use crate::model::{Adjacency, OptionId, Side};
use crate::tileset::draft::Draft;
use crate::tileset::error::Span;

pub fn warning(draft: &Draft, span: &Span) -> Option<Diagnostic> {
    let (rules, sample) = (&draft.rules, draft.collapse.sample.as_ref()?);
    let patterns = sample.patterns.len();
    let is_free = |pattern| (0..4).any(|side| has_choice(&rules.adjacency, pattern, side));
    if (0..patterns as OptionId).any(is_free) {
        return None;
    }
    let (n, tiles) = (sample.n, rules.tiles.len());
    let message = format!(
        "a result can only repeat this sample: its patterns of {n} x {n} fit together in just one way"
    );
    let help = if tiles > MOST_DRAWN_TILES {
        format!(
            "it has {tiles} colours or names, so that no two places look alike. Reduce it to a few flat ones: \
             noise, smoothing and JPEG compression all add colours"
        )
    } else {
        "lower `n`, or draw the same shapes in several arrangements".to_owned()
    };
    Some(Diagnostic::warning(message, span.clone()).with_help(help))
}

/// A sample with more tiles than this was hardly drawn tile by tile.
const MOST_DRAWN_TILES: usize = 16;

/// Whether two patterns can stand on `side` of `pattern`. One that only overlaps it by chance does
/// not count: nothing then fills the corners beside the pair.
fn has_choice(adjacency: &Adjacency, pattern: OptionId, side: usize) -> bool {
    let [side, right, left] = [0, 1, 3].map(|turns| Side::ALL[(side + turns) % 4]);
    let closes = |neighbour: usize, flank: Side| {
        let corners = adjacency.fitting(neighbour as OptionId, flank);
        let mut flanking = adjacency.fitting(pattern, flank).ones();
        flanking.any(|other| {
            !adjacency
                .fitting(other as OptionId, side)
                .is_disjoint(corners)
        })
    };
    let neighbours = adjacency.fitting(pattern, side).ones();
    neighbours
        .filter(|&neighbour| closes(neighbour, right) && closes(neighbour, left))
        .nth(1)
        .is_some()
}
