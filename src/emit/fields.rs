//! The layout of the record that the wrangle keeps for each set of tiles.

use super::wrangle::Features;

/// A wrangle keeps this many tiles in an int, so that no sum or shift nears the sign bit.
pub(super) const WORD_BITS: usize = 30;

pub(super) struct Field {
    pub(super) name: &'static str,
    pub(super) offset: usize,
    pub(super) about: &'static str,
}

/// The fields that follow the `words` words of the mask. A wrangle has only those that it uses.
pub(super) fn fields(has: &Features, words: usize, sides: usize, tallies: usize) -> Vec<Field> {
    let [entropy, network, wide] = [has.entropy, has.network, has.wide_masks].map(usize::from);
    let wanted = [
        (
            "BANS",
            sides * words,
            "for each side, the mask of the tiles that cannot stand there",
        ),
        ("NEXT", 1, "the next record in its hash bucket"),
        ("COUNT", 1, "how many tiles it has"),
        ("WEIGHT", 1, "the sum of their weights"),
        (
            "FACES",
            sides * wide,
            "for each side of a single tile, its face",
        ),
        ("COARSE", entropy, "the sum of their coarse weights"),
        (
            "LOGS",
            entropy,
            "the sum of each coarse weight times its logarithm",
        ),
        ("ENTROPY", entropy, "in 64ths of a bit"),
        ("OPEN", network, "the sides that any of them opens"),
        ("MAY", tallies, "for each tally, whether any of them counts"),
        ("SURE", tallies, "for each tally, whether all of them count"),
        ("OPTIONS", 1, "the tiles, in order"),
    ];
    let mut end = words;
    let place = |(name, length, about)| {
        end += length;
        (length > 0).then_some(Field {
            name,
            offset: end - length,
            about,
        })
    };
    wanted.into_iter().filter_map(place).collect()
}
