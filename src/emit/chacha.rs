//! The layout of a ChaCha block, for the template that unrolls it.

/// The low and high half of each input word, as VEX expressions.
pub(super) const START: [(&str, &str); 16] = [
    ("0x7865", "0x6170"),
    ("0x646e", "0x3320"),
    ("0x2d32", "0x7962"),
    ("0x6574", "0x6b20"),
    ("seed_low", "seed_high"),
    ("0", "0"),
    ("0", "0"),
    ("0", "0"),
    ("0", "0"),
    ("0", "0"),
    ("0", "0"),
    ("0", "0"),
    ("block_low", "block_high"),
    ("0", "0"),
    ("purpose", "0"),
    ("0", "0"),
];

/// The words of each quarter round in a double round: the columns, then the diagonals.
pub(super) const QUARTERS: [[usize; 4]; 8] = [
    [0, 4, 8, 12],
    [1, 5, 9, 13],
    [2, 6, 10, 14],
    [3, 7, 11, 15],
    [0, 5, 10, 15],
    [1, 6, 11, 12],
    [2, 7, 8, 13],
    [3, 4, 9, 14],
];
