//! Makes up sockets for a set that lists only its allowed pairs, so that it can be drawn.

use crate::model::{OptionId, Pose, Rules, Side};

/// A name for each side of each option. Sides that can meet, even through others, share a name.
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
    let mut name = |option, side| groups.find(own_slot(option, side)).to_string();
    (0..rules.options.len())
        .map(|option| sides.iter().map(|&side| name(option, side)).collect())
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
