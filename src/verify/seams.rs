//! Holds the sockets of a tile set against its meshes.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use glam::Vec2;
use serde::Serialize;

use crate::kit::{Classes, Footprint, Profile};
use crate::model::{Model, Plane, Rules, Side, mate};

/// What the meshes say about the sockets.
#[derive(Debug, Serialize)]
pub struct Seams {
    /// How many sides were compared. It is 0 if no mesh reaches a side of its cell.
    pub sides: usize,
    /// The sides whose socket belongs to another shape.
    pub faults: Vec<SeamFault>,
}

/// A side that looks unlike the other sides of its socket, and like those of another socket.
#[derive(Debug, Serialize)]
pub struct SeamFault {
    /// The tile's name.
    pub tile: String,
    /// The side's name, with the tile unturned.
    pub side: &'static str,
    /// The socket that the file gives it.
    pub socket: String,
    /// The socket whose sides it looks like.
    pub looks_like: String,
    /// All the sockets of the tile, with each of its faults put right.
    pub right_sockets: String,
}

impl fmt::Display for SeamFault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            tile,
            side,
            socket,
            looks_like,
            right_sockets,
        } = self;
        write!(
            formatter,
            "the {side} side of `{tile}` has the socket `{socket}`, but its mesh looks like `{looks_like}`; its sockets would be \"{right_sockets}\""
        )
    }
}

/// Compares the four upright sides of each module. `None` if the set has no modules with sockets on the ground.
pub fn check_seams(model: &Model) -> Option<Seams> {
    let rules = &*model.rules;
    if rules.look.plane != Plane::Xz {
        return None;
    }
    let [x, _, z] = model.written.cell;
    let (mut tiles, mut profiles) = (Vec::new(), Vec::new());
    for (number, tile) in (0..).zip(&rules.tiles) {
        if let Some(mesh) = rules.look.module(number) {
            profiles.extend(Profile::around(mesh, Footprint::Square(Vec2::new(x, z))));
            tiles.push((
                &tile.name,
                rules.look.drawn_sockets.get(usize::from(number))?,
            ));
        }
    }
    if profiles.iter().all(Profile::is_empty) {
        return (!tiles.is_empty()).then_some(Seams {
            sides: 0,
            faults: Vec::new(),
        });
    }
    let classes = Classes::new(&profiles);
    let sockets = tiles.iter().flat_map(|(_, sockets)| &sockets[..4]);
    let usual = usual_shapes(
        sockets
            .enumerate()
            .map(|(side, socket)| (socket, classes.of(side))),
        &classes,
    );
    let mut faults = Vec::new();
    for (place, (tile, sockets)) in tiles.iter().enumerate() {
        let mut right = sockets.to_vec();
        for (side, socket) in sockets[..4].iter().enumerate() {
            let class = classes.of(4 * place + side);
            let owners: Vec<_> = (usual
                .iter()
                .filter(|usual| usual.1 == class)
                .map(|usual| &usual.0))
            .collect();
            let is_sound =
                |owner: &&String| *owner == socket || may_touch(rules, socket, &mate(owner));
            if !owners.is_empty() && !owners.iter().any(is_sound) {
                right[side] = owners[0].clone();
            }
        }
        let wrong = (0..4).filter(|&side| right[side] != sockets[side]);
        faults.extend(wrong.map(|side| SeamFault {
            tile: (*tile).clone(),
            side: Side::ALL[side].name(),
            socket: sockets[side].clone(),
            looks_like: right[side].clone(),
            right_sockets: right.join(" "),
        }));
    }
    Some(Seams {
        sides: profiles.len(),
        faults,
    })
}

/// Each socket with the class of shape that it stands for, the best attested first.
///
/// That is its commonest shape. But where another socket has more sides of that shape, and this one
/// has nearly as many of a shape of its own, the first is taken for a slip that was made often.
fn usual_shapes<'a>(
    sides: impl Iterator<Item = (&'a String, usize)>,
    classes: &Classes,
) -> Vec<(String, usize)> {
    let mut counts = BTreeMap::new();
    for (socket, class) in sides {
        // A side also tells what the side that meets it must look like.
        let (own, met) = ((socket.clone(), class), (mate(socket), classes.mate(class)));
        *counts.entry(own.min(met)).or_insert(0usize) += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|(_, count)| Reverse(*count));
    let mut usual: Vec<(String, usize)> = Vec::new();
    for (place, ((socket, commonest), most)) in counts.iter().enumerate() {
        if usual.iter().any(|(known, _)| known == socket) {
            continue;
        }
        let is_its_own = |((other, class), count): &&((String, usize), usize)| {
            let is_attested = count == most || (*count > 1 && 2 * count >= *most);
            other == socket && is_attested && usual.iter().all(|(_, taken)| taken != class)
        };
        let class = counts[place..]
            .iter()
            .find(is_its_own)
            .map_or(*commonest, |((_, class), _)| *class);
        usual.extend([(socket.clone(), class), (mate(socket), classes.mate(class))]);
    }
    usual
}

/// Whether any tile with `socket` may stand against one with `other`, as `meets` can allow.
fn may_touch(rules: &Rules, socket: &str, other: &str) -> bool {
    Side::ALL[..4].iter().any(|&side| {
        let mut holders = (0..)
            .zip(&rules.options)
            .filter(|(_, option)| option.sockets[side.index()] == socket);
        holders.any(|(number, _)| {
            let mut fitting = rules.adjacency.fitting(number, side).ones();
            fitting.any(|facing| rules.options[facing].sockets[side.opposite().index()] == other)
        })
    })
}
