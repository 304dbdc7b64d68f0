//! The rules that follow from sockets: allowed pairs, open sides, borders and `never`.

use rustc_hash::FxHashMap;

use super::draft::{self, Draft};
use super::error::{Checked, problem};
use super::file::File;
use super::partners;
use super::socket::{CLOSED, Socket};
use super::tiles::{self, Entry};
use super::value::{At, Either};
use crate::model::{Adjacency, Border, Rules, Side, TileMask};

/// The oriented tiles of `entries`, and which of them fit.
pub fn draft(file: &File, entries: &[Entry<'_>], source: &str) -> Checked<Draft> {
    let sides = tiles::sides(file, entries);
    let kinds = entries
        .iter()
        .enumerate()
        .map(|(index, entry)| entry.kind(index));
    let kinds = kinds.collect::<Checked<Vec<_>>>()?;
    let drawn = entries.iter().map(|entry| entry.drawn(sides, source));
    let mut drawn = drawn.collect::<Checked<Vec<_>>>()?;
    tiles::complete_pixels(file, entries, &mut drawn)?;

    let mut oriented = Vec::new();
    for (kind, tile) in drawn.iter().enumerate() {
        oriented.extend(tile.orientations(kind));
        draft::check_tile_count(oriented.len(), &tile.name.span)?;
    }
    let (mut tiles, sockets): (Vec<_>, Vec<_>) = oriented.into_iter().unzip();
    let wiring = Wiring::new(&sockets, read_border(file, sides)?);
    let network = file
        .connect
        .as_ref()
        .map(|name| read_connect(name, sides))
        .transpose()?;
    partners::check(&drawn, &wiring, network.as_ref())?;

    let carriers = (network.as_ref()).map(|socket| [socket.name.clone(), socket.mate().name]);
    for (tile, sockets) in tiles.iter_mut().zip(&sockets) {
        for (side, socket) in sockets.iter().enumerate() {
            let is_open = match &carriers {
                Some(names) => names.contains(&socket.name),
                None => socket.name != CLOSED,
            };
            tile.open |= u8::from(is_open) << side;
        }
    }
    let mut draft = Draft::new(kinds, tiles, Adjacency::new(0, sides.len()));
    let rules = &mut draft.rules;
    rules.connect = network.map(|socket| socket.value.name);
    rules.colored = entries.iter().any(|entry| entry.keys.color.is_some());
    rules.never = read_never(file, rules)?;
    rules.adjacency = wiring.adjacency(&sockets, rules);
    for &side in sides {
        rules.border[side.index()] = wiring.outside[side.index()].as_ref().map(|socket| Border {
            socket: socket.to_string(),
            tiles: wiring.meeting(socket, side).clone(),
        });
    }
    Ok(draft)
}

/// The oriented tiles by the sockets that they show.
pub struct Wiring {
    /// By side, the tiles that have each socket there.
    holders: Vec<FxHashMap<Socket, TileMask>>,
    nobody: TileMask,
    /// By side, the socket of the border.
    pub outside: Vec<Option<At<Socket>>>,
}

impl Wiring {
    fn new(sockets: &[Vec<Socket>], outside: Vec<Option<At<Socket>>>) -> Self {
        let nobody = TileMask::with_capacity(sockets.len());
        let mut holders = vec![FxHashMap::default(); outside.len()];
        for (tile, sockets) in sockets.iter().enumerate() {
            for (holders, socket) in holders.iter_mut().zip(sockets) {
                let tiles = holders.entry(socket.clone());
                tiles.or_insert_with(|| nobody.clone()).insert(tile);
            }
        }
        Self {
            holders,
            nobody,
            outside,
        }
    }

    /// The tiles whose `side` meets `socket`.
    pub fn meeting(&self, socket: &Socket, side: Side) -> &TileMask {
        (self.holders[side.index()].get(&socket.mate())).unwrap_or(&self.nobody)
    }

    /// Whether any tile or the border meets `socket` where it faces `side`.
    pub fn has_partner(&self, socket: &Socket, side: Side) -> bool {
        let mate = socket.mate();
        self.holders[side.opposite().index()].contains_key(&mate)
            || self.outside[side.index()].as_deref() == Some(&mate)
    }

    /// Every socket that a tile shows on `side`.
    pub fn shown(&self, side: Side) -> impl Iterator<Item = &Socket> {
        self.holders[side.index()].keys()
    }

    fn adjacency(&self, sockets: &[Vec<Socket>], rules: &Rules) -> Adjacency {
        let tiles_of = |kind: u16| {
            let end = |kind: u16| rules.tiles.partition_point(|tile| tile.kind < kind);
            end(kind)..end(kind + 1)
        };
        let mut shunned = vec![self.nobody.clone(); rules.kinds.len()];
        for &[first, second] in &rules.never {
            shunned[usize::from(first)].insert_range(tiles_of(second));
            shunned[usize::from(second)].insert_range(tiles_of(first));
        }
        let rows = rules.sides().iter().map(|side| {
            let row = rules.tiles.iter().zip(sockets).map(|(tile, sockets)| {
                let mut fitting = self
                    .meeting(&sockets[side.index()], side.opposite())
                    .clone();
                fitting.difference_with(&shunned[usize::from(tile.kind)]);
                fitting
            });
            row.collect()
        });
        Adjacency::from_rows(rows.collect())
    }
}

fn read_border(file: &File, sides: &[Side]) -> Checked<Vec<Option<At<Socket>>>> {
    let Some(border) = &file.border else {
        return Ok(vec![None; sides.len()]);
    };
    let words = match &border.value {
        Either::Short(word) => vec![Some(border.holding(word.clone())); sides.len()],
        Either::Long(table) => {
            let around = [&table.north, &table.east, &table.south, &table.west];
            let around = around.map(|own| own.clone().or_else(|| table.sides.clone()));
            [&around[..], &[table.up.clone(), table.down.clone()]].concat()
        }
    };
    if let Some(extra) = words[sides.len()..].iter().flatten().next() {
        let message = "a 2D set has no up or down";
        return Err(problem(
            &extra.span,
            message,
            "give the tiles six sockets to make it 3D",
        ));
    }
    (words.iter().zip(sides))
        .map(|(word, &side)| {
            word.as_ref()
                .map(|word| read_socket(word, side))
                .transpose()
        })
        .collect()
}

/// The network can run sideways or upwards, so its socket can be written as either.
fn read_connect(name: &At<String>, sides: &[Side]) -> Checked<At<Socket>> {
    read_socket(name, Side::North).or_else(|error| match sides.get(Side::Up.index()) {
        Some(&up) => read_socket(name, up),
        None => Err(error),
    })
}

fn read_socket(word: &At<String>, side: Side) -> Checked<At<Socket>> {
    Ok(word.holding(Socket::parse(word.trim(), &word.span, side)?))
}

fn read_never(file: &File, rules: &Rules) -> Checked<Vec<[u16; 2]>> {
    let mut pairs = Vec::new();
    for pair in file.never.as_deref().into_iter().flatten() {
        let [first, second] = pair.as_slice() else {
            let help = "write `never = [[\"a\", \"b\"], [\"a\", \"c\"]]`";
            return Err(problem(&pair.span, "expected a pair of tiles", help));
        };
        let (first, second) = (
            draft::find_kind(rules, first)?,
            draft::find_kind(rules, second)?,
        );
        pairs.push([first.min(second), first.max(second)]);
    }
    pairs.sort_unstable();
    pairs.dedup();
    Ok(pairs)
}
