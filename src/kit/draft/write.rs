//! The text of a tile set for a surveyed kit of square cells.

use std::collections::{BTreeMap, BTreeSet};

use super::sides::CLOSED;
use super::survey::{Survey, SurveyedPiece};
use crate::model::{Side, identifier, mate};
use crate::text::{self, printable};

/// How many pieces the comment on a socket names.
const EXAMPLES: usize = 3;

/// The choices that the shapes of a kit leave open.
#[derive(Clone, Copy)]
pub struct Style {
    /// Cells along the grid.
    pub side: u32,
    /// Whether every tile may be mirrored, so that each can stand beside its own image.
    pub mirrors_all: bool,
}

impl Survey {
    /// The tile set, which finds the kit at `path`.
    pub fn tile_set(&self, path: &str, style: Style) -> String {
        let pattern = self.usual_source();
        let sections = [
            self.settings(&format!("{path}{pattern}"), style),
            self.legend(),
            self.meets(),
            self.tiles(path, &pattern, style),
            self.absentees(),
        ];
        let written = sections.iter().filter(|lines| !lines.is_empty());
        Vec::from_iter(written.map(|lines| lines.join("\n") + "\n")).join("\n")
    }

    fn settings(&self, mesh: &str, Style { side, .. }: Style) -> Vec<String> {
        let width = self.footprint.width();
        let mut lines = vec!["# Drafted from the shapes of the meshes. Rename the sockets, and set weights, as you please.".to_owned()];
        lines.extend(match self.height {
            None => vec![
                format!("size = [{side}, {side}]"),
                format!("cell = {width}"),
            ],
            Some(height) => vec![
                format!("size = [{side}, 4, {side}]"),
                format!("cell = [{width}, {height}, {width}]"),
                format!("border = {{ up = \"{CLOSED}\" }}"),
            ],
        });
        lines.push(format!("mesh = {}", quoted(mesh)));
        lines.extend((self.pivot != glam::Vec3::ZERO).then(|| format!("pivot = {}", self.pivot)));
        lines
    }

    /// The source that most pieces have, with `{name}` for the name.
    fn usual_source(&self) -> String {
        let mut counts = BTreeMap::new();
        for piece in &self.pieces {
            let start = match piece.source.starts_with('#') {
                true => 1,
                false => piece.source.rfind('/').map_or(0, |slash| slash + 1),
            };
            let (folder, file) = piece.source.split_at(start);
            *counts
                .entry(folder.to_owned() + &file.replacen(&piece.name, "{name}", 1))
                .or_insert(0) += 1;
        }
        counts
            .into_iter()
            .max_by_key(|(_, count)| *count)
            .unwrap_or_default()
            .0
    }

    fn legend(&self) -> Vec<String> {
        let mut shown: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for piece in &self.pieces {
            let mut sides: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
            for (socket, side) in piece.sockets.iter().zip(Side::ALL) {
                sides.entry(socket).or_default().push(side.name());
            }
            for (socket, names) in sides {
                let names = if names.len() == piece.sockets.len() {
                    "all".into()
                } else {
                    names.join(", ")
                };
                shown
                    .entry(socket)
                    .or_default()
                    .push(format!("{} ({names})", printable(&piece.name)));
            }
        }
        let mut lines = vec!["# The sides that show each socket:".to_owned()];
        lines.extend(
            (shown.iter()).map(|(socket, pieces)| {
                format!("#   {socket:<6} {}", text::list(pieces, EXAMPLES))
            }),
        );
        lines.extend(self.height.map(|_| "# The up and down sockets are a draft. Shape alone cannot tell what should stand on what.".into()));
        lines
    }

    fn meets(&self) -> Vec<String> {
        if self.merges.is_empty() {
            return Vec::new();
        }
        let pairs = self.merges.iter().map(|merge| {
            let ([one, other], percent) = (&merge.pair, 100.0 * merge.difference);
            format!("    # [\"{one}\", \"{other}\"],  # {percent:.0}% of the side differs")
        });
        let opening = [
            "# These sockets nearly fit. To let a pair meet, take away its first #.",
            "meets = [",
        ];
        (opening
            .map(String::from)
            .into_iter()
            .chain(pairs)
            .chain(["]".into()]))
        .collect()
    }

