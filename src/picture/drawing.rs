//! What a picture shows, in pixels from its top left, whatever its format.

use std::sync::OnceLock;

use tiny_skia::{Path, PathBuilder, Pixmap};

use super::color::Color;
use crate::text::printable;

/// A character's width, as a share of the font size.
pub const CHARACTER_WIDTH: f32 = 0.602;

pub type Point = [f32; 2];

/// Items in the order in which they are painted.
#[derive(Default)]
pub struct Drawing<'a> {
    pub size: [u32; 2],
    pub items: Vec<Item<'a>>,
}

pub enum Item<'a> {
    /// With hard edges, so that neighbours leave no seam.
    Rectangle {
        at: Point,
        size: Point,
        color: Color,
    },
    Fill(Box<Path>, Color),
    /// A line of this width, with flat ends and round joins.
    Stroke(Box<Path>, f32, Color),
    Text {
        /// The left end of the baseline.
        at: Point,
        size: f32,
        color: Color,
        text: Box<str>,
    },
    /// Pixels stretched over the whole drawing, without smoothing.
    Image(Box<Pixmap>),
    Sprite([u32; 2], &'a Sprite),
    Drawing([u32; 2], Drawing<'a>),
}

/// A drawing that is placed many times, and rendered once.
pub struct Sprite {
    pub drawing: Drawing<'static>,
    /// What a viewer shows on hover.
    pub title: String,
    pub pixels: OnceLock<Pixmap>,
}

impl Sprite {
    pub fn new(drawing: Drawing<'static>, title: &str) -> Self {
        Self {
            drawing,
            title: printable(title).into_owned(),
            pixels: OnceLock::new(),
        }
    }
}

impl<'a> Drawing<'a> {
    pub fn new(size: [u32; 2]) -> Self {
        Self {
            size,
            items: Vec::new(),
        }
    }

    /// Places `drawing`, and grows to hold it.
    pub fn place(&mut self, at: [u32; 2], drawing: Drawing<'a>) {
        self.size = [0, 1].map(|axis| self.size[axis].max(at[axis] + drawing.size[axis]));
        self.items.push(Item::Drawing(at, drawing));
    }

    /// Lays `drawings` out in rows of `columns`, each with the room of the largest.
    pub fn table(drawings: Vec<Drawing<'a>>, columns: usize, gap: [u32; 2]) -> Self {
        let largest = |axis: usize| drawings.iter().map(|one| one.size[axis]).max().unwrap_or(0);
        let step = [0, 1].map(|axis| largest(axis) + gap[axis]);
        let mut table = Self::default();
        for (index, drawing) in drawings.into_iter().enumerate() {
            let (column, row) = ((index % columns) as u32, (index / columns) as u32);
            table.place([column * step[0], row * step[1]], drawing);
        }
        table
    }

    /// Puts `drawing` under all that is here.
    pub fn above(mut self, gap: u32, drawing: Drawing<'a>) -> Self {
        if !drawing.items.is_empty() {
            self = Self::table(vec![self], 1, [0; 2]);
            self.place([0, self.size[1] + gap], drawing);
        }
        self
    }

    /// Cuts off the empty rows above a drawing that is made of sprites.
    pub fn trim_top(&mut self) {
        let places = self.items.iter_mut().map(|item| match item {
            Item::Sprite([_, y], _) => Some(y),
            _ => None,
        });
        let places: Vec<_> = places.collect::<Option<_>>().unwrap_or_default();
        let top = places.iter().map(|y| **y).min().unwrap_or(0);
        places.into_iter().for_each(|y| *y -= top);
        self.size[1] -= top;
    }

    /// A line of text, cut to `most` columns.
    pub fn label(text: &str, size: u32, color: Color, most: usize) -> Self {
        let text = printable(text);
        let text = console::truncate_str(&text, most, "…");
        let width = console::measure_text_width(&text) as f32 * size as f32 * CHARACTER_WIDTH;
        Self {
            size: [width.ceil() as u32, size * 4 / 3],
            items: vec![Item::Text {
                at: [0.0, size as f32],
                size: size as f32,
                color,
                text: text.into(),
            }],
        }
    }

    pub fn rectangle(&mut self, at: Point, size: Point, color: Color) {
        self.items.push(Item::Rectangle { at, size, color });
    }

    pub fn fill_all(&mut self, color: Color) {
        self.rectangle([0.0; 2], self.size.map(|length| length as f32), color);
    }

    pub fn fill(&mut self, path: PathBuilder, color: Color) {
        self.items
            .extend(path.finish().map(|path| Item::Fill(path.into(), color)));
    }

    pub fn stroke(&mut self, path: PathBuilder, width: f32, color: Color) {
        self.items.extend(
            path.finish()
                .map(|path| Item::Stroke(path.into(), width, color)),
        );
    }

    pub fn disc(&mut self, [x, y]: Point, radius: f32, color: Color) {
        let mut path = PathBuilder::new();
        path.push_circle(x, y, radius);
        self.fill(path, color);
    }
}

pub fn polygon(corners: &[Point]) -> PathBuilder {
    let mut path = polyline(corners);
    path.close();
    path
}

pub fn polyline(points: &[Point]) -> PathBuilder {
    let mut path = PathBuilder::new();
    path.move_to(points[0][0], points[0][1]);
    for &[x, y] in &points[1..] {
        path.line_to(x, y);
    }
    path
}

/// Adds the quarter circle from `from` to `to` that bulges towards `corner`.
pub fn arc(path: &mut PathBuilder, from: Point, corner: Point, to: Point) {
    let handle = |end: Point| [0, 1].map(|axis| end[axis] + 0.5523 * (corner[axis] - end[axis]));
    let ([x1, y1], [x2, y2]) = (handle(from), handle(to));
    path.cubic_to(x1, y1, x2, y2, to[0], to[1]);
}
