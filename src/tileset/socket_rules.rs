//! The rules that follow from sockets: allowed pairs, open sides, borders and `never`.

use super::draft::{self, Draft};
use super::error::{Checked, problem};
use super::file::File;
use super::socket::{CLOSED, Socket};
use super::tiles::{self, Entry};
use super::value::{At, TextOrTable};
use super::wiring::Wiring;
use super::{meets, partners};
use crate::model::{Adjacency, Border, Network, Rules, Shape, Side};

/// The options of `entries`, and which of them fit.
pub fn draft(file: &File, entries: &[Entry<'_>], source: &str) -> Checked<Draft> {
    let sides = tiles::sides(file, entries);
    let tiles = entries
        .iter()
        .enumerate()
        .map(|(index, entry)| entry.tile(index));
    let tiles = tiles.collect::<Checked<Vec<_>>>()?;
    let drawn = entries.iter().map(|entry| entry.drawn(sides, source));
    let mut drawn = drawn.collect::<Checked<Vec<_>>>()?;
    tiles::complete_pixels(file, entries, &mut drawn)?;

    let mut oriented = Vec::new();
    for (number, tile) in drawn.iter().enumerate() {
        oriented.extend(tile.orientations(number));
        draft::check_option_count(oriented.len(), &tile.name.span)?;
    }
    let (mut options, pixels, sockets): (Vec<_>, _, Vec<_>) = oriented.into_iter().collect();
    let meets = meets::read(file, sides)?;
    let wiring = Wiring::new(&sockets, read_border(file, sides)?, &meets);
    let network = file
        .connect
        .as_ref()
        .map(|name| Socket::parse_for_any(name, sides))
        .transpose()?;
    partners::check(&drawn, &wiring, network.as_ref(), &meets)?;

    let carriers = (network.as_ref()).map(|socket| [socket.name.clone(), socket.mate().name]);
    if let Some(carriers) = &carriers {
        meets::check_network(&meets, carriers)?;
    }
    for (option, sockets) in options.iter_mut().zip(&sockets) {
        for (side, socket) in sockets.iter().enumerate() {
            let is_open = match &carriers {
                Some(names) => names.contains(&socket.name),
                None => socket.name != CLOSED,
            };
            option.open |= u8::from(is_open) << side;
        }
    }
    let shape = Shape::square(sides.len() > 4);
    let mut draft = Draft::new(shape, tiles, options, Adjacency::new::<Side>(0, []));
    let Draft {
        rules, collapse, ..
    } = &mut draft;
    collapse.network = network.map(|socket| Network {
        socket: socket.value.name,
        sides: rules.options.iter().map(|option| option.open).collect(),
    });
    rules.look.pixels = pixels;
    rules.look.drawn_sockets = (drawn.iter())
        .map(|tile| {
            tile.sockets
                .iter()
                .map(|socket| socket.to_string())
                .collect()
        })
        .collect();
    rules.look.colored = entries.iter().any(|entry| entry.keys.color.is_some());
    collapse.never = read_never(file, rules)?;
    rules.adjacency = wiring.adjacency(&sockets, rules, &collapse.never);
    for (tile, entry) in (0..).zip(entries) {
        entry.add_rules(tile, collapse)?;
    }
    for (&side, socket) in sides.iter().zip(&wiring.outside) {
        collapse
            .borders
            .extend(socket.as_ref().map(|socket| Border {
                side: side.index(),
                socket: socket.to_string(),
                options: wiring.meeting(socket, side),
            }));
    }
    Ok(draft)
}

fn read_border(file: &File, sides: &[Side]) -> Checked<Vec<Option<At<Socket>>>> {
    let Some(border) = &file.border else {
        return Ok(vec![None; sides.len()]);
    };
    let words = match &border.value {
        TextOrTable::Text(word) => vec![Some(border.holding(word.clone())); sides.len()],
        TextOrTable::Table(table) => {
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
            draft::find_tile(rules, first)?,
            draft::find_tile(rules, second)?,
        );
        pairs.push([first.min(second), first.max(second)]);
    }
    pairs.sort_unstable();
    pairs.dedup();
    Ok(pairs)
}