    fn tiles(&self, path: &str, pattern: &str, style: Style) -> Vec<String> {
        let shown: BTreeSet<_> = self
            .pieces
            .iter()
            .flat_map(|piece| &piece.sockets)
            .collect();
        let joined = self.joined_sockets();
        let column = (self
            .pieces
            .iter()
            .map(|piece| key(&piece.name).chars().count())
            .max())
        .unwrap_or(0)
        .min(40);
        let mut lines = vec!["[tiles]".to_owned()];
        for piece in &self.pieces {
            let (mut keys, mut notes) = (Vec::new(), Vec::new());
            if pattern.replace("{name}", &piece.name) != piece.source {
                keys.push(format!(
                    "mesh = {}",
                    quoted(&format!("{path}{}", piece.source))
                ));
            }
            let lonely = piece
                .sockets
                .iter()
                .find(|socket| !shown.contains(&mate(socket)));
            keys.extend((lonely.is_some() || style.mirrors_all).then(|| "mirror = true".into()));
            notes.extend(lonely.map(|socket| format!("Only a mirror image meets {socket}.")));
            if self.height.is_none() && !joined.contains(&piece.sockets[0]) {
                keys.push("weight = 0".into());
                notes.push("No socket joins it to the main group of pieces.".into());
            }
            keys.extend(piece.is_grounded.then(|| "layers = 0".into()));
            let sockets = quoted(&piece.sockets.join(" "));
            let value = match keys.is_empty() {
                true => sockets,
                false => format!(
                    "{{ {} }}",
                    [vec![format!("sockets = {sockets}")], keys]
                        .concat()
                        .join(", ")
                ),
            };
            let notes = if notes.is_empty() {
                String::new()
            } else {
                format!("  # {}", notes.join(" "))
            };
            lines.push(format!("{:<column$} = {value}{notes}", key(&piece.name)));
        }
        if self.height.is_some() || joined.contains(CLOSED) {
            let is_taken = |name: &String| {
                self.pieces
                    .iter()
                    .any(|piece| identifier(&piece.name) == *name)
            };
            let mut names = (0..).map(|count| format!("air{}", "_".repeat(count)));
            let name = names.find(|name| !is_taken(name)).unwrap_or_default();
            lines.push(format!(
                "{name:<column$} = {{ sockets = \"{CLOSED}\", empty = true }}"
            ));
        }
        lines
    }

    /// The sockets of the largest group of pieces that sockets join. A layout never leaves the
    /// group of its first piece, so a stray piece could fill it all.
    fn joined_sockets(&self) -> BTreeSet<String> {
        let mut groups: Vec<(usize, BTreeSet<String>)> = Vec::new();
        for SurveyedPiece { sockets, .. } in &self.pieces {
            let mut own = (
                1,
                BTreeSet::from_iter(
                    sockets
                        .iter()
                        .flat_map(|socket| [socket.clone(), mate(socket)]),
                ),
            );
            let touching: Vec<_> = groups
                .extract_if(.., |group| !group.1.is_disjoint(&own.1))
                .collect();
            for (count, mut sockets) in touching {
                own.0 += count;
                own.1.append(&mut sockets);
            }
            groups.push(own);
        }
        groups
            .into_iter()
            .max_by_key(|group| group.0)
            .unwrap_or_default()
            .1
    }

    fn absentees(&self) -> Vec<String> {
        let lines = (self.left_out.iter()).map(|piece| {
            format!(
                "#   {}: {}.",
                printable(&piece.name),
                printable(&piece.reason)
            )
        });
        let heading = (!self.left_out.is_empty()).then(|| "# Left out:".to_owned());
        heading.into_iter().chain(lines).collect()
    }
}

/// `text` as a TOML string on one line. JSON's escapes are TOML's, but for the delete character.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text)
        .to_string()
        .replace('\u{7f}', "\\u007f")
}

fn key(name: &str) -> String {
    let is_bare = name
        .chars()
        .all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter));
    if is_bare {
        name.to_owned()
    } else {
        quoted(name)
    }
}
