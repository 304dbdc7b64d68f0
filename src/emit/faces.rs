//! The allowed pairs of a large set, as the few distinct faces of its options.

use crate::model::{Faces, Rules, Side};

/// The faces of every side, numbered for the wrangle.
#[derive(Default)]
pub(super) struct FaceTable {
    /// The number of each face, by side.
    numbers: Vec<Vec<u32>>,
    by_side: Vec<Faces>,
    /// Pairs of faces that fit, unless each face fits just the opposite one of the same number.
    pub(super) pairs: Option<Vec<u32>>,
    /// How many numbers there are: on each side without pairs, and in all with them.
    pub(super) count: u32,
}

impl FaceTable {
    pub(super) fn new(rules: &Rules) -> Self {
        let by_side: Vec<_> = rules
            .sides()
            .iter()
            .map(|&side| rules.adjacency.faces(side))
            .collect();
        let partners = |&side: &Side| -> Vec<Vec<usize>> {
            let others = &by_side[side.opposite().index()].first_option;
            let of_face = |&option| {
                (0..others.len())
                    .filter(|&other| rules.adjacency.fits(option, side, others[other]))
                    .collect()
            };
            by_side[side.index()]
                .first_option
                .iter()
                .map(of_face)
                .collect()
        };
        let partners: Vec<_> = rules.sides().iter().map(partners).collect();
        let mut table = Self {
            numbers: vec![Vec::new(); by_side.len()],
            by_side,
            pairs: None,
            count: 0,
        };
        if partners.iter().flatten().all(|fitting| fitting.len() <= 1) {
            table.number_in_couples(rules.sides(), &partners);
        } else {
            table.number_in_turn(rules.sides(), &partners);
        }
        table
    }

    pub(super) fn face(&self, option: usize, side: Side) -> u32 {
        self.numbers[side.index()][usize::from(self.by_side[side.index()].of_option[option])]
    }

    fn number_in_couples(&mut self, sides: &[Side], partners: &[Vec<Vec<usize>>]) {
        for side in sides.iter().filter(|side| side.step() > 0) {
            // A side has at most one face that nothing fits. It gets a number that the other lacks.
            let own = partners[side.index()].len() as u32;
            let couple = |fitting: &Vec<usize>| fitting.first().map_or(own, |&face| face as u32);
            let opposite: Vec<_> = partners[side.opposite().index()]
                .iter()
                .map(couple)
                .collect();
            self.count = self.count.max(own + u32::from(opposite.contains(&own)));
            self.numbers[side.index()] = (0..own).collect();
            self.numbers[side.opposite().index()] = opposite;
        }
    }

    fn number_in_turn(&mut self, sides: &[Side], partners: &[Vec<Vec<usize>>]) {
        for (numbers, faces) in self.numbers.iter_mut().zip(partners) {
            numbers.extend((self.count..).take(faces.len()));
            self.count += faces.len() as u32;
        }
        let mut pairs = Vec::new();
        for side in sides {
            let others = &self.numbers[side.opposite().index()];
            for (&face, fitting) in self.numbers[side.index()]
                .iter()
                .zip(&partners[side.index()])
            {
                if fitting.is_empty() {
                    // Its partner is a face that no option has, which every cell has lost.
                    pairs.extend([face, self.count]);
                    self.count += 1;
                } else if side.step() > 0 {
                    pairs.extend(fitting.iter().flat_map(|&other| [face, others[other]]));
                }
            }
        }
        self.pairs = Some(pairs);
    }
}
