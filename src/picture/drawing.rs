//! What a picture shows, in pixels from its top left, whatever its format.

use std::sync::OnceLock;

use glam::{UVec2, Vec2, uvec2, vec2};
use tiny_skia::{IntRect, Path, PathBuilder, Pixmap};

use super::color::Color;
use crate::text::printable;

/// A character's width, as a share of the font size.
pub const CHARACTER_WIDTH: f32 = 0.602;

/// Items in the order in which they are painted.
#[derive(Clone, Default)]
pub struct Drawing<'a> {
    pub size: UVec2,
    pub items: Vec<Item<'a>>,
}

#[derive(Clone)]
pub enum Item<'a> {
    /// With hard edges, so that neighbours leave no seam.
    Rectangle {
        at: Vec2,
        size: Vec2,
        color: Color,
    },
    Fill(Box<Path>, Color),
    /// A line of this width, with flat ends and round joins.
    Stroke(Box<Path>, f32, Color),
    Text {
        /// The left end of the baseline.
        at: Vec2,
        size: f32,
        color: Color,
        text: Box<str>,
    },
    /// Pixels stretched over the whole drawing, without smoothing.
    Image(Box<Pixmap>),
    Sprite(UVec2, &'a Sprite),
    Drawing(UVec2, Drawing<'a>),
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
    pub fn new(size: UVec2) -> Self {
        Self {
            size,
            items: Vec::new(),
        }
    }

    /// Places `drawing`, and grows to hold it.
    pub fn place(&mut self, at: UVec2, drawing: Drawing<'a>) {
        self.size = self.size.max(at + drawing.size);
        self.items.push(Item::Drawing(at, drawing));
    }

    /// Lays `drawings` out in rows of `columns`, each with the room of the largest.
    pub fn table(drawings: Vec<Drawing<'a>>, columns: usize, gap: UVec2) -> Self {
        let step = Self::largest(&drawings) + gap;
        let mut table = Self::default();
        for (index, drawing) in drawings.into_iter().enumerate() {
            let slot = uvec2((index % columns) as u32, (index / columns) as u32);
            table.place(slot * step, drawing);
        }
        table
    }

    /// The room that would hold any of `drawings`.
    pub fn largest(drawings: &[Self]) -> UVec2 {
        (drawings.iter()).fold(UVec2::ZERO, |room, one| room.max(one.size))
    }

    /// Puts `drawing` under all that is here.
    pub fn above(mut self, gap: u32, drawing: Drawing<'a>) -> Self {
        if !drawing.items.is_empty() {
            self = Self::table(vec![self], 1, UVec2::ZERO);
            self.place(uvec2(0, self.size.y + gap), drawing);
        }
        self
    }

    /// Cuts off the clear rows at the top of a drawing that is one image.
    pub fn trim_top(&mut self) {
        let [Item::Image(image)] = &mut self.items[..] else {
            return;
        };
        let first = image.pixels().iter().position(|pixel| pixel.alpha() > 0);
        let top = first.unwrap_or(0) as u32 / image.width();
        let rest = IntRect::from_xywh(0, top as i32, image.width(), image.height() - top);
        if let Some(rest) = rest.and_then(|rest| image.clone_rect(rest)) {
            self.size.y -= top * self.size.y / image.height();
            **image = rest;
        }
    }

    /// A line of text, cut to `most` columns.
    pub fn label(text: &str, size: u32, color: Color, most: usize) -> Self {
        let text = printable(text);
        let text = console::truncate_str(&text, most, "…");
        let width = console::measure_text_width(&text) as f32 * size as f32 * CHARACTER_WIDTH;
        Self {
            size: uvec2(width.ceil() as u32, size * 4 / 3),
            items: vec![Item::Text {
                at: vec2(0.0, size as f32),
                size: size as f32,
                color,
                text: text.into(),
            }],
        }
    }

    pub fn rectangle(&mut self, at: Vec2, size: Vec2, color: Color) {
        self.items.push(Item::Rectangle { at, size, color });
    }

    pub fn fill_all(&mut self, color: Color) {
        self.rectangle(Vec2::ZERO, self.size.as_vec2(), color);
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

    pub fn disc(&mut self, centre: Vec2, radius: f32, color: Color) {
        let mut path = PathBuilder::new();
        path.push_circle(centre.x, centre.y, radius);
        self.fill(path, color);
    }
}

pub fn polygon(corners: &[Vec2]) -> PathBuilder {
    let mut path = polyline(corners);
    path.close();
    path
}

pub fn polyline(points: &[Vec2]) -> PathBuilder {
    let mut path = PathBuilder::new();
    path.move_to(points[0].x, points[0].y);
    for point in &points[1..] {
        path.line_to(point.x, point.y);
    }
    path
}

/// Adds the quarter circle from `from` to `to` that bulges towards `corner`.
pub fn arc(path: &mut PathBuilder, from: Vec2, corner: Vec2, to: Vec2) {
    let [first, second] = [from, to].map(|end| end.lerp(corner, 0.5523));
    path.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
}
