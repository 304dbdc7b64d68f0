//! Which options meet, by the sockets that they show.

use rustc_hash::{FxHashMap, FxHashSet};

use super::meets::Pair;
use super::socket::Socket;
use super::value::At;
use crate::model::{Adjacency, OptionMask, Poses, Rules, Side};

/// The options by the sockets that they show.
pub struct Wiring {
    /// By side, the options that have each socket there.
    holders: Vec<FxHashMap<Socket, OptionMask>>,
    nobody: OptionMask,
    /// What each socket meets besides its mate.
    further: FxHashMap<Socket, FxHashSet<Socket>>,
    /// By side, the socket of the border.
    pub outside: Vec<Option<At<Socket>>>,
}

impl Wiring {
    pub fn new(sockets: &[Vec<Socket>], outside: Vec<Option<At<Socket>>>, meets: &[Pair]) -> Self {
        let nobody = OptionMask::with_capacity(sockets.len());
        let mut holders = vec![FxHashMap::default(); outside.len()];
        for (option, sockets) in sockets.iter().enumerate() {
            for (holders, socket) in holders.iter_mut().zip(sockets) {
                let options = holders.entry(socket.clone());
                options.or_insert_with(|| nobody.clone()).insert(option);
            }
        }
        // Two sides that fit still do when they are turned or mirrored together.
        let mut further: FxHashMap<_, FxHashSet<_>> = FxHashMap::default();
        for [first, second] in meets {
            for pose in Poses::ANY.iter() {
                for (one, other) in [(first, second), (second, first)] {
                    further
                        .entry(one.posed(pose))
                        .or_default()
                        .insert(other.posed(pose));
                }
            }
        }
        Self {
            holders,
            further,
            nobody,
            outside,
        }
    }

    /// The options whose `side` meets `socket`.
    pub fn meeting(&self, socket: &Socket, side: Side) -> OptionMask {
        let holders =
            (self.partners(socket)).filter_map(|partner| self.holders[side.index()].get(&partner));
        holders.fold(self.nobody.clone(), |all, options| &all | options)
    }

    fn partners(&self, socket: &Socket) -> impl Iterator<Item = Socket> {
        let further = self.further.get(socket).into_iter().flatten();
        further.cloned().chain([socket.mate()])
    }

    /// Whether any tile or the border meets `socket` where it faces `side`.
    pub fn has_partner(&self, socket: &Socket, side: Side) -> bool {
        self.partners(socket).any(|partner| {
            self.holders[side.opposite().index()].contains_key(&partner)
                || self.outside[side.index()].as_deref() == Some(&partner)
        })
    }

    /// Every socket that a tile shows on `side`.
    pub fn shown(&self, side: Side) -> impl Iterator<Item = &Socket> {
        self.holders[side.index()].keys()
    }

    pub fn adjacency(
        &self,
        sockets: &[Vec<Socket>],
        rules: &Rules,
        never: &[[u16; 2]],
    ) -> Adjacency {
        let tiles_of = |tile: u16| {
            let end = |tile: u16| rules.options.partition_point(|option| option.tile < tile);
            end(tile)..end(tile + 1)
        };
        let mut shunned = vec![self.nobody.clone(); rules.tiles.len()];
        for &[first, second] in never {
            shunned[usize::from(first)].insert_range(tiles_of(second));
            shunned[usize::from(second)].insert_range(tiles_of(first));
        }
        let rows = rules.sides().iter().map(|side| {
            let row = rules.options.iter().zip(sockets).map(|(option, sockets)| {
                let mut fitting = self.meeting(&sockets[side.index()], side.opposite());
                fitting.difference_with(&shunned[usize::from(option.tile)]);
                fitting
            });
            (*side, row.collect())
        });
        Adjacency::new(rules.shape.sides(), rows)
    }
}
