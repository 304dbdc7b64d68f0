//! Layouts as text for a terminal.

mod glyphs;

use std::fmt::Write;
use std::ops::Range;

use self::glyphs::{Alphabet, Glyph, half_block};
use super::color::Color;
use super::layouts::{SideBySide, known_option};
use super::style::Style;
use crate::model::{Layout, Model, OptionId, Pixels};
use crate::text::printable;

/// Columns between panels.
const GAP: usize = 3;

/// The room that there is, and what it can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Screen {
    /// The most columns in a line.
    pub width: usize,
    /// The most lines, if at least 5.
    pub height: usize,
    /// Whether to use ANSI colours.
    pub color: bool,
}

/// Draws a layout, in 3D layer by layer. What does not fit is cropped, with a note. Each line ends
/// in a newline.
pub fn layout(model: &Model, layout: &Layout, screen: Screen) -> String {
    let style = Style::of(model);
    if let Some(lines) = pixel_lines(&style, &layout.options, screen) {
        return text(&lines, screen);
    }
    text(
        &Canvas::new(&style, &[("", &layout.options)], &[], screen).lines(),
        screen,
    )
}

/// Draws two layouts side by side, with `!` after each marked cell. What does not fit is cropped
/// round the first of those.
pub(crate) fn comparison(model: &Model, comparison: &SideBySide, screen: Screen) -> String {
    let style = Style::of(model);
    let panels = [0, 1].map(|side| (comparison.titles[side], comparison.options[side]));
    text(
        &Canvas::new(&style, &panels, comparison.marked, screen).lines(),
        screen,
    )
}

type Line = Vec<Glyph>;
/// A title and the option of each cell.
type Panel<'a> = (&'a str, &'a [OptionId]);

fn words(text: &str) -> Line {
    printable(text).chars().map(Glyph::plain).collect()
}

/// Pixel options at two pixels to a character, if the model has them and they all fit.
fn pixel_lines(style: &Style, options: &[OptionId], screen: Screen) -> Option<Vec<Line>> {
    let (rules, size) = (&style.model.rules, style.model.settings.size);
    let edge = rules.look.pixels.first()?.as_ref()?.size;
    let same_size = |pixels: &Option<Pixels>| pixels.as_ref().is_some_and(|own| own.size == edge);
    let [width, height] = [size.x, size.z].map(|cells| cells as usize * edge);
    let fits = width <= screen.width && height.div_ceil(2) <= screen.height;
    if !fits || edge == 1 || rules.shape.layered || !rules.look.pixels.iter().all(same_size) {
        return None;
    }
    let pixel = |x: usize, y: usize| {
        let option = known_option(style.model, options, y / edge * size.x as usize + x / edge)?;
        let set = rules.look.pixels[option].as_ref()?.set[y % edge * edge + x % edge];
        set.then_some(style.looks[option].color)
    };
    let glyph = |x, y| {
        let (upper, lower) = (pixel(x, y), pixel(x, y + 1));
        Glyph {
            color: upper.or(lower),
            ..Glyph::plain(half_block(upper.is_some(), lower.is_some()))
        }
    };
    let line = |y| (0..width).map(|x| glyph(x, y)).collect();
    Some((0..height).step_by(2).map(line).collect())
}

struct Canvas<'a> {
    model: &'a Model,
    layouts: &'a [Panel<'a>],
    alphabet: Alphabet,
    screen: Screen,
    /// In order.
    marked: Vec<usize>,
    /// The cell that cropping keeps in view.
    focus: [u32; 3],
}

