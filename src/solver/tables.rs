//! What a set of options allows beside it.

use super::mask::Mask;
use crate::model::{Adjacency, OptionId, Side};

/// Above this many options a table for each byte would outgrow the processor's caches.
const BYTE_TABLE_TILES: usize = 1024;

/// Finds, for each side, the options that fit at least one of a cell's options.
pub(super) struct Supports<M, const SIDES: usize> {
    /// For each byte of a mask and each value of that byte.
    by_byte: Vec<[[M; SIDES]; 256]>,
    /// For the largest sets: by side, the face of each option.
    face_of: [Vec<u16>; SIDES],
    /// For the largest sets: by side and face, the options that have it and the options that fit it.
    faces: [Vec<[M; 2]>; SIDES],
}

impl<M: Mask, const SIDES: usize> Supports<M, SIDES> {
    pub(super) fn new(adjacency: &Adjacency, options: usize) -> Self {
        let mut supports = Self {
            by_byte: Vec::new(),
            face_of: std::array::from_fn(|_| Vec::new()),
            faces: std::array::from_fn(|_| Vec::new()),
        };
        if M::BITS <= BYTE_TABLE_TILES {
            supports.by_byte = (0..options.max(16))
                .step_by(8)
                .map(|first| byte_table(adjacency, first..options.min(first + 8)))
                .collect();
            return supports;
        }
        for &side in &Side::ALL[..SIDES] {
            let found = adjacency.faces(side);
            let fitting = |&option| [M::EMPTY, M::from_model(adjacency.fitting(option, side))];
            let mut faces: Vec<_> = found.first_option.iter().map(fitting).collect();
            for (option, &face) in found.of_option.iter().enumerate() {
                let members = &mut faces[usize::from(face)][0];
                *members = members.or(&M::single(option as OptionId));
            }
            supports.face_of[side.index()] = found.of_option;
            supports.faces[side.index()] = faces;
        }
        supports
    }

    #[inline(always)]
    pub(super) fn of(&self, options: &M) -> [M; SIDES] {
        if M::BITS > BYTE_TABLE_TILES {
            return std::array::from_fn(|side| self.through_faces(options, side));
        }
        let mut support = [M::EMPTY; SIDES];
        let mut add = |row: &[M; SIDES]| {
            for side in 0..SIDES {
                support[side] = support[side].or(&row[side]);
            }
        };
        if M::BITS <= 128 {
            // Adding the rows of zero bytes costs less than branching round them.
            let tables = &self.by_byte[..if M::BITS == 16 { 2 } else { self.by_byte.len() }];
            for (index, table) in tables.iter().enumerate().take(M::BITS / 8) {
                add(&table[usize::from(options.byte(index))]);
            }
        } else {
            for index in 0..M::BITS / 64 {
                let mut rest = options.word(index);
                while rest != 0 {
                    let shift = rest.trailing_zeros() & 56;
                    add(&self.by_byte[index * 8 + shift as usize / 8]
                        [usize::from((rest >> shift) as u8)]);
                    rest &= !(0xff << shift);
                }
            }
        }
        support
    }

    fn through_faces(&self, options: &M, side: usize) -> M {
        let (mut rest, mut support) = (*options, M::EMPTY);
        while let Some(option) = rest.first() {
            let face = self.face_of[side][usize::from(option)];
            let [members, fitting] = &self.faces[side][usize::from(face)];
            (rest, support) = (rest.minus(members), support.or(fitting));
        }
        support
    }
}

fn byte_table<M: Mask, const SIDES: usize>(
    adjacency: &Adjacency,
    options: std::ops::Range<usize>,
) -> [[M; SIDES]; 256] {
    let mut table = [[M::EMPTY; SIDES]; 256];
    for (bit, option) in options.enumerate() {
        for &side in &Side::ALL[..SIDES] {
            let fitting = M::from_model(adjacency.fitting(option as OptionId, side));
            for lower in 0..1 << bit {
                table[1 << bit | lower][side.index()] = table[lower][side.index()].or(&fitting);
            }
        }
    }
    table
}
