//! The `[tiles]` table: each entry checked, and then turned every way that it may be.

use super::draft::{self, Origin};
use super::error::{Checked, problem, quote};
use super::file::{File, Named, Rotate, TileTable, chosen, is_on};
use super::socket::{CLOSED, Socket};
use super::value::{At, OneOrMore, TextOrTable, Whole};
use super::{color, pose};
use crate::diagnostic::Diagnostic;
use crate::model::{Collapse, Count, Layers, Output, Pixels, Pose, Poses, Side, Tile, TileOption};

/// The most pixels along the edge of a tile.
const MAX_PIXELS: usize = 64;
/// What the orientations of a tile share out. Every usual count of them divides it.
const WHOLE_SHARE: u32 = 24;

/// One line or table of `[tiles]`.
pub struct Entry<'a> {
    pub name: &'a At<String>,
    pub keys: TileTable,
}

/// A tile as it is drawn, before any turn.
pub struct Drawn<'a> {
    pub name: &'a At<String>,
    /// By side.
    pub sockets: Vec<At<Socket>>,
    pub pixels: Option<Pixels>,
    pub poses: Poses,
}

/// The entries in the order of their names, each in its long form.
pub fn entries(tiles: &At<Named<TextOrTable<TileTable>>>) -> Checked<Vec<Entry<'_>>> {
    if tiles.is_empty() {
        let help = "add one, such as `bend = \"pipe pipe - -\"`";
        return Err(problem(&tiles.span, "there are no tiles", help));
    }
    let entries = tiles.iter().enumerate().map(|(index, (name, tile))| {
        draft::check_option_count(index + 1, &name.span)?;
        let keys = match &tile.value {
            TextOrTable::Table(keys) => keys.clone(),
            TextOrTable::Text(sockets) => TileTable {
                sockets: Some(tile.holding(sockets.clone())),
                ..TileTable::default()
            },
        };
        Ok(Entry { name, keys })
    });
    entries.collect()
}

/// The sides of every tile: six if the size or any tile says so.
pub fn sides(file: &File, entries: &[Entry<'_>]) -> &'static [Side] {
    let mut sockets = entries
        .iter()
        .filter_map(|entry| entry.keys.sockets.as_ref());
    let layered = (file.size.as_ref()).is_some_and(|size| size.as_slice().len() == 3)
        || sockets.any(|sockets| sockets.split_whitespace().count() == 6);
    &Side::ALL[..if layered { 6 } else { 4 }]
}

impl<'a> Entry<'a> {
    /// All of the entry that no turn changes. It is tile number `index`.
    pub fn tile(&self, index: usize) -> Checked<(Tile, Origin)> {
        let keys = &self.keys;
        let (mut tile, mut origin) = draft::tile(self.name, &self.name.span, index)?;
        tile.empty = is_on(&keys.empty);
        tile.spin = is_on(&keys.spin);
        if let Some(given) = &keys.color {
            origin.color = color::read(given)?;
        }
        if let Some(weight) = &keys.weight {
            origin.weight = draft::weight(weight.value, &weight.span)?;
        }
        Ok((tile, origin))
    }

    /// Adds the rules of the entry, which is tile number `tile`.
    pub fn add_rules(&self, tile: u16, collapse: &mut Collapse) -> Checked {
        if let Some(layers) = &self.keys.layers {
            let range = range(layers)?;
            collapse.layers.push(Layers { tile, range });
        }
        if let Some(count) = &self.keys.count {
            let [min, max] = range(count)?.map(i32::unsigned_abs);
            collapse.counts.push(Count { tile, min, max });
        }
        Ok(())
    }

    /// All of the entry that turns.
    pub fn drawn(&self, sides: &[Side], source: &str) -> Checked<Drawn<'a>> {
        let pixels = self.keys.pixels.as_ref().map(read_pixels).transpose()?;
        let sockets = match (
            &self.keys.sockets,
            self.keys.pixels.as_ref().zip(pixels.as_ref()),
        ) {
            (Some(text), _) => read_sockets(text, sides, source)?,
            (None, Some((rows, pixels))) if sides.len() == 4 => (sides.iter())
                .map(|&side| rows.holding(edge_socket(pixels, side)))
                .collect(),
            _ => {
                let message = format!("{} has no sockets", quote(self.name));
                return Err(problem(
                    &self.name.span,
                    message,
                    "give it `sockets`, or `pixels` in a 2D set",
                ));
            }
        };
        Ok(Drawn {
            name: self.name,
            sockets,
            pixels,
            poses: self.poses()?,
        })
    }

    fn poses(&self) -> Checked<Poses> {
        let mirrored = if is_on(&self.keys.mirror) {
            None
        } else {
            Some(false)
        };
        let Some(rotate) = &self.keys.rotate else {
            return Ok(Poses::matching(None, mirrored));
        };
        let help = "list some of 0, 90, 180 and 270, or write `true` or `false`";
        match &rotate.value {
            Rotate::Freely(turns) => Ok(Poses::matching((!turns).then_some(0), mirrored)),
            Rotate::Degrees(angles) if angles.is_empty() => Err(problem(
                &rotate.span,
                "this leaves the tile no way to stand",
                help,
            )),
            Rotate::Degrees(angles) => angles.iter().try_fold(Poses(0), |poses, angle| {
                if angle.0 % 90 != 0 {
                    return Err(problem(
                        &rotate.span,
                        format!("tiles turn in steps of 90 degrees, so not by {}", angle.0),
                        help,
                    ));
                }
                let turn = (angle.0 / 90).rem_euclid(4) as u8;
                Ok(Poses(poses.0 | Poses::matching(Some(turn), mirrored).0))
            }),
        }
    }
}

/// An option with its pixels, and its sockets by side.
pub type Orientation = (TileOption, Option<Pixels>, Vec<Socket>);

impl Drawn<'_> {
    /// Its distinct orientations as tile number `tile`.
    pub fn orientations(&self, tile: usize) -> Vec<Orientation> {
        let outcomes = pose::distinct(self.poses, |pose| self.posed(pose));
        let share = WHOLE_SHARE / outcomes.len() as u32;
        let orientations = outcomes.into_iter().map(|((sockets, pixels), poses)| {
            let option = TileOption {
                sockets: sockets.iter().map(Socket::to_string).collect(),
                ..draft::option(tile, poses, share)
            };
            (option, pixels, sockets)
        });
        orientations.collect()
    }

    fn posed(&self, pose: Pose) -> (Vec<Socket>, Option<Pixels>) {
        let mut sockets = vec![Socket::default(); self.sockets.len()];
        for (socket, side) in self.sockets.iter().zip(Side::ALL) {
            sockets[pose::move_side(pose, side).index()] = socket.posed(pose);
        }
        let pixels = self
            .pixels
            .as_ref()
            .map(|&Pixels { size, ref set }| Pixels {
                size,
                set: pose::move_square(pose, size, set),
            });
        (sockets, pixels)
    }
}