impl<'a> Canvas<'a> {
    fn new(style: &Style<'a>, layouts: &'a [Panel<'a>], marked: &[usize], screen: Screen) -> Self {
        let size = style.model.settings.size;
        let mut sorted = marked.to_vec();
        sorted.sort_unstable();
        let options: Vec<_> = layouts.iter().map(|&(_, options)| options).collect();
        Self {
            model: style.model,
            layouts,
            alphabet: Alphabet::of(style, &options, screen.color),
            screen,
            marked: sorted,
            focus: size.coordinates(marked.first().copied().unwrap_or(0)),
        }
    }

    /// Each layout under its title, a legend, and a note if anything is cropped.
    fn lines(&self) -> Vec<Line> {
        let (layouts, size) = (self.layouts, self.model.settings.size);
        let layered = self.model.rules.shape.layered;
        let titled = layered || layouts.len() > 1;
        let legend = self.legend();
        let height = self.screen.height.saturating_sub(legend.len() + 1);
        let width = self.screen.width.saturating_add(GAP);

        let room = (width / layouts.len()).saturating_sub(GAP);
        // A sample's cell is one symbol twice, so it can lose half before it loses neighbours.
        let narrow = self.model.rules.sample().is_some() && self.marked.is_empty();
        let cell_width = if narrow && 2 * size.x as usize > room {
            1
        } else {
            2
        };
        let columns = self.window(0, room / cell_width);
        let rows = self.window(2, height.saturating_sub(titled.into()));
        let title = |name: &str, y: u32| match (name, layered) {
            (_, false) => words(name),
            ("", true) => words(&format!("y = {y}")),
            (_, true) => words(&format!("{name}, y = {y}")),
        };
        let longest_title = layouts
            .iter()
            .map(|(name, _)| title(name, size.y - 1).len())
            .max();
        let pitch = (cell_width * columns.len()).max(longest_title.unwrap_or(0)) + GAP;
        let pitch = pitch.min(width / layouts.len()).max(2 + GAP);
        // A comparison keeps each layer's pair on a row of its own.
        let across = if layouts.len() == 1 {
            (width / pitch).max(1)
        } else {
            1
        };
        let down = (height / (rows.len() + usize::from(titled))).max(1);
        let layers: Vec<_> = self.window(1, across.saturating_mul(down)).collect();

        let mut lines = Vec::new();
        for layers in layers.chunks(across) {
            let mut add_line = |part: &dyn Fn(u32, Panel) -> Line| {
                let panels = layers
                    .iter()
                    .flat_map(|&y| layouts.iter().map(move |&one| (y, one)));
                let padded = panels.flat_map(|(y, layout)| {
                    let part = part(y, layout).into_iter().take(pitch - GAP);
                    part.chain(std::iter::repeat(Glyph::SPACE)).take(pitch)
                });
                lines.push(padded.collect());
            };
            if titled {
                add_line(&|y, (name, _)| title(name, y));
            }
            for z in rows.clone() {
                add_line(&|y, (_, options)| {
                    columns
                        .clone()
                        .flat_map(|x| {
                            self.cell(options, size.cell([x, y, z]))
                                .into_iter()
                                .take(cell_width)
                        })
                        .collect()
                });
            }
        }
        lines.extend(legend);
        if columns.len() * rows.len() * layers.len() < size.cells() {
            let span =
                |axis: &str, range: Range<u32>| format!("{axis} {}-{}", range.start, range.end - 1);
            let layers = layered.then(|| span("y", layers[0]..layers[0] + layers.len() as u32));
            let spans: Vec<_> = [Some(span("x", columns)), layers, Some(span("z", rows))]
                .into_iter()
                .flatten()
                .collect();
            lines.push(words(&format!(
                "cropped to {} of {}",
                spans.join(", "),
                self.model.size_label()
            )));
        }
        lines
    }

    /// At most `room` cells along `axis`, round the focus.
    fn window(&self, axis: usize, room: usize) -> Range<u32> {
        let length = self.model.settings.size.axes()[axis];
        let shown = room.clamp(1, length as usize) as u32;
        let start = self.focus[axis]
            .saturating_sub(shown / 2)
            .min(length - shown);
        start..start + shown
    }

    fn cell(&self, options: &[OptionId], cell: usize) -> [Glyph; 2] {
        let option = known_option(self.model, options, cell);
        let pair = option.map_or([Glyph::SPACE; 2], |option| self.alphabet.options[option]);
        if self.marked.binary_search(&cell).is_err() {
            return pair;
        }
        [pair[0].character, '!'].map(|character| Glyph {
            marked: true,
            ..Glyph::plain(character)
        })
    }

    /// The symbols and their tiles, on up to a quarter of the screen.
    fn legend(&self) -> Vec<Line> {
        let mut lines: Vec<Line> = Vec::new();
        for (symbol, name) in &self.alphabet.legend {
            let entry = [vec![*symbol], words(&format!(" {name}  "))].concat();
            match lines.last_mut() {
                Some(line) if line.len() + entry.len() <= self.screen.width => line.extend(entry),
                _ => lines.push(entry),
            }
        }
        lines.truncate((self.screen.height / 4).min(6));
        lines
    }
}

fn text(lines: &[Line], screen: Screen) -> String {
    let mut text = String::new();
    for line in lines {
        let used = line.iter().rposition(|glyph| glyph.character != ' ');
        let mut room = screen.width;
        let mut pen = None;
        for glyph in &line[..used.map_or(0, |last| last + 1)] {
            let width = console::measure_text_width(glyph.character.encode_utf8(&mut [0; 4]));
            let Some(left) = room.checked_sub(width) else {
                break;
            };
            room = left;
            let wanted = match glyph.color {
                _ if !screen.color => None,
                _ if glyph.marked => Some("1;97;41".to_owned()),
                color => color.map(|color| format!("38;5;{}", nearest_of_256(color))),
            };
            if wanted != pen {
                let _ = write!(
                    text,
                    "\x1b[0{}m",
                    wanted
                        .iter()
                        .map(|codes| format!(";{codes}"))
                        .collect::<String>()
                );
                pen = wanted;
            }
            text.push(glyph.character);
        }
        text.push_str(if pen.is_some() { "\x1b[0m\n" } else { "\n" });
    }
    text
}

/// The nearest in the colour cube of a 256-colour terminal, which is what nearly all can show.
fn nearest_of_256(Color(parts): Color) -> u8 {
    let level = |part: u8| match part {
        ..48 => 0,
        48..115 => 1,
        _ => (part - 35) / 40,
    };
    16 + 36 * level(parts[0]) + 6 * level(parts[1]) + level(parts[2])
}
