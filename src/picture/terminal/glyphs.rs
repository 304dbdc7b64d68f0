//! The two characters that stand for a tile in a terminal.

use crate::model::{Side, TileId};
use crate::picture::color::{Color, FAINT_INK, FLOOR};
use crate::picture::style::{BACKGROUND, Style};

/// By open sides: 1 north, 2 east, 4 south and 8 west.
const LINES: [char; 16] = [
    ' ', '╵', '╶', '╰', '╷', '│', '╭', '├', '╴', '╯', '─', '┴', '╮', '┤', '┬', '┼',
];
/// Fills for the kinds that are all one material, while they last.
const SHADES: [char; 4] = ['█', '░', '▓', '▒'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Glyph {
    pub character: char,
    pub color: Option<Color>,
    pub marked: bool,
}

impl Glyph {
    pub const SPACE: Self = Self::plain(' ');

    pub const fn plain(character: char) -> Self {
        Self {
            character,
            color: None,
            marked: false,
        }
    }

    pub fn colored(character: char, color: Color) -> Self {
        Self {
            color: Some(color),
            ..Self::plain(character)
        }
    }
}

/// A block that fills the upper half of its place, the lower half, both or neither.
pub fn half_block(upper: bool, lower: bool) -> char {
    [' ', '▀', '▄', '█'][usize::from(upper) + 2 * usize::from(lower)]
}

/// How each tile is written, and what a reader needs to be told of that.
pub struct Alphabet {
    pub tiles: Vec<[Glyph; 2]>,
    /// A symbol and the name of its kind.
    pub legend: Vec<(Glyph, String)>,
}

impl Alphabet {
    pub fn of(style: &Style, in_color: bool) -> Self {
        let rules = &style.model.rules;
        let mut symbols = Symbols {
            of_kind: vec![None; rules.kinds.len()],
            legend: Vec::new(),
        };
        let mut tiles = vec![[Glyph::SPACE; 2]; rules.tiles.len()];
        // By kind, so that shades go to a sample's names in their own order.
        let mut order: Vec<_> = (0..tiles.len()).collect();
        order.sort_by_key(|&tile| (rules.tiles[tile].kind, tile));
        for tile in order {
            let look = &style.looks[tile];
            let name = &rules.kind_of(tile as TileId).name;
            let mut symbol = |fills, color| {
                symbols.get(
                    usize::from(rules.tiles[tile].kind),
                    name,
                    fills,
                    in_color,
                    color,
                )
            };
            let open = |side: usize| look.line(side).is_some();
            let mask = (0..4)
                .map(|side| usize::from(open(side)) << side)
                .sum::<usize>();
            let line = (0..6).find_map(|side| look.line(side));
            let mut pair = if let Some(material) = line {
                let centre = match [Side::Up, Side::Down].map(|side| open(side.index())) {
                    [true, true] => '↕',
                    [true, false] => '↑',
                    [false, true] => '↓',
                    [false, false] => LINES[mask],
                };
                let east = if open(Side::East.index()) { '─' } else { ' ' };
                [centre, east].map(|part| Glyph::colored(part, style.line_color(look, material)))
            } else if look.blank {
                [Glyph::colored('·', FLOOR.mix(FAINT_INK, 0.5)), Glyph::SPACE]
            } else if look.edges.is_empty() || look.plain().is_some_and(|all| all != BACKGROUND) {
                [symbol(true, look.color); 2]
            } else if look.plain().is_some() {
                [symbol(false, look.color), Glyph::SPACE]
            } else {
                [[3, 2], [0, 1]].map(|corners| {
                    let [upper, lower] = corners.map(|corner| look.is_solid(corner));
                    Glyph::colored(half_block(upper, lower), look.color)
                })
            };
            if let Some(color) = look.badge {
                pair[0] = symbol(false, color);
            }
            tiles[tile] = pair;
        }
        Self {
            tiles,
            legend: symbols.legend,
        }
    }
}

struct Symbols {
    of_kind: Vec<Option<Glyph>>,
    legend: Vec<(Glyph, String)>,
}

impl Symbols {
    /// The kind's symbol: a shade if it `fills` its cell, or else an unused letter of its name.
    fn get(&mut self, kind: usize, name: &str, fills: bool, in_color: bool, color: Color) -> Glyph {
        *self.of_kind[kind].get_or_insert_with(|| {
            let shades = SHADES.into_iter().filter(|_| fills);
            let letters = name.chars().filter(char::is_ascii_alphanumeric);
            let mut candidates = shades.chain(letters).chain('A'..='Z').chain('a'..='z');
            let is_free = |&character: &char| {
                let mut taken = self.legend.iter().map(|(glyph, _)| glyph);
                !taken.any(|glyph| {
                    glyph.character == character
                        && !(fills && in_color && glyph.color != Some(color))
                })
            };
            let glyph = Glyph::colored(candidates.find(is_free).unwrap_or('?'), color);
            self.legend.push((glyph, name.to_owned()));
            glyph
        })
    }
}
