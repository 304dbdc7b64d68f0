//! Makes up sockets for a set that lists only its allowed pairs, so that it can be drawn.

use std::collections::BTreeMap;

use super::color::Color;
use crate::model::{OptionId, Pose, Rules, Side};

/// A name for each side of each option. Sides that can meet, even through others, share a name,
/// which starts with that of the plainest option that shows it.
pub fn inferred_sockets(rules: &Rules) -> Vec<Vec<String>> {
    let sides = &Side::ALL[..4];
    // A side of an unturned tile, so that all orientations of a tile look alike.
    let slot = |option: usize, pose, side| {
        4 * usize::from(rules.options[option].tile) + unturned(side, pose)
    };
    let own_slot = |option: usize, side| slot(option, rules.options[option].pose(), side);
    let mut groups = Groups((0..4 * rules.tiles.len()).collect());
    for (index, option) in rules.options.iter().enumerate() {
        for &side in sides {
            for pose in option.poses.iter() {
                groups.join(own_slot(index, side), slot(index, pose, side));
            }
            for other in rules.adjacency.fitting(index as OptionId, side).ones() {
                groups.join(own_slot(index, side), own_slot(other, side.opposite()));
            }
        }
    }
    let classes: Vec<[usize; 4]> = (0..rules.options.len())
        .map(|option| [0, 1, 2, 3].map(|side| groups.find(own_slot(option, sides[side]))))
        .collect();

    let mut namesakes = BTreeMap::new();
    for (option, sides) in classes.iter().enumerate() {
        let name = rules.tile_of(option as OptionId).name.as_str();
        for (side, &class) in sides.iter().enumerate() {
            let everywhere = sides.iter().all(|&other| other == class);
            let runs_through = sides[(side + 2) % 4] == class;
            let rank = (
                !everywhere,
                !runs_through,
                Color::suggested_by(name).is_none(),
                name.len(),
                name,
            );
            let best = namesakes.entry(class).or_insert(rank);
            *best = rank.min(*best);
        }
    }
    let name = |class: &usize| format!("{} {class}", namesakes[class].4.replace(['|', '@'], " "));
    classes
        .iter()
        .map(|sides| sides.iter().map(name).collect())
        .collect()
}

/// The side of the unturned option that `pose` brings to `side`.
fn unturned(side: Side, pose: Pose) -> usize {
    let side = (side.index() + usize::from(pose.turn)) % 4;
    if pose.mirrored { (4 - side) % 4 } else { side }
}

/// Disjoint sets, as each member's parent.
struct Groups(Vec<usize>);

impl Groups {
    fn find(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.find(one), self.find(other));
        self.0[one.max(other)] = one.min(other);
    }
}
