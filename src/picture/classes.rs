//! Makes up sockets for a set that lists only its allowed pairs, so that it can be drawn.

use std::collections::BTreeMap;

use super::color::Color;
use crate::model::{Pose, Rules, Side, TileId};

/// A name for each side of each tile. Sides that can meet, even through others, share a name,
/// which starts with that of the plainest tile that shows it.
pub fn inferred_sockets(rules: &Rules) -> Vec<Vec<String>> {
    let sides = &Side::ALL[..4];
    // A side of an unturned kind, so that all orientations of a kind look alike.
    let slot =
        |tile: usize, pose, side| 4 * usize::from(rules.tiles[tile].kind) + unturned(side, pose);
    let own_slot = |tile: usize, side| slot(tile, rules.tiles[tile].pose(), side);
    let mut groups = Groups((0..4 * rules.kinds.len()).collect());
    for (index, tile) in rules.tiles.iter().enumerate() {
        for &side in sides {
            for pose in tile.poses.iter() {
                groups.join(own_slot(index, side), slot(index, pose, side));
            }
            for other in rules.adjacency.fitting(index as TileId, side).ones() {
                groups.join(own_slot(index, side), own_slot(other, side.opposite()));
            }
        }
    }
    let classes: Vec<[usize; 4]> = (0..rules.tiles.len())
        .map(|tile| [0, 1, 2, 3].map(|side| groups.find(own_slot(tile, sides[side]))))
        .collect();

    let mut namesakes = BTreeMap::new();
    for (tile, sides) in classes.iter().enumerate() {
        let name = rules.kind_of(tile as TileId).name.as_str();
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

/// The side of the unturned tile that `pose` brings to `side`.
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
