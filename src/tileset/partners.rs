//! Finds sockets that are slips of the pen, which would otherwise drop a tile in silence.

use std::collections::{BTreeMap, BTreeSet};

use super::error::{Checked, Span, problem, quote, unknown};
use super::meets::Pair;
use super::pose::move_side;
use super::socket::{CLOSED, Socket};
use super::tiles::Drawn;
use super::value::At;
use super::wiring::Wiring;
use crate::diagnostic::Diagnostic;
use crate::model::Side;
use crate::text;

/// A set with more socket names than this was written by a program, which makes no slips.
const MOST_TYPED_NAMES: usize = 256;

/// Checks the sockets of the tiles, of the border, of `connect` and of `meets`.
pub fn check(
    tiles: &[Drawn<'_>],
    wiring: &Wiring,
    network: Option<&At<Socket>>,
    meets: &[Pair],
) -> Checked {
    // A closed border round tiles that are never closed is impossible, but it is no slip.
    let borders = (wiring.outside.iter().flatten()).filter(|socket| socket.name != CLOSED);
    let paired = meets
        .iter()
        .flatten()
        .filter(|socket| socket.name != CLOSED);
    let in_rules: Vec<_> = borders.chain(network).chain(paired).collect();
    let on_tiles: Vec<_> = tiles.iter().flat_map(|tile| &tile.sockets).collect();
    let names: BTreeSet<&str> = on_tiles.iter().map(|socket| socket.name.as_str()).collect();
    for socket in &in_rules {
        if !names.contains(&*socket.name) && !names.contains(&*socket.mate().name) {
            return Err(unknown(&socket.span, "socket", &socket.name, names));
        }
    }
    let uses = uses(on_tiles.into_iter().chain(in_rules));
    check_case(&uses)?;
    for tile in tiles {
        for (socket, side) in tile.sockets.iter().zip(Side::ALL) {
            let mut poses = tile.poses.iter();
            if !poses.any(|pose| wiring.has_partner(&socket.posed(pose), move_side(pose, side))) {
                return Err(no_partner(tile, socket, side, wiring));
            }
        }
    }
    check_near_misses(&uses)
}

/// Where each name is written. A lopsided socket writes each of its parts.
type Uses<'a> = BTreeMap<&'a str, Vec<&'a Span>>;

fn uses<'a>(sockets: impl Iterator<Item = &'a At<Socket>>) -> Uses<'a> {
    let mut uses = Uses::new();
    for socket in sockets {
        for part in socket.name.split('|') {
            let places = uses.entry(part).or_default();
            if places.last() != Some(&&socket.span) {
                places.push(&socket.span);
            }
        }
    }
    uses
}

/// Single letters are left alone: `a` beside `A` is a common way to name sockets.
fn check_case(uses: &Uses<'_>) -> Checked {
    let mut spellings = BTreeMap::new();
    for &name in uses.keys().filter(|name| name.chars().count() > 1) {
        if let Some(other) = spellings.insert(name.to_lowercase(), name) {
            let mut pair = [other, name];
            pair.sort_by_key(|name| uses[name].len());
            let [rare, usual] = pair.map(quote);
            let message =
                format!("the sockets {rare} and {usual} differ only in case, and do not meet");
            return Err(problem(
                uses[pair[0]][0],
                message,
                format!("did you mean {usual}?"),
            ));
        }
    }
    Ok(())
}

/// A misspelt socket still has a partner if its tile turns: itself.
fn check_near_misses(uses: &Uses<'_>) -> Checked {
    if uses.len() > MOST_TYPED_NAMES {
        return Ok(());
    }
    let is_word = |name: &str| name.chars().all(char::is_alphabetic);
    let is_usual = |name: &&str| uses[name].len() > 1 && name.chars().count() > 3 && is_word(name);
    let usual: Vec<&str> = uses.keys().copied().filter(is_usual).collect();
    for (name, places) in uses {
        if let [place] = places[..]
            && is_word(name)
            && let Some(meant) = usual
                .iter()
                .find(|usual| strsim::osa_distance(name, usual) == 1)
        {
            return Err(problem(
                place,
                format!("the socket {} has no partner but itself", quote(name)),
                format!(
                    "did you mean {}? If not, give it a name less like that",
                    quote(meant)
                ),
            ));
        }
    }
    Ok(())
}

fn no_partner(tile: &Drawn<'_>, socket: &At<Socket>, side: Side, wiring: &Wiring) -> Diagnostic {
    let written = socket.to_string();
    let facing = tile
        .poses
        .iter()
        .map(|pose| move_side(pose, side).opposite());
    let would_fit: BTreeSet<String> = facing
        .flat_map(|side| wiring.shown(side))
        .map(|other| other.mate().to_string())
        .filter(|other| *other != written)
        .collect();
    let needed = format!(
        "it needs {} facing {} on some tile, or as the border",
        quote(&socket.mate().to_string()),
        side.opposite().name()
    );
    let help = match text::meant(&written, &would_fit) {
        Some(guess) => format!("did you mean {}? As written, {needed}", quote(guess)),
        None => needed,
    };
    let (written, name) = (quote(&written), quote(tile.name));
    let message = format!(
        "the {} socket {written} of {name} has no partner",
        side.name()
    );
    problem(&socket.span, message, help)
}
