//! The two characters that stand for an option in a terminal.

use std::cmp::Reverse;

use crate::model::{OptionId, Side};
use crate::picture::color::{Color, FAINT_INK, FLOOR};
use crate::picture::materials::BACKGROUND;
use crate::picture::style::Style;

/// By open sides: 1 north, 2 east, 4 south and 8 west.
const LINES: [char; 16] = [
    ' ', '╵', '╶', '╰', '╷', '│', '╭', '├', '╴', '╯', '─', '┴', '╮', '┤', '┬', '┼',
];
/// Fills for the tiles that are all one material, while they last.
const SHADES: &str = "░█▒▓";
/// Colour tells tiles apart by itself.
const BLOCK: &str = "█";
/// The same for modules that stand alone.
const DOTS: &str = "▪▫";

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

/// How each option is written, and what a reader needs to be told of that.
pub struct Alphabet {
    pub options: Vec<[Glyph; 2]>,
    /// A symbol and the name of its tile.
    pub legend: Vec<(Glyph, String)>,
}

impl Alphabet {
    /// Only the options in `layouts` get characters.
    pub fn of(style: &Style, layouts: &[&[OptionId]], in_color: bool) -> Self {
        let rules = &style.model.rules;
        let mut symbols = Symbols {
            of_tile: vec![None; rules.tiles.len()],
            legend: Vec::new(),
        };
        let mut options = vec![[Glyph::SPACE; 2]; rules.options.len()];
        let mut uses = vec![0usize; options.len()];
        let mut tile_uses = vec![0usize; rules.tiles.len()];
        for option in layouts
            .iter()
            .copied()
            .flatten()
            .map(|&option| usize::from(option))
        {
            if let Some(uses) = uses.get_mut(option) {
                *uses += 1;
                tile_uses[usize::from(rules.options[option].tile)] += 1;
            }
        }
        // The commonest tile gets the lightest shade.
        let mut order: Vec<_> = (0..options.len())
            .filter(|&option| uses[option] > 0)
            .collect();
        order.sort_by_key(|&option| Reverse(tile_uses[usize::from(rules.options[option].tile)]));
        for option in order {
            let look = &style.looks[option];
            let name = &rules.tile_of(option as OptionId).name;
            let mut symbol = |shapes, color| {
                symbols.get(usize::from(rules.options[option].tile), name, shapes, color)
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
                [symbol(if in_color { BLOCK } else { SHADES }, look.color); 2]
            } else if look.plain().is_some() {
                [symbol(DOTS, look.color), Glyph::SPACE]
            } else {
                [[3, 2], [0, 1]].map(|corners| {
                    let [upper, lower] = corners.map(|corner| look.is_solid(corner));
                    Glyph::colored(half_block(upper, lower), look.color)
                })
            };
            if let Some(color) = look.badge {
                pair[0] = symbol("", color);
            }
            options[option] = pair;
        }
        Self {
            options,
            legend: symbols.legend,
        }
    }
}

struct Symbols {
    of_tile: Vec<Option<Glyph>>,
    legend: Vec<(Glyph, String)>,
}

impl Symbols {
    /// The tile's symbol: the first of `shapes`, or else of its letters, that no other tile has.
    fn get(&mut self, tile: usize, name: &str, shapes: &str, color: Color) -> Glyph {
        *self.of_tile[tile].get_or_insert_with(|| {
            let letters = name.chars().filter(char::is_ascii_alphanumeric);
            let mut candidates = shapes
                .chars()
                .chain(letters)
                .chain('A'..='Z')
                .chain('a'..='z');
            let is_free = |&character: &char| {
                let mut taken = self.legend.iter().map(|(glyph, _)| glyph);
                !taken.any(|glyph| {
                    glyph.character == character && !(shapes == BLOCK && glyph.color != Some(color))
                })
            };
            let glyph = Glyph::colored(candidates.find(is_free).unwrap_or('?'), color);
            self.legend.push((glyph, name.to_owned()));
            glyph
        })
    }
}