/// With `output = "pixels"`, sees to it that every tile has pixels, all of one size.
pub fn complete_pixels(file: &File, entries: &[Entry<'_>], drawn: &mut [Drawn<'_>]) -> Checked {
    if chosen(&file.output) != Output::Pixels {
        return Ok(());
    }
    let size = (drawn.iter()).find_map(|tile| Some(tile.pixels.as_ref()?.size));
    for (tile, entry) in drawn.iter_mut().zip(entries) {
        let fault = match (&tile.pixels, size) {
            (Some(own), Some(size)) if own.size == size => continue,
            (Some(own), Some(size)) => {
                format!("is {} pixels wide, and others are {size}", own.size)
            }
            (None, Some(size)) if is_on(&entry.keys.empty) => {
                let set = vec![false; size * size];
                tile.pixels = Some(Pixels { size, set });
                continue;
            }
            _ => "has no pixels".into(),
        };
        let help =
            "with `output = \"pixels\"`, all tiles but `empty` ones need `pixels` of one size";
        return Err(problem(
            &tile.name.span,
            format!("{} {fault}", quote(tile.name)),
            help,
        ));
    }
    Ok(())
}

/// One number or `[low, high]`, as both ends. Ends of unlike sign count from opposite ends.
pub fn range<const MIN: i32, const MAX: i32>(
    key: &At<OneOrMore<Whole<MIN, MAX>>>,
) -> Checked<[i32; 2]> {
    match *key.as_slice() {
        [Whole(only)] => Ok([only, only]),
        [Whole(low), Whole(high)] if low <= high || (low < 0) != (high < 0) => Ok([low, high]),
        [Whole(low), Whole(high)] => {
            let help = format!("write `[{high}, {low}]`");
            Err(problem(&key.span, "this range runs backwards", help))
        }
        _ => Err(Diagnostic::error(
            "expected one number or `[lowest, highest]`",
            key.span.clone(),
        )),
    }
}

fn read_sockets(text: &At<String>, sides: &[Side], source: &str) -> Checked<Vec<At<Socket>>> {
    let count = text.split_whitespace().count();
    if count != 1 && count != sides.len() {
        let help = match sides.len() {
            4 => "list north, east, south and west, then up and down in 3D, or one word for all",
            _ => "the set is 3D: list north, east, south, west, up and down, or one word for all",
        };
        let message = format!("expected {} sockets, not {count}", sides.len());
        return Err(problem(&text.span, message, help));
    }
    let sockets = text
        .split_whitespace()
        .cycle()
        .zip(sides)
        .map(|(word, &side)| {
            let span = text.locate(word, source);
            let value = Socket::parse(word, &span, side)?;
            Ok(At { value, span })
        });
    sockets.collect()
}

fn read_pixels(rows: &At<Vec<At<String>>>) -> Checked<Pixels> {
    let size = rows.len();
    if !(1..=MAX_PIXELS).contains(&size) {
        let message = format!("a tile has from 1 to {MAX_PIXELS} rows of pixels");
        return Err(Diagnostic::error(message, rows.span.clone()));
    }
    let mut set = Vec::with_capacity(size * size);
    for row in rows.iter() {
        let pixels = row.trim();
        if let Some(stray) = pixels.matches(|pixel| pixel != '#' && pixel != '.').next() {
            let message = format!("{} is not a pixel", quote(stray));
            return Err(problem(&row.span, message, "`#` is set and `.` is clear"));
        }
        if pixels.len() != size {
            let message = format!("expected {size} pixels in this row, not {}", pixels.len());
            return Err(problem(
                &row.span,
                message,
                "a tile is as wide as it has rows",
            ));
        }
        set.extend(pixels.bytes().map(|pixel| pixel == b'#'));
    }
    Ok(Pixels { size, set })
}

/// An edge of even length has two middle pixels, and either opens it.
fn edge_socket(pixels: &Pixels, side: Side) -> Socket {
    let size = pixels.size;
    let turn = side.index() as u8;
    let facing_north = pose::move_square(Pose::from_index(turn), size, &pixels.set);
    let is_open = facing_north[(size - 1) / 2] || facing_north[size / 2];
    Socket::plain(if is_open { "open" } else { CLOSED })
}
